"""A name that was given to `like`, and the labels that it reads as."""

import numpy as np

from namignizer.errors import OptionError, quote
from namignizer.model.facts import of_main_kind, records_of
from namignizer.model.labels.label import HIDDEN
from namignizer.model.labels.label_set import LabelIds, filled
from namignizer.model.labels.origin import Origin
from namignizer.model.labels.records import Labels
from namignizer.model.network import Network
from namignizer.model.saved_model import SavedModel
from namignizer.model.spelling import spell
from namignizer.model.typed_names import read_typed

_AT_HOME = 1 / 8_000  # a name with this share of the default style's bearers belongs to it
_SURE_OF_A_STYLE = 0.5


class Liked:
    def __init__(self, typed: str, model: SavedModel, network: Network, asked: LabelIds) -> None:
        read = read_typed(typed, model.alphabet)
        if not read.parts:
            raise OptionError(f"`like` {quote(typed)} cannot be used: {read.reason}")
        self.name = "".join(read.parts)
        self._model = model
        self._network = network
        self.vector = spell(network, model.alphabet.encode([self.name])).last_outputs  # [1, hidden]

        asked_style = model.labels.styles_in(asked)
        own = _narrowed(records_of(model, [self.name], pool_accents=False), asked_style)
        style = self._recorded_style(of_main_kind(own)) or self._guessed_style()
        pooled = records_of(model, [self.name])
        self.records = of_main_kind(_narrowed(pooled, filled(asked_style, style)))
        self.ids: LabelIds = tuple(
            style[column] or (label.guess(self.shares(column)) if label.values else HIDDEN)
            for column, label in enumerate(model.labels)
        )

    def shares(self, column: int) -> np.ndarray:
        """Of each value of a label: by the name's records, or else as the network guesses."""
        totals = self.records.totals(column, 1)[0]
        return totals / totals.sum() if totals.any() else self._chances(column)

    def _recorded_style(self, records: Labels) -> LabelIds | None:
        """The default origin may hold the names of all others, as American does.

        So a name that others have too stays there only if it is common there, or if it is at home
        in many. Theo is American, and Priya is Indian.
        """
        labels = self._model.labels
        styles = sorted({labels.styles_in(tuple(ids)) for ids in records.ids.tolist()})
        styles = [style for style in styles if any(style)]
        if (column := labels.column_of_sort(Origin)) is not None:
            default = self._model.default_ids[column]
            others = [style for style in styles if style[column] not in (default, HIDDEN)]
            for home in [style for style in styles if style[column] == default != HIDDEN]:
                if not others or self._share_of(home, records) * len(others) >= _AT_HOME:
                    return home
            styles = others
        return max(styles, key=self._chance_of, default=None)

    def _share_of(self, style: LabelIds, own: Labels) -> float:
        everyone = self._model.records or own
        total = everyone.counts.sum(where=everyone.rows_with(style), dtype=float)
        return float(own.counts[own.rows_with(style)].sum() / total)

    def _guessed_style(self) -> LabelIds:
        ids = []
        for column, label in enumerate(self._model.labels):
            chances = self._chances(column) if label.is_style else np.zeros(1)
            ids.append(int(chances.argmax()) + 1 if chances.max() >= _SURE_OF_A_STYLE else HIDDEN)
        return tuple(ids)

    def _chance_of(self, style: LabelIds) -> float:
        chances = [self._chances(column)[each - 1] for column, each in enumerate(style) if each]
        return float(np.prod(chances))

    def _chances(self, column: int) -> np.ndarray:
        label = self._model.labels.labels[column]
        return self._network.label_probabilities(label.name, self.vector)[0]


def _narrowed(records: Labels, ids: LabelIds) -> Labels:
    """The rows with these labels, unless there are none."""
    rows = records.rows_with(ids)
    return records.where(rows) if rows.any() else records
