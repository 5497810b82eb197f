"""Names that read as the labels that were asked for.

Labels steer the network only so far: many of its draws for boys would pass for girls' names.
So each draw is also weighed by what the network reads in it with the labels hidden.
"""

from collections.abc import Sequence

import numpy as np

from namignizer.model.labels.label import HIDDEN
from namignizer.model.labels.label_set import LabelIds
from namignizer.model.network import Network
from namignizer.model.saved_model import SavedModel
from namignizer.model.spelling import spell_in_chunks


class Steering:
    def __init__(self, model: SavedModel, unlabelled: Network, ids: LabelIds) -> None:
        self.network = Network(model.weights, model.labels.embedding_rows(ids))
        self._model = model
        self._unlabelled = unlabelled
        self._ids = ids

    def read(self, names: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Each name's log-probability with no label given, and its fit, the best being 1."""
        order = sorted(range(len(names)), key=names.__getitem__)
        log_probs, fits, done = np.empty(len(names)), np.empty(len(names)), 0
        for chunk, spelled in spell_in_chunks(
            self._unlabelled, self._model.alphabet, [names[index] for index in order]
        ):
            rows = order[done : done + len(chunk)]
            log_probs[rows], fits[rows] = spelled.log_probs, self._fits(spelled.last_outputs)
            done += len(chunk)
        return log_probs, fits / fits.max(initial=0)

    def _fits(self, vectors: np.ndarray) -> np.ndarray:
        fits = np.ones(len(vectors))
        for label, value_id in zip(self._model.labels, self._ids, strict=True):
            if value_id != HIDDEN:
                probabilities = self._unlabelled.label_probabilities(label.name, vectors)
                fits *= label.fits(probabilities, value_id)
        return fits + 1e-12
