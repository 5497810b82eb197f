"""Names that read as the gender and the era that were asked for.

Labels steer the network only so far: many of its draws for boys would pass for girls' names.
So each draw is also weighed by what the network reads in it with the labels hidden.
"""

from collections.abc import Sequence

import numpy as np

from namignizer.model.labels import HIDDEN
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network
from namignizer.model.spelling import spell_in_chunks

_GENDER_POWER = 3  # so that a name which could be either is rarely kept
_YEARS_EITHER_SIDE = 10


class Steering:
    def __init__(
        self, model: SavedModel, unlabelled: Network, gender_id: int, decade_id: int
    ) -> None:
        self.network = Network(model.weights, gender_id, decade_id)
        self._model = model
        self._unlabelled = unlabelled
        self._gender_id = gender_id
        self._decade_id = decade_id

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
        if self._gender_id != HIDDEN:
            genders = self._unlabelled.label_probabilities("gender", vectors)
            fits *= genders[:, self._gender_id - 1] ** _GENDER_POWER
        if self._decade_id != HIDDEN:
            decades = np.array(self._model.labels.decades)
            near = np.abs(decades - decades[self._decade_id - 1]) <= _YEARS_EITHER_SIDE
            fits *= self._unlabelled.label_probabilities("decade", vectors) @ near
        return fits + 1e-12
