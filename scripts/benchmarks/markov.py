"""The baseline for style: a Markov chain of letter triples, as most name generators are."""

import random
from collections import defaultdict


def generate(names: list[str], count: int, seed: int) -> list[str]:
    """New and distinct names. A small list may have fewer than `count` to give."""
    followers = defaultdict(list)
    for name in names:
        padded = f"^^{name}$"
        for start in range(len(name) + 1):
            followers[padded[start : start + 2]].append(padded[start + 2])

    rng, found = random.Random(seed), {}
    for _ in range(100 * count):
        text = "^^"
        while not text.endswith("$"):
            text += rng.choice(followers[text[-2:]])
        if text[2:-1] not in names:
            found[text[2:-1]] = None
        if len(found) == count:
            break
    return list(found)
