"""Labels in the network: their embeddings, hiding them at random, and reading them back.

A model must answer with any of its labels given or left out, so training hides them at random.
Where all the traits are hidden, or all the styles, a small head for each learns to predict it.
"""

from typing import Any, NamedTuple

from namignizer.model.labels import COMBINATION, HIDDEN, LabelSet
from namignizer.training.tf.backend import Tensor, tf
from namignizer.training.tf.randomness import subseed


class HidingRates(NamedTuple):
    together: float  # the share of rows on which all the traits, or all the styles, are hidden
    alone: float  # on the other rows, the chance that each label is hidden


_TRAITS = HidingRates(together=0.5, alone=0.25)
_STYLES = HidingRates(together=0.25, alone=0.05)


class LabelLayers:
    def __init__(self, labels: LabelSet, layers: dict[str, Any]) -> None:
        self._labels = labels
        self._layers = layers
        self._is_style = [label.is_style for label in labels]

    def embed(self, ids: Tensor, use: str) -> Tensor:
        """The sum over the labels, for the "start" state or the "input": [rows, size]."""
        ids = self.all_columns(ids)
        parts = [
            self._layers[f"{label.name}_{use}"](ids[:, column])
            for column, label in enumerate(self._labels)
        ]
        if self._labels.combinations:
            parts.append(self._layers[f"{COMBINATION}_{use}"](self._combination(ids)))
        return tf.add_n(parts)

    def hide_at_random(self, ids: Tensor, seed: Tensor) -> Tensor:
        ids = self.all_columns(ids)
        hide_traits = self._draw_hidden(ids, _TRAITS, seed)
        hide_styles = self._draw_hidden(ids, _STYLES, subseed(seed, 0))
        return tf.where(tf.where(self._is_style, hide_styles, hide_traits), HIDDEN, ids)

    def head_loss(self, ids: Tensor, shown: Tensor, last_state: Tensor) -> Tensor:
        """The summed loss of predicting the hidden labels from [rows, hidden]."""
        ids, total = self.all_columns(ids), tf.constant(0.0)
        for column, label in enumerate(self._labels):
            if not label.values:
                continue
            is_other_group = [is_style != label.is_style for is_style in self._is_style]
            group_is_hidden = tf.reduce_all((shown == HIDDEN) | is_other_group, axis=1)
            truth = ids[:, column]
            logits = tf.cast(self._layers[f"{label.name}_head"](last_state), tf.float32)
            losses = tf.nn.sparse_softmax_cross_entropy_with_logits(
                tf.maximum(truth - 1, 0), logits
            )
            total += tf.reduce_sum(tf.where(group_is_hidden & (truth != HIDDEN), losses, 0))
        return total

    def all_columns(self, ids: Tensor) -> Tensor:
        """Pad the ids to a column for each label. A batch made with no labels has only two."""
        ids = tf.cast(ids, tf.int32)
        return tf.pad(ids, [[0, 0], [0, len(self._labels) - tf.shape(ids)[1]]])

    def _combination(self, ids: Tensor) -> Tensor:
        styles = tf.where(self._is_style, ids, HIDDEN)  # [rows, labels]
        matches = tf.reduce_all(styles[:, None] == self._labels.combinations, axis=2)
        numbers = tf.range(1, len(self._labels.combinations) + 1)
        return tf.reduce_max(tf.where(matches, numbers, HIDDEN), axis=1)

    def _draw_hidden(self, ids: Tensor, rates: HidingRates, seed: Tensor) -> Tensor:
        coins = tf.random.stateless_uniform([tf.shape(ids)[0], 1 + len(self._labels)], seed)
        return (coins[:, :1] < rates.together) | (coins[:, 1:] < rates.alone)
