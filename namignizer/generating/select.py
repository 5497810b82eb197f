"""Stage 5, select: take the best candidates that differ from those already taken.

Left alone, the best are short and alike. So winners are taken one at a time, and *rules* charge
each candidate for what it shares with the earlier ones. `distinct` is one more rule.
"""

import heapq
import itertools
import math
from collections import Counter, deque
from collections.abc import Hashable, Sequence
from typing import Protocol

import numpy as np

from namignizer.alphabet import unaccented
from namignizer.cultures.rudeness import sound_of
from namignizer.generating.constraints import fixed_ending
from namignizer.generating.slots import Batch, Slot
from namignizer.model.known_names import KnownNames

# The winners' mean length may be this far from that of real names. Keeping nearer costs good names,
# and a difference of much over a letter shows.
LENGTH_TOLERANCE = 1.1
NEAR_COPIES = 0.15  # This share of the winners may be one edit from a name on the user's list.

Feature = tuple[str, Hashable]  # such as ("opening", "mar")
Entry = tuple[float, int, float, str]  # on a heap: cost minus score, order of arrival, score, name


class Rule(Protocol):
    most_winners: float  # beyond which it no longer applies

    def cost(self, name: str, target: int) -> float:
        """What comes off its score if `target` winners are wanted. Infinity rules it out."""

    def add(self, winner: str) -> None: ...


class Selector:
    def __init__(
        self, slot: Slot, usual_length: float, rules: Sequence[Rule], rng: np.random.Generator
    ) -> None:
        """With an infinite `usual_length`, all names count as short, and length is not steered."""
        self._slot = slot
        self._rules = rules
        self._rng = rng
        self._usual_length = usual_length
        self._excess_length = 0.0  # of all the winners together
        self._arrivals = itertools.count()  # Of equal scores, the first to arrive wins.
        self._short: list[Entry] = []
        self._long: list[Entry] = []
        self._weights: np.ndarray | None = None  # of the winners, if a last batch gave them
        self.winners: list[str] = []

    @property
    def waiting(self) -> int:
        return len(self._short) + len(self._long)

    def add(self, batch: Batch, scores: np.ndarray) -> None:
        if batch.weights is not None:  # None is better: all win, and come by their weights.
            self.winners, self._short, self._long = batch.names, [], []
            self._weights = batch.weights * np.exp(scores - scores.max(initial=-np.inf))
            return
        for score, name in zip(scores.tolist(), batch.names, strict=True):
            heap = self._long if len(name) > self._usual_length else self._short
            heap.append((-score, next(self._arrivals), score, name))
        for heap in (self._short, self._long):
            # A larger target lowers the costs, so the old ones are forgotten.
            heap[:] = sorted((-score, order, score, name) for _, order, score, name in heap)
            # The worst would never win, and would slow a long run. A small space is kept whole.
            del heap[len(batch.names) + 20_000 :]

    def select(self, count: int, no_more_will_come: bool) -> list[str]:
        """Up to `count` names. Once the candidates have run out, earlier winners may come again."""
        start, target = len(self.winners), len(self.winners) + count
        self._rules = [rule for rule in self._rules if target <= rule.most_winners]
        if not self._rules and not self._long:  # With nothing to weigh, the order is already known.
            self._short.sort()
            self.winners += [entry[-1] for entry in self._short[:count]]
            del self._short[:count]
        while len(self.winners) < target and (heap := self._heap_with_the_best(target)):
            name = heapq.heappop(heap)[-1]
            self.winners.append(name)
            self._excess_length += len(name) - self._usual_length
            for rule in self._rules:
                rule.add(name)
        selected, options = self.winners[start:], self._slot.options
        # A part may come again, since the whole name will differ.
        may_come_again = options.allow_repeats or not (self._slot.is_alone or options.distinct)
        if no_more_will_come and may_come_again and self.winners:
            chances = None if self._weights is None else self._weights / self._weights.sum()
            again = self._rng.choice(len(self.winners), count - len(selected), p=chances)
            selected += [self.winners[at] for at in again.tolist()]
        return selected

    def _heap_with_the_best(self, target: int) -> list[Entry]:
        """Short or long names are favoured whenever the winners have drifted the other way."""
        for heap in (self._short, self._long) if self._rules else ():
            self._bring_the_best_to_the_top(heap, target)
        if not self._short or not self._long:
            return self._short or self._long
        lead_of_long = self._short[0][0] - self._long[0][0]
        if abs(self._excess_length) > LENGTH_TOLERANCE * max(len(self.winners), 10):
            # This outweighs any difference of scores between fair names.
            lead_of_long -= math.copysign(12, self._excess_length) * self._slot.strictness
        return self._long if lead_of_long > 0 else self._short

    def _bring_the_best_to_the_top(self, heap: list[Entry], target: int) -> None:
        """For one target costs only rise, so only the top's need be brought up to date."""
        while heap:
            standing, order, score, name = heap[0]
            cost = sum([rule.cost(name, target) for rule in self._rules])
            if cost - score <= standing:
                return
            if cost == math.inf:
                heapq.heappop(heap)
            else:
                heapq.heapreplace(heap, (cost - score, order, score, name))


