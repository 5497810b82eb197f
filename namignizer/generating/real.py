"""Known names that fit the labels by their own records, drawn by lot."""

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

_LOOKED_AT_TOGETHER = 2_000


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
        self._log_weights = log_weights
        self._members = np.flatnonzero(np.isfinite(log_weights))
        # In order of weight times noise, each place is a fair draw among the names that are left.
        lots = log_weights[self._members] + rng.gumbel(size=len(self._members))
        self._in_drawn_order = self._members[np.argsort(-lots)]
        self._spent: set[str] = set()  # without their accents

    def more(self, count: int, also: str = "") -> list[Part]:
        automaton, lengths = compile_constraints(
            self._options, self._alphabet, self._known.longest, also
        )
        if self._options.allow_repeats:
            return self._with_repeats(count, self._fitting(self._members, automaton, lengths))
        found: list[Part] = []
        for start in range(0, len(self._members), _LOOKED_AT_TOGETHER):
            indexes = self._in_drawn_order[start : start + _LOOKED_AT_TOGETHER]
            for name in self._fitting(indexes, automaton, lengths):
                if unaccented(name) not in self._spent:
                    self._spent.add(unaccented(name))
                    found.append(Part(name, self._slot))
                if len(found) == count:
                    return found
        return found

    def examples(self) -> list[str]:
        return self._known.sample(self._members)

    def why_short(self) -> str:
        relax = joined(", ", map(keyword, self._options.limits))
        advice = phrase("relax {} or ", relax) if relax else ""
        return phrase("no other known names fit. To get more, {}leave out `known_only`", advice)

    def _fitting(self, indexes: np.ndarray, automaton: Automaton, lengths: range) -> dict[str, int]:
        """Names and their indexes, in the order given. Luk is the start of Łukasz too."""
        names = self._known.at(indexes)
        spellings = [names, list(map(unaccented, names)), list(map(plain, names))]
        matches = np.zeros(len(names), bool)
        for each in spellings:
            has_length = np.array([len(name) in lengths for name in each], bool)
            matches |= has_length & automaton.accepts(self._alphabet.encode(each))
        shortest, longest = self._options.min_length or 0, self._options.max_length or np.inf
        index_of = {
            name: index
            for name, index, match in zip(names, indexes.tolist(), matches.tolist(), strict=True)
            if match and shortest <= len(name) <= longest and not is_placeholder(name.split())
        }
        return {name: index_of[name] for name in self._filter.passing(list(index_of))}

    def _with_repeats(self, count: int, fitting: dict[str, int]) -> list[Part]:
        if not fitting:
            return []
        log_weights = self._log_weights[list(fitting.values())]
        weights = np.exp(log_weights - log_weights.max())
        parts = [Part(name, self._slot) for name in fitting]
        drawn = self._rng.choice(len(parts), count, p=weights / weights.sum())
        return [parts[index] for index in drawn.tolist()]
