"""Choosing winners that are as various as real names. Left alone, the best are short and alike."""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import cache

import numpy as np

from namignizer.alphabet import unaccented
from namignizer.model.known_names import KnownNames

_LENGTH_TOLERANCE = 0.9  # letters, between the winners' mean and that of real names
_TILTS = (0.15, 0.3, 0.45, 0.6, 0.8, 1, 1.5)  # merit for each letter
_LETTERS_COUNTED = 4  # or a few huge names would make up the mean

_SLACK = 4  # the odds of a feature may be this much higher among the winners than in the draws
_FREE_SHARE, _SHARE_OF_AN_OPENING = 0.2, 0.045  # of the winners, however rare it is in the draws
_CROWDING = 2.5  # the merit that a name loses for a feature that has had its share
_SAMENESS = 0.6  # and for a triple of letters
_TINY_LIST = 80  # names

Feature = tuple[str, Hashable]  # its sort, and its value


class Variety:
    def __init__(
        self,
        drawn: Sequence[str],
        examples: Sequence[str],
        known: KnownNames,
        has_a_shape: bool,
        strictness: float,
    ) -> None:
        """`drawn` is a fair sample. With letters or a length asked for, names have a shape."""
        self._known = known
        self._has_a_shape = has_a_shape
        self._strictness = strictness
        self._examples = len(examples)
        self._usual_length = np.mean([len(name) for name in examples])
        self._features = cache(self._features_of)
        counts = Counter(feature for name in drawn for feature in self._features(name))
        self._shares = {feature: count / len(drawn) for feature, count in counts.items()}
        self._counts: Counter[Feature] = Counter()  # among the winners
        self._total = 0  # winners, once this round is over

    def shortlist(self, names: Sequence[str], merits: np.ndarray, size: int) -> list[int]:
        """Places in `names`, the best first."""
        return self._of_usual_length(names, merits, lambda own: np.argsort(-own)[:size].tolist())

    def winners(self, names: Sequence[str], merits: np.ndarray, size: int) -> list[int]:
        """As `shortlist`, but unlike each other and the earlier winners."""
        self._total += min(size, len(names))
        places = self._of_usual_length(names, merits, lambda own: self._spread(names, own, size))
        self._counts.update(feature for at in places for feature in self._features(names[at]))
        return places

    def _of_usual_length(
        self, names: Sequence[str], merits: np.ndarray, choose: Callable[[np.ndarray], list[int]]
    ) -> list[int]:
        """What is chosen once length has been given just enough merit, or lost it."""
        places = choose(merits)
        if self._has_a_shape:
            return places
        beyond_usual = np.array([len(name) for name in names]) - self._usual_length
        side = np.sign(beyond_usual[places].mean())
        counted = beyond_usual.clip(-_LETTERS_COUNTED, _LETTERS_COUNTED)
        tried = [places]
        for tilt in _TILTS:
            if side * beyond_usual[tried[-1]].mean() <= _LENGTH_TOLERANCE:
                break
            tried.append(choose(merits - side * tilt * self._strictness * counted))
        # Where names have one word or several, the last tilt may have gone far too far.
        return min(tried[-2:], key=lambda places: abs(beyond_usual[places].mean()))

    def _spread(self, names: Sequence[str], merits: np.ndarray, size: int) -> list[int]:
        """One at a time, since each winner makes the names that are like it less welcome."""
        own = merits.tolist()
        queue = [(-merit, at) for at, merit in enumerate(own)]
        heapq.heapify(queue)
        counts, places = self._counts.copy(), list[int]()
        costs = {feature: self._cost(feature, count) for feature, count in counts.items()}
        while queue and len(places) < size:
            standing, at = heapq.heappop(queue)
            features = self._features(names[at])
            merit = own[at] - self._strictness * sum([costs.get(each, 0) for each in features])
            if merit < -standing:
                heapq.heappush(queue, (-merit, at))
            else:
                places.append(at)
                counts.update(features)
                costs.update({each: self._cost(each, counts[each]) for each in features})
        return places

    def _cost(self, feature: Feature, count: int) -> float:
        """Of a feature that so many winners have. It rises each time that it has had its share."""
        sort, share = feature[0], self._shares.get(feature, 0)
        if sort == "triple":
            # Once the winners are as many as the examples, they would only reshuffle those.
            times = count // max(math.ceil(share * self._total / 2), 1)
            # But a tiny list has so few triples that most others are outside its style.
            pressure = min(self._total / self._examples, self._examples / _TINY_LIST, 1)
            return _SAMENESS * pressure * min(times, 2)
        allowed = max(_SLACK * share / (1 + (_SLACK - 1) * share), _FREE_SHARE)
        # Most names may have to open alike, by request or in a list of saints.
        if sort == "opening" and not self._has_a_shape and share <= 1 / 2:
            allowed = _SHARE_OF_AN_OPENING + 0.9 / self._total  # so that two of twenty may
        return _CROWDING * (count // math.ceil(allowed * self._total)) ** 3

    def _features_of(self, name: str) -> list[Feature]:
        return [
            ("opening", unaccented(name[:3])),
            ("ending", name[-3:]),
            ("length", len(name)),
            ("is known", name in self._known),
            *(("triple", f"^{name}$"[at : at + 3]) for at in range(len(name))),
        ]