class Variety:
    """Keeps inventions about as various as real names, in their openings, endings and lengths."""

    most_winners = 3_000.0  # Later ones have too little choice to grow alike, and costs are slow.

    def __init__(self, slot: Slot, examples: Sequence[str], known: KnownNames) -> None:
        self._slot = slot
        self._known = known if slot.options.allow_known else ()
        sample = examples[:: 1 + len(examples) // 500]
        counts = Counter(feature for name in sample for feature in self._features(name))
        self._real_shares = {feature: count / len(sample) for feature, count in counts.items()}
        # Known names outscore inventions, and would otherwise crowd them out.
        self._real_shares |= {("is known", True): 0.2, ("is known", False): 1}
        self._uses: Counter[Feature] = Counter()  # among the winners

    def cost(self, name: str, target: int) -> float:
        features = [feature for feature in self._features(name) if feature in self._uses]
        return self._slot.strictness * sum([self._cost_of(each, target) for each in features])

    def add(self, winner: str) -> None:
        self._uses.update(self._features(winner))

    def _cost_of(self, feature: Feature, target: int) -> float:
        """It rises each time that the feature has had its fair share of the winners."""
        uses, real_share = self._uses[feature], self._real_shares.get(feature, 0)
        # Its odds may be four times those in real names, and a fifth of the winners is always fair.
        fair_share = max(4 * real_share / (1 + 3 * real_share), 0.2)
        # An opening is noticed sooner, unless most names must open alike, as in a list of saints.
        if feature[0] == "opening" and not self._slot.is_narrowed and real_share <= 1 / 2:
            fair_share = min(0.045 + 0.9 / target, 0.2)  # Two names of twenty may share one.
        return 2.5 * (uses // math.ceil(fair_share * target)) ** 3

    def _features(self, name: str) -> list[Feature]:
        return [
            ("opening", unaccented(name[:3])),
            ("ending", name[-3:]),
            ("length", len(name)),
            ("is known", name in self._known),
            ("is one word", name.isalpha()),
        ]


class FreshTriples:
    """Many winners from a short list would only reshuffle its triples of letters."""

    most_winners = Variety.most_winners

    def __init__(self, slot: Slot, examples: Sequence[str]) -> None:
        self._slot = slot
        self._examples = len(examples)
        sample = examples[:: 1 + len(examples) // 500]
        counts = Counter(triple for name in sample for triple in self._triples(name))
        self._real_shares = {triple: count / len(sample) for triple, count in counts.items()}
        self._uses: Counter[str] = Counter()  # among the winners

    def cost(self, name: str, target: int) -> float:
        overuse = 0
        for triple in filter(self._uses.__contains__, self._triples(name)):
            fair_uses = max(math.ceil(self._real_shares.get(triple, 0) * target / 2), 1)
            overuse += min(self._uses[triple] // fair_uses, 2)
        # Fresh triples cost good names, so they count fully only for twice as many as the list has.
        # A list of under eighty names has so few triples that most others are outside its style.
        pressure = min(target / self._examples / 2, self._examples / 80, 1)
        return self._slot.strictness * 0.6 * pressure * overuse

    def add(self, winner: str) -> None:
        self._uses.update(self._triples(winner))

    def _triples(self, name: str) -> list[str]:
        padded = f"^{name}$"
        return [padded[at : at + 3] for at in range(len(name))]


class FewNearCopies:
    """For a user's list: few names that are one edit from its own, as those are no new ideas."""

    most_winners = Variety.most_winners

    def __init__(self, examples: Sequence[str]) -> None:
        self._examples = examples
        sample = examples[:: 1 + len(examples) // 100]
        # A large list is so dense that most of its own names are near another.
        self._fair_share = max(sum(map(self._is_near, sample)) / len(sample), NEAR_COPIES)
        self._copies = 0

    def cost(self, name: str, target: int) -> float:
        has_room = self._copies + 1 <= self._fair_share * target
        return 0 if has_room or not self._is_near(name) else 5

    def add(self, winner: str) -> None:
        self._copies += self._is_near(winner)

    def _is_near(self, name: str) -> bool:
        from rapidfuzz import distance, process  # slow to import, and rarely needed

        edits = distance.Levenshtein.distance
        nearest = process.extract(name, self._examples, scorer=edits, score_cutoff=1, limit=2)
        return any(found == 1 for _, found, _ in nearest)


class NoRespellings:
    """Puts last any respelling of the liked name or of a recent winner. Neither is a new idea."""

    most_winners = math.inf

    def __init__(self, liked: str) -> None:
        self._liked = sound_of(unaccented(liked))
        self._recent: deque[str] = deque(maxlen=50)  # Comparing with all would be slow.

    def cost(self, name: str, target: int) -> float:
        from rapidfuzz import distance, process  # slow to import, and rarely needed

        # Two spellings of one name have over three fifths of their letters in common.
        sound, likeness = sound_of(unaccented(name)), distance.Levenshtein.normalized_similarity
        if distance.LCSseq.similarity(sound, self._liked) > max(0.6 * len(self._liked), 2):
            return 30
        return (
            15 if process.extractOne(sound, self._recent, scorer=likeness, score_cutoff=0.61) else 0
        )

    def add(self, winner: str) -> None:
        self._recent.append(sound_of(unaccented(winner)))


class Distinct:
    """For a cast: names that a reader can tell apart by initial, by ending and by spelling.

    The slots of one role share this rule, so that the men differ from the women too.
    """

    most_winners = math.inf

    def __init__(self, slot: Slot) -> None:
        # Where all must end alike, they can still differ in the three letters before that.
        asked = len(fixed_ending(slot.options))
        self._ending_length = 3 + (asked if asked >= 3 else 0)
        # A lesser part may have to end as all of its kind do, as with -dóttir.
        self._cost_of_being_alike = math.inf if slot.is_lead else 10
        self._names: list[str] = []
        self._endings: set[str] = set()
        self._initials: Counter[str] = Counter()

    def cost(self, name: str, target: int) -> float:
        from rapidfuzz import distance, process  # slow to import, and rarely needed

        name, edits = unaccented(name), distance.Levenshtein.distance
        nearest = process.extractOne(name, self._names, scorer=edits, score_cutoff=2)
        if nearest and nearest[0] == name:
            return math.inf
        is_alike = nearest or name[-self._ending_length :] in self._endings
        # A new initial is worth more than any difference of scores. After that, a rare one is best.
        uses = self._initials[name[0]]
        return (self._cost_of_being_alike if is_alike else 0) + (20 + uses if uses else 0)

    def add(self, winner: str) -> None:
        name = unaccented(winner)
        self._names.append(name)
        self._endings.add(name[-self._ending_length :])
        self._initials[name[0]] += 1
