"""Choosing winners that are as various as real names. Left alone, the best are short and alike."""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Hashable, Sequence

import numpy as np

from namignizer.alphabet import unaccented
from namignizer.model.known_names import KnownNames

_LENGTH_TOLERANCE = 0.9  # letters, between the winners' mean and that of real names
_TILTS = (0.15, 0.3, 0.5, 0.75, 1, 1.5)  # merit for each letter
_LETTERS_COUNTED = 4  # or a few huge names would make up the mean
_SLACK = 4  # the odds of a feature may be this much higher among the winners than in the draws
_FREE_SHARE, _SHARE_OF_AN_OPENING = 0.12, 0.05  # of the winners, however rare it is in the draws
_CROWDING = 2.5  # the merit that a name loses for each feature that has had its share

Feature = tuple[str, Hashable]


class Variety:
    def __init__(
        self, drawn: Sequence[str], known: KnownNames, usual_length: float | None, strictness: float
    ) -> None:
        """`drawn` is a fair sample. A request for a shape has no `usual_length`."""
        self._known = known
        self._usual_length = usual_length
        self._strictness = strictness
        self._counts: Counter[Feature] = Counter()  # among the winners
        self._total = 0  # winners, once this round is over
        self._shares: dict[Feature, float] = {}  # that the winners may have
        counts = Counter(feature for name in drawn for feature in self._features(name))
        for (sort, value), count in counts.items():
            # Most names may have to open alike, by request or in a list of saints.
            if sort != "opening" or usual_length is None or count > len(drawn) / 2:
                self._shares[sort, value] = _SLACK * count / (len(drawn) + (_SLACK - 1) * count)

    def shortlist(self, names: Sequence[str], merits: np.ndarray, size: int) -> list[int]:
        """Places in `names`."""
        return self._of_usual_length(names, merits, lambda own: np.argsort(-own)[:size].tolist())

    def winners(self, names: Sequence[str], merits: np.ndarray, size: int) -> list[int]:
        """Places in `names`, the best first."""
        self._total += min(size, len(names))
        places = self._of_usual_length(names, merits, lambda own: self._spread(names, own, size))
        self._counts.update(feature for at in places for feature in self._features(names[at]))
        return places

    def _of_usual_length(
        self, names: Sequence[str], merits: np.ndarray, choose: Callable[[np.ndarray], list[int]]
    ) -> list[int]:
        """What is chosen once length has been given just enough merit, or lost it."""
        places = choose(merits)
        if self._usual_length is None:
            return places
        beyond_usual = np.array([len(name) for name in names]) - self._usual_length
        side = np.sign(beyond_usual[places].mean())
        counted = beyond_usual.clip(-_LETTERS_COUNTED, _LETTERS_COUNTED)
        for tilt in _TILTS:
            if side * beyond_usual[places].mean() <= _LENGTH_TOLERANCE:
                break
            places = choose(merits - side * tilt * self._strictness * counted)
        return places

    def _spread(self, names: Sequence[str], merits: np.ndarray, size: int) -> list[int]:
        """One at a time, since each winner makes the names that are like it less welcome."""
        queue = [(-merit, at) for at, merit in enumerate(merits.tolist())]
        heapq.heapify(queue)
        counts, places = self._counts.copy(), list[int]()
        while queue and len(places) < size:
            standing, at = heapq.heappop(queue)
            features = self._features(names[at])
            crowding = sum((counts[each] // self._allowed(each)) ** 2 for each in features)
            merit = merits[at] - self._strictness * _CROWDING * crowding
            if merit < -standing:
                heapq.heappush(queue, (-merit, at))
            else:
                places.append(at)
                counts.update(features)
        return places

    def _allowed(self, feature: Feature) -> int:
        least = _SHARE_OF_AN_OPENING if feature[0] == "opening" else _FREE_SHARE
        return math.ceil(max(self._shares.get(feature, 0), least) * self._total)

    def _features(self, name: str) -> list[Feature]:
        return [
            ("opening", unaccented(name[:3])),
            ("ending", name[-3:]),
            ("length", len(name)),
            ("is known", name in self._known),
        ]
