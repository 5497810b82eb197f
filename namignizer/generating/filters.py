"""Which drawn names are fit to show, and a count of the reasons against the others."""

import re
from collections import Counter
from collections.abc import Callable, Sequence, Set
from functools import cached_property

import numpy as np

from namignizer.generating.borrowed import Borrowed
from namignizer.generating.obscenity import is_obscene
from namignizer.model.alphabet import SEPARATORS, unaccented
from namignizer.model.known_names import KnownNames

_TRIPLED = re.compile(r"(.)\1\1")
_STRAY_SEPARATOR = re.compile(rf"[{re.escape(SEPARATORS)}]$|[ \-]{{2}}|''|[ .\-]\.")


class NameFilter:
    def __init__(
        self,
        known: KnownNames,
        *,
        style_fault: Callable[[str], str | None] = lambda name: None,
        allow_known: bool,
        min_distance: int,
        exclude: Set[str],
        block: Set[str],
        borrowed: Borrowed | None = None,
        has_right_syllables: Callable[[str], bool] = lambda name: True,
    ) -> None:
        self._known = known
        self._style_fault = style_fault
        self._allow_known = allow_known
        self._min_distance = min_distance
        self.checks_distance = min_distance > 1  # at 1, to be new is enough
        self._exclude = set(map(unaccented, exclude))
        self._block = re.compile("|".join(map(re.escape, block))) if block else None
        self._borrowed = borrowed
        self._has_right_syllables = has_right_syllables
        self.reasons: Counter[str] = Counter()

    def passing(self, names: Sequence[str]) -> list[str]:
        faults = {name: fault for name in names if (fault := self._fault(name))}
        if self._borrowed:
            found = self._borrowed.among([name for name in names if name not in faults])
            faults |= dict.fromkeys(found, "well-known names or words (try `allow_known`)")
        self.reasons.update(faults.values())
        return [name for name in names if name not in faults]

    def are_far_from_known(self, names: Sequence[str]) -> np.ndarray:
        from rapidfuzz import distance, process  # slow to import, and rarely needed

        distances = process.cdist(
            list(map(unaccented, names)),
            self._known_list,
            scorer=distance.Levenshtein.distance,
            score_cutoff=self._min_distance - 1,
            dtype=np.uint8,
            workers=-1,
        )
        far = distances.min(axis=1) >= self._min_distance
        self.reasons["too near a known name (lower `min_distance`)"] += int((~far).sum())
        return far

    def _fault(self, name: str) -> str | None:
        if unaccented(name) in self._exclude:
            return "excluded (shorten `exclude`)"
        if self._block and self._block.search(name):
            return "blocked (shorten `block`)"
        if not self._has_right_syllables(name):
            return "with another number of syllables"
        if self._allow_known and name in self._known:
            return None
        if not self._allow_known and self._known.has_but_for_accents(name):
            return "known (try `allow_known`)"
        if is_obscene(name):
            return "obscene"
        if _TRIPLED.search(name) and not self._data_has_tripled_letters:
            return "with a tripled letter"
        if not name.isalpha() and (not name[0].isalpha() or _STRAY_SEPARATOR.search(name)):
            return "with a stray separator"
        return self._style_fault(name)

    @cached_property
    def _data_has_tripled_letters(self) -> bool:
        names = self._known.sample()
        return sum(bool(_TRIPLED.search(name)) for name in names) >= len(names) / 100

    @cached_property
    def _known_list(self) -> list[str]:
        return list(map(unaccented, self._known))
