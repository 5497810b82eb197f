"""Names from the network, drawn in rounds until there are enough, or plainly no more."""

from collections.abc import Sequence

import numpy as np

from namignizer.alphabet import MAX_NAME_LENGTH, unaccented
from namignizer.errors import joined, keyword, phrase
from namignizer.generating.automaton import Automaton
from namignizer.generating.constraints import SPARE_LETTERS, compile_constraints, look_ahead
from namignizer.generating.drawing import Distribution, Draws, Found, draw_plainly
from namignizer.generating.filters import NameFilter
from namignizer.generating.search import search
from namignizer.generating.slots import Part
from namignizer.generating.steering import Steering
from namignizer.model.model_file import SavedModel
from namignizer.options import GenerateOptions

_MOST_PLAIN_DRAWS = 1_000_000  # in one round
_NARROWEST_SEARCH, _WIDEST_SEARCH = 512, 16_384
_SEARCH_CELLS = 2_000_000  # width times tokens
_PATIENCE = 30_000  # units of work in a row that find next to nothing; a unit is about one name
_WORK_PER_DISTANCE_CHECK = 10
_NEGLIGIBLE = 1e-250  # a mass that would underflow to 0


class InventedNames:
    def __init__(
        self,
        model: SavedModel,
        options: GenerateOptions,
        steering: Steering,
        name_filter: NameFilter,
        rng: np.random.Generator,
    ) -> None:
        self._model = model
        self._options = options
        self._steering = steering
        distribution = Distribution(
            steering.network, model.alphabet, options.temperature, options.top_p, rng
        )
        self._collector = Collector(distribution, name_filter, steering, options.allow_repeats)

    def more(self, count: int, also: str = "") -> list[Part]:
        alphabet, longest = self._model.alphabet, self._model.known_names.longest
        if self._options.constraints or also:
            automaton, lengths = compile_constraints(self._options, alphabet, longest, also)
            chances = look_ahead(automaton, lengths, alphabet, self.examples())
            found = self._collector.search(count, automaton, chances)
        else:
            found = self._collector.draw(count, min(longest + SPARE_LETTERS, MAX_NAME_LENGTH))
        slot, is_as_scored = self._steering.slot, self._steering.is_idle
        return [Part(name, slot, log_prob if is_as_scored else None) for name, log_prob in found]

    def examples(self) -> list[str]:
        return self._steering.examples

    def why_short(self) -> str:
        return self._collector.why_short(self._options.limits)


