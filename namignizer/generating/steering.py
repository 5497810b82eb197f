"""Keeping inventions to the labels that were asked for, or to the whole of a small list.

A network mixes in a little of all else that it has learned, from other styles or from its parent.

- At every letter, guidance pulls it toward the style's own trigrams, which know nothing else, and
  away from what it does without the label. Trigrams alone would lose the thread of a name.
- Many of its draws for boys would pass for girls' names, so each is also weighed by what the
  network reads in it with its traits hidden.
- A draw that breaks the style's phonotactics is dropped.
"""

from collections.abc import Callable, Sequence, Set
from functools import cached_property
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from namignizer.alphabet import END, unaccented
from namignizer.generating.drawing import Stepper
from namignizer.generating.slots import Slot
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import Values
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network, PrefixStates, forward_in_any_order, log_softmax
from namignizer.model.ngrams import Trigrams

_FEWEST_EXAMPLES = 30  # with fewer, a gender or a decade borrows the rest of its style's names
LARGEST_SMALL_LIST = 20_000  # from more than this, the network has learned the style itself

_NGRAM_WEIGHT = 0.3
_GUIDANCE_SCALE = 0.2  # classifier-free guidance
# One freak letter spoils a name, so chances fall off faster once they are this far below the best.
_FREAK_BELOW, _FREAK_PENALTY = 3.5, 2  # in nats, and for each nat beyond
_FULL_PULL_AT = 0.8  # temperature

_RAREST_OPENING = 1e-5  # of the style's whole weight
_ENOUGH_TO_SHOW_ALL_OPENINGS = 2_000  # names
_CONSONANTS = frozenset("bcdfgjkmnpqstvxz")
_LIQUIDS = frozenset("hlrw")  # which may follow a consonant in many more ways than a list shows


class Steering:
    def __init__(
        self,
        model: SavedModel,
        lexicon: Lexicon,
        unlabelled: Network,
        slot: Slot,
        temperature: float,
        kin: Sequence[str] = (),
    ) -> None:
        """`kin` are real names to keep to, in place of all the style's."""
        self._model = model
        self._unlabelled = unlabelled
        self._lexicon = lexicon
        self.slot = slot
        self._styles = model.labels.styles_in(slot.values)
        self._traits = model.labels.traits_in(slot.values)
        self._pull = pull_at(temperature)
        self._kin = list(filter(model.alphabet.can_spell, kin))

    @cached_property
    def network(self) -> Stepper:
        network = self._network_with(self.slot.values)
        pull = self._pull * min(len(self._style) / _FEWEST_EXAMPLES, 1)
        if not pull or (len(self._style) > LARGEST_SMALL_LIST and not self._kin):
            return network
        without_style = self._network_with(self._traits) if self._styles else None
        trigrams = Trigrams(self._model.alphabet, self._kin or self.examples)
        return GuidedNetwork(network, without_style, trigrams, pull)

    @property
    def is_idle(self) -> bool:
        """Whether the draws are the network's own, with no label given."""
        return self.network is self._unlabelled

    @cached_property
    def examples(self) -> list[str]:
        """Known names of the kind that was asked for."""
        places = self._style
        if len(places) <= LARGEST_SMALL_LIST:
            exact = self._lexicon.entries.where(**self.slot.values).places()
            places = exact if len(exact) >= _FEWEST_EXAMPLES else places
        return list(filter(self._model.alphabet.can_spell, self._lexicon.names.sample(places)))

    def style_faults(self, asked_letters: Set[str]) -> Callable[[str], str | None]:
        """Says what is wrong with a name, if anything. Unguided draws are let be."""
        if not self._pull:
            return lambda name: None
        return Phonotactics(self._lexicon, self._styles, self._style, asked_letters).fault

    def fits(self, names: Sequence[str]) -> np.ndarray:
        """How well each name reads as the traits that were asked for, the best being 1."""
        fits = np.ones(len(names))
        if not self._traits:
            return fits
        reader = self._network_with(self._styles)  # Andrea is a man in Italy
        for rows, result in forward_in_any_order(reader, self._model.alphabet, names):
            for label, value in self._traits.items():
                probabilities = reader.label_probabilities(label, result.last_outputs)
                fits[rows] *= self._model.labels[label].fits(probabilities, value)
        fits += 1e-12
        return fits / fits.max(initial=0)

    @cached_property
    def _style(self) -> np.ndarray:
        """The indexes of the known names of the style. With none asked for, that is all."""
        return self._lexicon.entries.where(**self._styles).places()

    def _network_with(self, values: Values) -> Network:
        return Network.of(self._model, values) if values else self._unlabelled


