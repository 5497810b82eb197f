"""Names that read as the labels that were asked for.

Labels steer the network only so far: many of its draws for boys would pass for girls' names.
So each draw is also weighed by what the network reads in it with its traits hidden.
A style is kept to at every letter, by guidance.py.
"""

from collections.abc import Callable, Sequence, Set
from functools import cached_property

import numpy as np

from namignizer.generating.inventing.drawing import Stepper
from namignizer.generating.inventing.guidance import GuidedNetwork, pull_at
from namignizer.generating.inventing.habits import Habits
from namignizer.model.labels.label import HIDDEN
from namignizer.model.labels.label_set import LabelIds
from namignizer.model.letter_triples import LetterTriples
from namignizer.model.network import Network
from namignizer.model.saved_model import SavedModel
from namignizer.model.spelling import spell_in_any_order

_FEWEST_EXAMPLES = 30  # with fewer, a gender or a decade borrows the rest of its style's names
LARGEST_SMALL_LIST = 20_000  # from more than this, the network has learned the style itself


class Steering:
    def __init__(
        self,
        model: SavedModel,
        unlabelled: Network,
        ids: LabelIds,
        temperature: float,
        kin: Sequence[str] = (),
    ) -> None:
        """`kin` are real names to keep to, in place of all the style's."""
        self._model = model
        self._unlabelled = unlabelled
        self.ids = ids
        self._pull = pull_at(temperature)
        self._kin = list(kin)

    @cached_property
    def network(self) -> Stepper:
        network = self._network_with(self.ids)
        pull = self._pull * min(len(self._style) / _FEWEST_EXAMPLES, 1)
        if not pull or (len(self._style) > LARGEST_SMALL_LIST and not self._kin):
            return network
        traits = self._model.labels.traits_in(self.ids)
        without_style = None if traits == self.ids else self._network_with(traits)
        triples = LetterTriples(self._model.alphabet, self._kin or self.examples)
        return GuidedNetwork(network, without_style, triples, pull)

    @property
    def is_idle(self) -> bool:
        """Whether the draws are the network's own, with no label given."""
        return self.network is self._unlabelled

    @cached_property
    def examples(self) -> list[str]:
        """Known names of the kind that was asked for."""
        known, records = self._model.known_names, self._model.records
        if records is None or len(self._style) > LARGEST_SMALL_LIST:
            return known.sample(self._style)
        exact = records.names_with(self.ids)
        return known.sample(exact if len(exact) >= _FEWEST_EXAMPLES else self._style)

    def style_faults(self, asked_letters: Set[str]) -> Callable[[str], str | None]:
        """Says what is wrong with a name, if anything. Unguided draws are let be."""
        if not self._pull:
            return lambda name: None
        style = self._model.labels.styles_in(self.ids)
        return Habits(self._model, style, self._style, asked_letters).fault

    def fits(self, names: Sequence[str]) -> np.ndarray:
        """How well each name reads as the traits that were asked for, the best being 1."""
        labels, fits = self._model.labels, np.ones(len(names))
        traits = labels.traits_in(self.ids)
        if not any(traits):
            return fits
        reader = self._network_with(labels.styles_in(self.ids))  # Andrea is a man in Italy
        for rows, spelled in spell_in_any_order(reader, self._model.alphabet, names):
            for label, value_id in zip(labels, traits, strict=True):
                if value_id != HIDDEN:
                    probabilities = reader.label_probabilities(label.name, spelled.last_outputs)
                    fits[rows] *= label.fits(probabilities, value_id)
        fits += 1e-12
        return fits / fits.max(initial=0)

    @cached_property
    def _style(self) -> np.ndarray:
        """The indexes of the known names of the style. With none asked for, that is all."""
        styles, records = self._model.labels.styles_in(self.ids), self._model.records
        if records and any(styles):
            return records.names_with(styles)
        return np.arange(len(self._model.known_names))

    def _network_with(self, ids: LabelIds) -> Network:
        if not any(ids):
            return self._unlabelled
        return Network(self._model.weights, self._model.labels.embedding_rows(ids))