class Collector:
    """Remembers across calls which names are taken, so that none is found twice."""

    def __init__(
        self,
        distribution: Distribution,
        name_filter: NameFilter,
        steering: Steering,
        allow_repeats: bool,
    ) -> None:
        self._distribution = distribution
        self._steering = steering
        self._filter = name_filter
        self._allow_repeats = allow_repeats
        self._spent: set[str] = set()  # without their accents
        self._idle_work = 0
        self._saw_every_name = False

    def draw(self, count: int, max_length: int) -> Found:
        """With no constraints. Each round draws as many as the last one's yield calls for."""
        found: Found = []
        rng = self._distribution.rng
        self._idle_work, self._saw_every_name = 0, False
        draws_per_name, most_draws = 1.02, 4 * count + 1000
        while (missing := count - len(found)) and self._idle_work < _PATIENCE:
            size = min(int(missing * draws_per_name) + 32, most_draws, _MOST_PLAIN_DRAWS)
            draws = draw_plainly(self._distribution, size, max_length)
            work = len(draws.names) + size // 200
            draws = draws.select(self._usable(draws))
            kept = rng.binomial(draws.masses, self._steering.fits(draws.names))
            order = rng.permutation(np.repeat(np.arange(len(kept)), kept))
            taken = self._take(draws, order, missing, work)
            found += taken
            draws_per_name, most_draws = 1.1 * size / (len(taken) + 0.1), 3 * most_draws
        return found

    def search(self, count: int, automaton: Automaton, look_ahead: np.ndarray) -> Found:
        """Under constraints. Each round takes as many from a search as its masses can vouch for."""
        found: Found = []
        rng, self._idle_work = self._distribution.rng, 0
        widest = min(_WIDEST_SEARCH, _SEARCH_CELLS // len(self._distribution.alphabet))
        width = min(max(_NARROWEST_SEARCH, 4 * count), widest)
        while (missing := count - len(found)) and self._idle_work < _PATIENCE:
            particles = search(self._distribution, automaton, look_ahead, width)
            self._saw_every_name = particles.is_complete
            usable = self._usable(particles)
            draws = particles.select(usable)
            fits = self._steering.fits(draws.names)
            chances = draws.masses * fits / (draws.masses @ fits)
            sample_size = _effective_sample_size(chances, particles.inclusion_probabilities[usable])
            share = int(max(sample_size / 2, len(usable) / 8, 1))
            if self._allow_repeats and len(usable):
                order = rng.choice(len(usable), min(share, missing), p=chances)
            else:  # a race, in which the likelier names tend to come first
                times = np.log(rng.exponential(size=len(usable))) - np.log(chances)
                order = np.argsort(times)
                order = order if particles.is_complete else order[: min(share, width // 2)]
            found += self._take(draws, order, missing, work=width)
            if particles.is_complete and not (self._allow_repeats and len(usable)):
                break
            width = min(2 * width, widest)
        return found

    def why_short(self, constraints: Sequence[str]) -> str:
        why = "no others fit" if self._saw_every_name else "others are too unlikely to find"
        if dropped := list(self._filter.dropped()):
            why = phrase("{}. Dropped: {}", why, joined(", ", dropped))
        named = joined(", ", map(keyword, constraints))
        relax = [phrase("relax {}", named)] if constraints else []
        relax += [phrase("raise `top_p`")] if self._distribution.top_p < 1 else []
        relax += [] if self._saw_every_name else [phrase("raise `temperature`")]
        return phrase("{}. To get more, {}", why, joined(" or ", relax))

    def _usable(self, draws: Draws) -> np.ndarray:
        """The indexes of the names that may be taken."""
        unspent = [name for name in draws.names if unaccented(name) not in self._spent]
        passing = set(self._filter.passing(unspent))
        passes = [name in passing for name in draws.names]
        return np.flatnonzero(np.array(passes, bool) & (draws.masses > _NEGLIGIBLE))

    def _take(self, draws: Draws, order: np.ndarray, missing: int, work: int) -> Found:
        if not self._allow_repeats:
            order = _first_of_each(draws.names, order)
        taken = order[:missing]
        if self._filter.checks_distance:
            taken, checked = self._far_from_known(draws.names, order, missing)
            work += checked * _WORK_PER_DISTANCE_CHECK
        names = [draws.names[index] for index in taken.tolist()]
        if not self._allow_repeats:
            self._spent.update(map(unaccented, names))
        is_progress = len(names) > min(missing, work) / 100
        self._idle_work = 0 if is_progress else self._idle_work + work
        return list(zip(names, draws.log_probs[taken].tolist(), strict=True))

    def _far_from_known(
        self, names: Sequence[str], order: np.ndarray, missing: int
    ) -> tuple[np.ndarray, int]:
        """The slow check, made only as far as is needed. Also returns how many it checked."""
        taken: list[int] = []
        checked = fruitless = 0
        while checked < len(order) and len(taken) < missing:
            offered = order[checked : checked + 256]
            far = self._filter.are_far_from_known([names[index] for index in offered])
            self._spent.update(unaccented(names[index]) for index in offered[~far])
            taken += offered[far].tolist()
            checked += len(offered)
            fruitless = 0 if far.any() else fruitless + len(offered)
            if fruitless * _WORK_PER_DISTANCE_CHECK > _PATIENCE:
                break
        return np.array(taken[:missing], np.intp), checked


def _first_of_each(names: Sequence[str], order: np.ndarray) -> np.ndarray:
    """Names that differ only by an accent are one name."""
    first: dict[str, int] = {}
    for index in order.tolist():
        first.setdefault(unaccented(names[index]), index)
    return np.array(list(first.values()), np.intp)


def _effective_sample_size(chances: np.ndarray, inclusion_probabilities: np.ndarray) -> float:
    """The number of independent draws that would be as precise as particles with these."""
    variance = (chances**2 * (1 - inclusion_probabilities)).sum()
    return 1 / max(variance, 1e-9)