def pull_at(temperature: float) -> float:
    """From 1 down to 0, so that at a temperature of 1 the draws are the network's own."""
    return float(np.clip((1 - temperature) / (1 - _FULL_PULL_AT), 0, 1))


class GuidedStates(NamedTuple):
    with_style: PrefixStates
    without_style: PrefixStates | None
    last_two: np.ndarray  # [prefixes, 2]


class GuidedNetwork:
    """Steps as a `Network` does."""

    def __init__(
        self,
        with_style: Network,
        without_style: Network | None,
        trigrams: Trigrams,
        pull: float,
    ) -> None:
        self._with_style = with_style
        self._without_style = without_style
        self._trigrams = trigrams
        self._pull = pull
        other_start = without_style.start if without_style else None
        self.start = GuidedStates(with_style.start, other_start, np.array([[END, END]]))

    def step(self, state: GuidedStates, parents: np.ndarray, letters: np.ndarray) -> GuidedStates:
        other = None
        if self._without_style and state.without_style:
            other = self._without_style.step(state.without_style, parents, letters)
        own = self._with_style.step(state.with_style, parents, letters)
        return GuidedStates(own, other, np.column_stack([state.last_two[parents, 1], letters]))

    def next_letter(self, state: GuidedStates) -> np.ndarray:
        own = self._with_style.next_letter(state.with_style)  # [prefixes, tokens]
        shift = _NGRAM_WEIGHT * (self._trigrams.next_letter(state.last_two) - own)
        if self._without_style and state.without_style:
            other = self._without_style.next_letter(state.without_style)
            shift += _GUIDANCE_SCALE * (own - other)
        logits = own + self._pull * shift
        if self._without_style:
            return self._without_freaks(logits, _FREAK_BELOW)
        # A short list has little variety to spare, and a rare first letter spoils nothing.
        if state is self.start:
            return log_softmax(logits * _FULL_PULL_AT**self._pull)  # undoes that temperature
        return self._without_freaks(logits, _FREAK_BELOW + 1)

    def _without_freaks(self, logits: np.ndarray, limit: float) -> np.ndarray:
        beyond = np.maximum(logits.max(axis=1, keepdims=True) - logits - limit, 0)
        return log_softmax(logits - self._pull * _FREAK_PENALTY * beyond)


class Phonotactics:
    """What a style's real names never do, although the network now and then does: Ldana."""

    def __init__(
        self, lexicon: Lexicon, style: Values, members: np.ndarray, asked_letters: Set[str]
    ) -> None:
        """`members` are the indexes of the style's known names. What is asked for is no fault."""
        self._lexicon = lexicon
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
        if self._style and not is_plain and not self._letters.issuperset(name):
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
        weight = self._lexicon.starting_with(opening).where(**self._style).total_weight()
        return weight < _RAREST_OPENING * self._total_weight

    @cached_property
    def _total_weight(self) -> float:
        return self._lexicon.entries.where(**self._style).total_weight()

    @cached_property
    def _letters(self) -> set[str]:
        examples = self._lexicon.names.sample(self._members)
        return set(ascii_lowercase).union(self._asked_letters, *examples)
