"""Names that read as the labels that were asked for.

Labels steer the network only so far: many of its draws for boys would pass for girls' names.
So each draw is also weighed by what the network reads in it with the labels hidden.
A style is kept to at every letter, by guidance.py.
"""

from functools import cached_property

import numpy as np

from namignizer.model.labels.label import HIDDEN
from namignizer.model.labels.label_set import LabelIds
from namignizer.model.letter_triples import LetterTriples
from namignizer.model.network import Network
from namignizer.model.saved_model import SavedModel
from namignizer.model.spelling import spell_in_chunks
from namignizer.sampler.generating.drawing import Draws, Stepper
from namignizer.sampler.generating.guidance import GuidedNetwork, pull_at

_FEWEST_EXAMPLES = 30  # with fewer, a gender or a decade borrows the rest of its style's names
_MOST_NAMES_TO_GUIDE = 20_000  # from more than this, the network has learned the style itself


class Steering:
    def __init__(self, model: SavedModel, unlabelled: Network, ids: LabelIds) -> None:
        self._model = model
        self._unlabelled = unlabelled
        self._ids = ids

    def network(self, temperature: float) -> Stepper:
        network = self._network_with(self._ids)
        pull = pull_at(temperature) * min(len(self._style) / _FEWEST_EXAMPLES, 1)
        if not pull or len(self._style) > _MOST_NAMES_TO_GUIDE:
            return network
        without_style = self._network_with(self._model.labels.traits_in(self._ids))
        triples = LetterTriples(self._model.alphabet, self.examples)
        return GuidedNetwork(network, without_style, triples, pull)

    @cached_property
    def examples(self) -> list[str]:
        """Known names of the kind that was asked for."""
        known, records = self._model.known_names, self._model.records
        if records is None or not len(self._style):
            return known.sample()
        exact = records.names_with(self._ids)
        return known.sample(exact if len(exact) >= _FEWEST_EXAMPLES else self._style)

    def read(self, draws: Draws) -> tuple[Draws, np.ndarray]:
        """The draws as a score reports them, with no label given, and each one's fit, up to 1."""
        names = draws.names
        if not any(self._ids):
            return draws, np.ones(len(names))
        order = sorted(range(len(names)), key=names.__getitem__)
        log_probs, fits, done = np.empty(len(names)), np.empty(len(names)), 0
        for chunk, spelled in spell_in_chunks(
            self._unlabelled, self._model.alphabet, [names[index] for index in order]
        ):
            rows = order[done : done + len(chunk)]
            log_probs[rows], fits[rows] = spelled.log_probs, self._fits(spelled.last_outputs)
            done += len(chunk)
        return Draws(names, log_probs, draws.masses), fits / fits.max(initial=0)

    @cached_property
    def _style(self) -> np.ndarray:
        """The indexes of the known names of the style, if one was asked for."""
        styles, records = self._model.labels.styles_in(self._ids), self._model.records
        return records.names_with(styles) if records and any(styles) else np.zeros(0, int)

    def _network_with(self, ids: LabelIds) -> Network:
        if not any(ids):
            return self._unlabelled
        return Network(self._model.weights, self._model.labels.embedding_rows(ids))

    def _fits(self, vectors: np.ndarray) -> np.ndarray:
        fits = np.ones(len(vectors))
        for label, value_id in zip(self._model.labels, self._ids, strict=True):
            if value_id != HIDDEN:
                probabilities = self._unlabelled.label_probabilities(label.name, vectors)
                fits *= label.fits(probabilities, value_id)
        return fits + 1e-12
