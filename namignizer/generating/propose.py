"""Stage 2, propose: a batch of candidates for a slot, from the network or from real names.

This is the only stage that knows where names come from. All that it proposes have the letters and
lengths that were asked for.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

import numpy as np

from namignizer.alphabet import MAX_NAME_LENGTH, normalise, plain, unaccented
from namignizer.errors import OptionError
from namignizer.generating.birth_years import births_by_decade
from namignizer.generating.constraints import SPARE_LETTERS, compile_constraints, look_ahead
from namignizer.generating.drawing import Distribution, draw_plainly
from namignizer.generating.search import Particles, search
from namignizer.generating.slots import Batch, Slot
from namignizer.lexicon.lexicon import Lexicon
from namignizer.lexicon.ranks import are_at_home, ranks_of
from namignizer.model.known_names import SortedNames
from namignizer.model.labels import GIVEN
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network
from namignizer.options import GenerateOptions

WIDEST_SEARCH = 16_384  # prefixes; a wider one would take hundreds of megabytes


class NetworkProposer:
    """Inventions: the network's plain draws, or a search where those would seldom do."""

    def __init__(
        self, model: SavedModel, slot: Slot, examples: Sequence[str], rng: np.random.Generator
    ) -> None:
        """`examples` are real names of the slot, by which a search steers."""
        options, alphabet, longest = slot.options, model.alphabet, model.known_names.longest
        network = Network.for_inventing(model, slot.labels)
        self._distribution = Distribution(
            network, alphabet, options.temperature, options.top_p, rng
        )
        self._model, self._labels = model, slot.labels
        self._is_narrow = bool(model.tuned_weights)
        self._repeats = options.allow_repeats
        self._rng = rng
        self._max_length = min(longest + SPARE_LETTERS, MAX_NAME_LENGTH)
        self.steps_per_name = 5  # Draws share their first letters, so this is under their length.
        if not options.constraints:
            options = replace(options, min_length=_shortest_worth_drawing(options, model))
        # Cold draws are the same few known names again and again, and a search finds each once.
        is_cold = options.temperature < 0.6 and not options.allow_repeats
        self._searches = bool(options.constraints) or is_cold
        if self._searches:
            self._automaton, lengths = compile_constraints(options, alphabet, longest)
            self._look_ahead = look_ahead(self._automaton, lengths, alphabet, examples)
            self.steps_per_name = max(lengths.start, 7)

    def broaden(self) -> None:
        """From now on, draw from the untuned network, which knows more sorts of name."""
        if self._is_narrow:
            network, self._is_narrow = Network.of(self._model, self._labels), False
            self._distribution = replace(self._distribution, network=network)

    def propose(self, size: int) -> Batch:
        if not self._searches:
            draws = draw_plainly(self._distribution, size, self._max_length)
            if self._repeats:
                order = self._rng.permutation(np.repeat(np.arange(len(draws.names)), draws.masses))
            else:  # Each comes once, where it would first have come.
                order = _drawing_order(np.log(draws.masses), self._rng)
            return Batch(draws.names, draws.log_probs, draws.steps).only(order.tolist())

        # A step holds a number for each prefix and token, so a large alphabet narrows the search.
        width = min(size, WIDEST_SEARCH, 2_000_000 // len(self._distribution.alphabet))
        found = search(self._distribution, self._automaton, self._look_ahead, width)
        batch = Batch(found.names, found.log_probs, found.steps, found.is_complete)
        if not self._repeats or not found.names:
            with np.errstate(divide="ignore"):
                return batch.only(_drawing_order(np.log(found.masses), self._rng).tolist())
        if found.is_complete:
            return replace(batch, weights=np.maximum(found.masses, 1e-250))  # None may be 0.
        return batch.only(self._resampled(found, size))

    def _resampled(self, found: Particles, most: int) -> list[int]:
        """Draws among a search's names, but no more than its estimated masses can vouch for."""
        chances = found.masses / found.masses.sum()
        variance = (chances**2 * (1 - found.inclusion_probabilities)).sum()
        effective_sample_size = 1 / max(variance, 1e-9)
        size = min(int(max(effective_sample_size / 2, len(chances) / 8, 1)), most)
        return self._rng.choice(len(chances), size, p=chances).tolist()


class RealProposer:
    """Real names, the commoner ones more often: the lexicon's, or those of a culture's list."""

    steps_per_name = 0

    def __init__(self, lexicon: Lexicon, slot: Slot, rng: np.random.Generator) -> None:
        self._names, log_weights = _real_names(lexicon, slot)
        self._places = np.flatnonzero(np.isfinite(log_weights))
        if slot.options.constraints:
            names = self._names.at(self._places)
            self._places = self._places[_meet_constraints(names, slot.options, lexicon)]
        self._log_weights = log_weights[self._places]
        self._weights = np.exp(self._log_weights - self._log_weights.max(initial=-np.inf))
        self._rng = rng
        self._repeats = slot.options.allow_repeats
        self._proposed = 0
        if not self._repeats:
            self._order = _drawing_order(self._log_weights, rng)

    def propose(self, size: int) -> Batch:
        start, self._proposed = self._proposed, self._proposed + size
        is_last, weights = self._proposed >= len(self._places), None
        if not self._repeats:
            drawn = self._order[start : start + size]
        elif is_last:  # By now it is less work to have each name filtered once.
            drawn, weights = np.arange(len(self._places)), self._weights
        else:
            drawn = self._rng.choice(len(self._places), size, p=self._weights / self._weights.sum())
        names = self._names.at(self._places[drawn])
        return Batch(names, np.zeros(len(names)), is_last=is_last, weights=weights)


def _drawing_order(log_weights: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A draw by weight without replacement, by the Gumbel trick: add noise, and sort."""
    return np.argsort(-log_weights - rng.gumbel(size=len(log_weights)))


def _shortest_worth_drawing(options: GenerateOptions, model: SavedModel) -> int | None:
    """Only long names have many syllables, or lie far from all of a large list. Few draws do."""
    lengths = []
    if options.syllables and (fewest := cast(range, options.syllables)[0]) >= 5:
        lengths.append(2 * fewest - 1)
    if options.min_distance >= 3 and len(model.known_names) >= 100_000:
        lengths.append(2 * options.min_distance + 4)
    return min(max(lengths), MAX_NAME_LENGTH) if lengths else None


def _real_names(lexicon: Lexicon, slot: Slot) -> tuple[SortedNames, np.ndarray]:
    """Some names, and the log of each one's weight, which is -inf if it is not of this slot."""
    if slot.is_from_a_fixed_list:
        lists = slot.culture.fixed_lists[slot.word]
        own = [lists[slot.gender]] if slot.gender in lists else lists.values()
        listed = {normalise(name): each[name] for each in own for name in each}
        return SortedNames.of(listed), np.log([listed[name] for name in sorted(listed)])
    weights = lexicon.typical_weights(**slot.required_labels)
    if slot.is_dated:
        weights = (weights > 0) * births_by_decade(lexicon.entries, slot, lexicon).weights()
    if ranks := cast(range | None, slot.options.rank):
        rank = ranks_of(lexicon, slot.required_labels)
        weights *= (ranks.start <= rank) & (rank < ranks.stop)
    if slot.options.also_in:
        places = np.flatnonzero(weights)
        weights[places] *= _are_at_home_too(lexicon, lexicon.names.at(places), slot)
    with np.errstate(divide="ignore"):
        log_weights = (
            slot.likeness.kinship(weights, slot.labels) if slot.likeness else np.log(weights)
        )
    # At the default temperature, names come as often as they do in life.
    return lexicon.names, log_weights * GenerateOptions.temperature / slot.options.temperature


def _are_at_home_too(lexicon: Lexicon, names: list[str], slot: Slot) -> np.ndarray:
    """As the same kind of name, and for the same gender."""
    if not lexicon.labels.has("origin"):
        raise OptionError.of("`also_in` needs a model with origins")
    labels = {"origin": lexicon.labels["origin"].value_of(str(slot.options.also_in), "also_in")}
    labels |= {"kind": slot.labels["kind"]} if "kind" in slot.labels else {}
    if labels.get("kind", GIVEN) != GIVEN or not (genders := lexicon.labels.genders):
        return are_at_home(lexicon, names, labels)
    own = lexicon.look_up(names).where(**slot.required_labels).weights_by("gender").argmax(axis=1)
    return np.choose(own, [are_at_home(lexicon, names, labels | {"gender": x}) for x in genders])


def _meet_constraints(names: list[str], options: GenerateOptions, lexicon: Lexicon) -> np.ndarray:
    """A mask. A real name may meet them without its accents, so Łukasz starts with luk."""
    automaton, lengths = compile_constraints(options, lexicon.alphabet, lexicon.names.longest)

    def are_accepted(spellings: list[str]) -> np.ndarray:
        sizes = np.fromiter(map(len, spellings), int)
        has_length = (lengths.start <= sizes) & (sizes < lengths.stop)
        return has_length & automaton.accepts(lexicon.alphabet.encode(spellings))

    mask = are_accepted(names)
    shortest, longest = options.min_length or 0, options.max_length or MAX_NAME_LENGTH
    marked = [at for at, n in enumerate(names) if plain(n) != n and shortest <= len(n) <= longest]
    for spelling in (unaccented, plain):
        mask[marked] |= are_accepted([spelling(names[at]) for at in marked])
    return mask
