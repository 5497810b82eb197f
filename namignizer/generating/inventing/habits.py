"""What a style's real names never do, although the network now and then does: Ldana, Rshaija."""

from collections.abc import Set
from functools import cached_property
from string import ascii_lowercase

import numpy as np

from namignizer.model.alphabet import unaccented
from namignizer.model.labels.label_set import LabelIds
from namignizer.model.saved_model import SavedModel

_RAREST_OPENING = 1e-5  # of all the style's bearers
_ENOUGH_TO_SHOW_ALL_OPENINGS = 2_000  # names
_CONSONANTS = frozenset("bcdfgjkmnpqstvxz")
_LIQUIDS = frozenset("hlrw")  # which may follow a consonant in many more ways than a list shows


class Habits:
    def __init__(
        self, model: SavedModel, style: LabelIds, members: np.ndarray, asked_letters: Set[str]
    ) -> None:
        """`members` are the indexes of the style's known names. What is asked for is no fault."""
        self._model = model
        self._style = style
        self._members = members
        self._asked_letters = asked_letters
        self._is_odd: dict[str, bool] = {}  # by opening

    def fault(self, name: str) -> str | None:
        opening = name[:2]
        if opening not in self._is_odd:
            self._is_odd[opening] = self._is_odd_opening(opening)
        if self._is_odd[opening]:
            return "with an opening that real names hardly have"
        is_plain = name.isascii() and name.isalpha()
        if any(self._style) and not is_plain and not self._letters.issuperset(name):
            return "with letters of another style"
        return None

    def _is_odd_opening(self, opening: str) -> bool:
        if len(opening) < 2 or opening[1] in self._asked_letters:
            return False
        if opening[0] in self._asked_letters and self._is_rare(opening[0]):
            return False
        if len(self._members) >= _ENOUGH_TO_SHOW_ALL_OPENINGS:
            return self._is_rare(opening)
        plain = unaccented(opening)
        is_cluster = plain[:1] in _CONSONANTS | _LIQUIDS and plain[1:] in _CONSONANTS
        return is_cluster and self._is_rare(opening)

    def _is_rare(self, opening: str) -> bool:
        names = self._model.known_names.starting_with(opening)
        return self._bearers(names) < _RAREST_OPENING * self._all_bearers

    def _bearers(self, names: range) -> float:
        records = self._model.records
        if records is None:
            return len(names)
        bounds = np.array([names.start, names.stop], records.name_index.dtype)
        own = records.where(slice(*records.name_index.searchsorted(bounds)))
        return float(own.counts.sum(where=own.rows_with(self._style), dtype=float))

    @cached_property
    def _all_bearers(self) -> float:
        return self._bearers(range(len(self._model.known_names)))

    @cached_property
    def _letters(self) -> set[str]:
        examples = self._model.known_names.sample(self._members)
        return set(ascii_lowercase).union(self._asked_letters, *examples)
