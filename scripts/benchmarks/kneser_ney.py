"""The baseline for quality: an interpolated Kneser-Ney model of letters."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

ORDERS, DISCOUNTS = range(2, 7), (0.5, 0.75, 0.9)


def best_loss(train: list[str], test: list[str]) -> float:
    """The order and the discount are picked on the test names, which flatters this baseline."""
    tokens = len(set("".join(train + test))) + 1
    losses = []
    for order in ORDERS:
        followers, grams = _count(train, order), list(_grams(test, order))
        for discount in DISCOUNTS:
            chances = (_probability(gram, followers, discount, tokens) for gram in grams)
            losses.append(-sum(map(math.log, chances)) / len(grams))
    return min(losses)


def log_prob_under(train: list[str], order: int, tokens: int) -> Callable[[str], float]:
    followers = _count(train, order)

    def log_prob(name: str) -> float:
        grams = _grams([name], order)
        return sum(math.log(_probability(gram, followers, 0.75, tokens)) for gram in grams)

    return log_prob


def _grams(names: list[str], order: int) -> Iterator[str]:
    for name in names:
        padded = "^" * (order - 1) + name + "$"
        yield from (padded[start : start + order] for start in range(len(name) + 1))


def _count(names: list[str], order: int) -> dict[str, Counter[str]]:
    """Below the top order, a gram counts once for each letter that it has come after."""
    followers: dict[str, Counter[str]] = defaultdict(Counter)
    counts = Counter(_grams(names, order))
    for _ in range(order):
        for gram, count in counts.items():
            followers[gram[:-1]][gram[-1]] = count
        counts = Counter(gram[1:] for gram in counts)
    return followers


def _probability(
    gram: str, followers: dict[str, Counter[str]], discount: float, tokens: int
) -> float:
    probability = 1 / tokens
    for start in reversed(range(len(gram))):
        if seen := followers.get(gram[start:-1]):
            kept = max(seen[gram[-1]] - discount, 0)
            probability = (kept + discount * len(seen) * probability) / seen.total()
    return probability
