"""Inventions: draw many names, and keep the best.

The network draws good names among bad ones. So each round draws more candidates, weighs them by
`merit.py`, and gives the best of all that are waiting. The rounds do not depend on how many names
are wanted in the end, which makes a seed a stream.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count
from typing import NamedTuple, TypeVar, cast

import numpy as np

from namignizer.alphabet import MAX_NAME_LENGTH, unaccented
from namignizer.generating.budget import Budget
from namignizer.generating.candidates import Candidates, ConstrainedCandidates, PlainCandidates
from namignizer.generating.constraints import SPARE_LETTERS, compile_constraints, look_ahead
from namignizer.generating.drawing import Distribution, Found
from namignizer.generating.filters import NameFilter
from namignizer.generating.likeness import Likeness
from namignizer.generating.merit import Judge, examples_of, merit_of
from namignizer.generating.slots import Part, Slot
from namignizer.generating.variety import Variety
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network, forward_in_any_order
from namignizer.options import GenerateOptions

_FIRST_ROUND = 10  # names, among all turns. A later round gives half as many as have been given.
_SMALLEST_ROUND = 3
_FIRST_CHOICE, _WITH_FULL_CHOICE = 60, 20  # candidates for each of so many first names
_CHOICE_FADES = 0.65  # the power of the number of names, so that many take a proportionate time
_LEAST_CHOICE = 2
_SHORTLIST = 4  # one candidate in so many gets the slow measures, and so many for each winner
_LARGEST_CLOSE_ROUND = 2_000  # names. In a larger round none does.
_MANY_SYLLABLES, _FAR, _VERY_MANY_NAMES = 5, 3, 100_000
_NOISE = 0.12  # in log-odds, so that the same few do not win for every seed
_TRAIT_WEIGHT = 0.3

Item = TypeVar("Item")


class Candidate(NamedTuple):
    name: str
    log_prob: float
    merit: float


class InventedNames:
    def __init__(
        self,
        model: SavedModel,
        lexicon: Lexicon,
        options: GenerateOptions,
        slot: Slot,
        name_filter: NameFilter,
        rng: np.random.Generator,
        budget: Budget,
        likeness: Likeness | None = None,
    ) -> None:
        self._model = model
        self._lexicon = lexicon
        self._options = options
        self._slot = slot
        self._filter = name_filter
        self._rng = rng
        self._budget = budget
        turns = len(options.asked_labels) * len(options.like or [None])
        self._first_round = max(_FIRST_ROUND // turns, _SMALLEST_ROUND)
        self._likeness = likeness
        self._styles = model.labels.styles_in(slot.values)
        self._traits = model.labels.traits_in(slot.values)
        network = Network.of(model, slot.values)
        self._distribution = Distribution(
            network, model.alphabet, options.temperature, options.top_p, rng
        )
        # From 1 at the default temperature, to 0 at 1, where the draws are the network's own.
        coolness = (1 - options.temperature) / (1 - GenerateOptions.temperature)
        self._strictness = float(np.clip(coolness, 0, 1))
        self._candidates = self._candidates_matching("")
        self._given: dict[str, Part] = {}  # by their spellings without accents

    def names(self, also: str = "") -> Iterator[Part]:
        candidates = self._candidates_matching(also) if also else self._candidates
        if also or self._strictness or self._traits or self._likeness:
            return self._parts(self._best(candidates, is_an_extra=bool(also)))
        return self._parts(_as_drawn(candidates))

    def stock(self) -> dict[Part, float]:
        return dict.fromkeys(self._given.values(), 1)

    def examples(self) -> list[str]:
        return self._examples

    def why_short(self) -> str:
        return self._candidates.why_short(self._options.limits)

    def _candidates_matching(self, also: str) -> Candidates:
        alphabet, longest = self._model.alphabet, self._model.known_names.longest
        common = self._distribution, self._filter, self._options.allow_repeats, self._budget
        options = self._options
        if not options.constraints:
            options = replace(options, min_length=self._shortest_worth_drawing())
        if not (options.constraints or also):
            return PlainCandidates(*common, min(longest + SPARE_LETTERS, MAX_NAME_LENGTH))
        automaton, lengths = compile_constraints(options, alphabet, longest, also)
        chances = look_ahead(automaton, lengths, alphabet, self._examples)
        return ConstrainedCandidates(*common, automaton, lengths, chances)

    def _shortest_worth_drawing(self) -> int | None:
        """Only long names have many syllables, or are far from all of very many. Few draws are."""
        options, lengths = self._options, []
        if options.syllables and (fewest := cast(range, options.syllables)[0]) >= _MANY_SYLLABLES:
            lengths.append(2 * fewest - 1)
        if options.min_distance >= _FAR and len(self._lexicon.names) >= _VERY_MANY_NAMES:
            lengths.append(2 * options.min_distance + 4)
        return min(max(lengths), MAX_NAME_LENGTH) if lengths else None

    def _parts(self, rounds: Iterator[Found]) -> Iterator[Part]:
        for found in rounds:
            for name, log_prob in found:
                # Another of its streams may have given it.
                if self._options.allow_repeats or unaccented(name) not in self._given:
                    part = Part(name, self._slot, None if self._slot.values else log_prob)
                    self._given[unaccented(name)] = part
                    yield part

    def _best(self, candidates: Candidates, is_an_extra: bool) -> Iterator[Found]:
        """A stream that `is_an_extra` is not needed, so it gets only what the budget can spare."""
        has_a_shape = bool(is_an_extra or self._options.limits or self._likeness)
        variety: Variety | None = None
        waiting: list[Candidate] = []  # of the shortlists
        passed_over: Found = []
        given = asked = 0
        while True:
            size = max(_SMALLEST_ROUND if is_an_extra else self._first_round, given // 2)
            more = int((given + size) * self._choice(given + size)) - asked
            lacking = 0 if is_an_extra else size - len(waiting) - len(passed_over)
            found = drawn = candidates.more(lacking, more)
            if len(found) + len(waiting) < size:
                found, passed_over = found + passed_over, []
            if not found and not waiting:
                return
            variety = variety or Variety(
                [name for name, _ in drawn],
                self._examples,
                self._lexicon.names,
                has_a_shape,
                self._strictness,
            )
            shortlist, others = self._judged(found, size, variety)
            waiting += shortlist
            passed_over += others

            merits = np.array([each.merit for each in waiting])
            choose = variety.winners if size <= _LARGEST_CLOSE_ROUND else variety.shortlist
            winners = choose([each.name for each in waiting], merits, size)
            yield [(waiting[at].name, waiting[at].log_prob) for at in winners]
            waiting = _without(waiting, winners)
            given, asked = given + len(winners), asked + more

    def _choice(self, total: int) -> float:
        """How many candidates there are to be for each of so many names."""
        choice = _FIRST_CHOICE * min(_WITH_FULL_CHOICE / total, 1) ** _CHOICE_FADES
        return max(choice ** (1 if self._likeness else self._strictness), _LEAST_CHOICE)

    def _judged(self, found: Found, size: int, variety: Variety) -> tuple[list[Candidate], Found]:
        """The shortlist for a round of this size, and the others."""
        if not found:
            return [], []
        names, log_probs = [name for name, _ in found], np.array([each for _, each in found])
        merits = _NOISE * self._rng.gumbel(size=len(names))
        if self._strictness:
            merits += self._strictness * merit_of(self._judge.quick_measures(names, log_probs))
        length = max(len(names) // _SHORTLIST, _SHORTLIST * size)
        best = variety.shortlist(names, merits, length)

        names, merits = [names[at] for at in best], merits[best]
        merits += _TRAIT_WEIGHT * np.log(self._trait_fits(names))
        if self._strictness and size <= _LARGEST_CLOSE_ROUND:
            is_new = [name not in self._lexicon.names for name in names]
            merits += self._strictness * merit_of(self._judge.slow_measures(names)) * is_new
        if self._likeness:
            merits += self._likeness.of_sound(names)
        shortlist = map(Candidate, names, log_probs[best].tolist(), merits.tolist())
        return list(shortlist), _without(found, best)

    def _trait_fits(self, names: Sequence[str]) -> np.ndarray:
        """Many draws for boys would pass for girls. So each is read with its traits hidden."""
        fits = np.ones(len(names))
        if self._traits:
            for rows, result in forward_in_any_order(self._reader, self._model.alphabet, names):
                for label, value in self._traits.items():
                    probabilities = self._reader.label_probabilities(label, result.last_outputs)
                    fits[rows] *= self._model.labels[label].fits(probabilities, value)
        return fits + 1e-12

    @cached_property
    def _reader(self) -> Network:
        """It keeps the styles: Andrea is a man in Italy."""
        return Network.of(self._model, self._styles)

    @cached_property
    def _examples(self) -> list[str]:
        kin = self._likeness.nearest_kin() if self._likeness else []
        examples = kin or examples_of(self._lexicon, self._slot.values)
        return list(filter(self._model.alphabet.can_spell, examples))

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self._examples, self._model.alphabet, self._lexicon, self._styles)


def _as_drawn(candidates: Candidates) -> Iterator[Found]:
    """Up to 10, 30, 100 and so on: large lots share more prefixes, and people ask for these."""
    given = 0
    for total in (first * 10**power for power in count(1) for first in (1, 3)):
        while given < total:
            if not (found := candidates.more(needed=1, wanted=total - given)):
                return
            given += len(found)
            yield found


def _without(items: Sequence[Item], places: Sequence[int]) -> list[Item]:
    return [items[at] for at in np.delete(np.arange(len(items)), places).tolist()]
