"""Names from the network: plain draws, or a search where there are constraints."""

from collections.abc import Sequence

import numpy as np

from namignizer.generating.automaton import Glob
from namignizer.generating.constraints import look_ahead
from namignizer.generating.filters import NameFilter
from namignizer.generating.inventing.collector import Collector
from namignizer.generating.inventing.drawing import Distribution
from namignizer.generating.inventing.steering import Steering
from namignizer.generating.request import Request
from namignizer.generating.source import Part
from namignizer.model.saved_model import SavedModel


class InventedNames:
    def __init__(
        self,
        model: SavedModel,
        request: Request,
        steering: Steering,
        name_filter: NameFilter,
        rng: np.random.Generator,
    ) -> None:
        self._model = model
        self._request = request
        self._steering = steering
        distribution = Distribution(
            steering.network, model.alphabet, request.temperature, request.top_p, rng
        )
        self._collector = Collector(distribution, name_filter, steering, request.allow_repeats)

    def more(self, count: int, also: Sequence[Glob] = ()) -> list[Part]:
        alphabet, constraints = self._model.alphabet, self._request.constraints
        automaton, lengths = constraints.compile(alphabet, self._model.known_names.longest, also)
        if constraints.given() or also:
            chances = look_ahead(automaton, lengths, alphabet, self.examples())
            found = self._collector.search(count, automaton, chances)
        else:
            found = self._collector.draw(count, max_length=lengths[-1])
        ids, is_as_scored = self._steering.ids, self._steering.is_idle
        return [Part(name, ids, log_prob if is_as_scored else None) for name, log_prob in found]

    def examples(self) -> list[str]:
        return self._steering.examples

    def why_short(self) -> str:
        return self._collector.why_short(self._request.limits())
