"""Known names that fit the labels by their own records, drawn by lot."""

from collections.abc import Iterator

import numpy as np

from namignizer.alphabet import plain, unaccented
from namignizer.errors import OptionError, joined, keyword, phrase
from namignizer.generating.automaton import Automaton
from namignizer.generating.constraints import compile_constraints
from namignizer.generating.filters import NameFilter
from namignizer.generating.slots import Part, Slot
from namignizer.lexicon.lexicon import Lexicon
from namignizer.options import GenerateOptions
from namignizer.scoring.junk import is_placeholder

_FIRST_LOT, _LARGEST_LOT = 100, 20_000  # names that are looked at together

Constraints = tuple[Automaton, range]  # and the lengths allowed


def real_weights(lexicon: Lexicon, slot: Slot) -> np.ndarray:
    """For each known name, how often to draw it for this slot. That may be never."""
    if slot.required and not lexicon.has_records:
        raise OptionError.of(
            "`known_only` cannot go by labels in a model of format 1, which has no records: "
            "train it again"
        )
    return lexicon.typical_weights(**slot.required)


class RealNames:
    def __init__(
        self,
        lexicon: Lexicon,
        options: GenerateOptions,
        slot: Slot,
        log_weights: np.ndarray,
        name_filter: NameFilter,
        rng: np.random.Generator,
    ) -> None:
        """`log_weights` has one for each known name, and -inf for those that cannot be drawn."""
        self._known = lexicon.names
        self._alphabet = lexicon.alphabet
        self._options = options
        self._slot = slot
        self._filter = name_filter
        self._rng = rng
        self._members = np.flatnonzero(np.isfinite(log_weights))
        self._log_weights = log_weights[self._members]
        self._given: set[str] = set()  # without their accents

    def names(self, also: str = "") -> Iterator[Part]:
        draw = self._with_repeats if self._options.allow_repeats else self._each_once
        return draw(self._constraints(also))

    def stock(self) -> dict[Part, float]:
        parts = self._fitting(np.arange(len(self._members)), self._constraints())
        log_weights = self._log_weights[list(parts)]
        weights = np.exp(log_weights - log_weights.max(initial=-np.inf))
        return dict(zip(parts.values(), weights.tolist(), strict=True))

    def examples(self) -> list[str]:
        return self._known.sample(self._members)

    def why_short(self) -> str:
        relax = joined(", ", map(keyword, self._options.limits))
        advice = phrase("relax {} or ", relax) if relax else ""
        if self._options.known_only:
            advice = phrase("{}leave out `known_only`", advice)
        else:  # it is of a closed stock
            advice = phrase("{}ask for another `origin`", advice)
        dropped = self._filter.dropped.explained()
        return phrase("no other known names fit{}. To get more, {}", dropped, advice)

    def _constraints(self, also: str = "") -> Constraints | None:
        if not (self._options.constraints or also):
            return None
        return compile_constraints(self._options, self._alphabet, self._known.longest, also)

    def _each_once(self, constraints: Constraints | None) -> Iterator[Part]:
        # In order of weight times noise, each place is a fair draw among the names that are left.
        order = np.argsort(-self._log_weights - self._rng.gumbel(size=len(self._members)))
        for size in _lot_sizes():
            lot, order = order[:size], order[size:]
            if not len(lot):
                return
            for part in self._fitting(lot, constraints).values():
                if unaccented(part.name) not in self._given:
                    self._given.add(unaccented(part.name))
                    yield part

    def _with_repeats(self, constraints: Constraints | None) -> Iterator[Part]:
        """A name is checked when it first comes up. One that fails is not drawn again."""
        log_weights = self._log_weights.copy()
        is_unchecked = np.ones(len(log_weights), bool)
        parts: dict[int, Part] = {}

        def check(places: np.ndarray) -> None:
            places = places[is_unchecked[places]]
            is_unchecked[places] = False
            parts.update(self._fitting(places, constraints))
            log_weights[[place for place in places.tolist() if place not in parts]] = -np.inf

        for size in _lot_sizes():
            if not np.isfinite(log_weights).any():
                return
            weights = np.exp(log_weights - log_weights.max())
            drawn = self._rng.choice(len(weights), size, p=weights / weights.sum())
            check(np.flatnonzero(np.bincount(drawn)))
            lot = [parts[place] for place in drawn.tolist() if place in parts]
            if len(lot) < size / 2:  # it is quicker to be rid of all that fail
                check(np.arange(len(weights)))
            yield from lot

    def _fitting(self, places: np.ndarray, constraints: Constraints | None) -> dict[int, Part]:
        """By their places among the members, in order."""
        names = self._known.at(self._members[places])
        matches = self._matches(names, constraints) if constraints else [True] * len(names)
        place_of = {
            name: place
            for name, place, match in zip(names, places.tolist(), matches, strict=True)
            if match and not is_placeholder(name.split())
        }
        passing = self._filter.passing(list(place_of))
        return {place_of[name]: Part(name, self._slot) for name in passing}

    def _matches(self, names: list[str], constraints: Constraints) -> list[bool]:
        """Luk is the start of Łukasz too."""
        automaton, lengths = constraints
        matches = np.zeros(len(names), bool)
        for each in (names, list(map(unaccented, names)), list(map(plain, names))):
            has_length = np.array([len(name) in lengths for name in each], bool)
            matches |= has_length & automaton.accepts(self._alphabet.encode(each))
        shortest, longest = self._options.min_length or 0, self._options.max_length or np.inf
        return (matches & np.array([shortest <= len(n) <= longest for n in names], bool)).tolist()


def _lot_sizes() -> Iterator[int]:
    size = _FIRST_LOT
    while True:
        yield size
        size = min(2 * size, _LARGEST_LOT)
