"""Drawing that keeps to a style.

A network that has learned several styles mixes a little of each into the others. Two things pull
it back at every letter: the style's own letter triples, which know nothing else, and the
difference that the style's label makes to the network. Neither would do alone. Triples keep the
style and lose the thread of a name, which the network holds.
"""

from typing import NamedTuple

import numpy as np

from namignizer.model.alphabet import END
from namignizer.model.letter_triples import LetterTriples
from namignizer.model.network import Network, PrefixStates, log_softmax

_TOWARD_TRIPLES = 0.3
_AWAY_FROM_OTHER_STYLES = 0.2
# One freak letter spoils a name, so chances fall off faster once they are this far below the best.
_FREAK_BELOW, _FREAK_PENALTY = 3.5, 2  # in nats, and for each nat beyond
_FULL_PULL_AT = 0.8  # temperature


def pull_at(temperature: float) -> float:
    """From 1 down to 0, so that at a temperature of 1 the draws are the network's own."""
    return float(np.clip((1 - temperature) / (1 - _FULL_PULL_AT), 0, 1))


class GuidedStates(NamedTuple):
    with_style: PrefixStates
    without_style: PrefixStates
    last_two: np.ndarray  # [prefixes, 2]


class GuidedNetwork:
    """Steps as a `Network` does."""

    def __init__(
        self, with_style: Network, without_style: Network, triples: LetterTriples, pull: float
    ) -> None:
        self._with_style = with_style
        self._without_style = without_style
        self._triples = triples
        self._pull = pull
        self.start = GuidedStates(with_style.start, without_style.start, np.array([[END, END]]))

    def step(self, state: GuidedStates, parents: np.ndarray, letters: np.ndarray) -> GuidedStates:
        return GuidedStates(
            self._with_style.step(state.with_style, parents, letters),
            self._without_style.step(state.without_style, parents, letters),
            np.column_stack([state.last_two[parents, 1], letters]),
        )

    def next_letter(self, state: GuidedStates) -> np.ndarray:
        own = self._with_style.next_letter(state.with_style)  # [prefixes, tokens]
        toward = self._triples.next_letter(state.last_two) - own
        away = own - self._without_style.next_letter(state.without_style)
        logits = own + self._pull * (_TOWARD_TRIPLES * toward + _AWAY_FROM_OTHER_STYLES * away)
        beyond = np.maximum(logits.max(axis=1, keepdims=True) - logits - _FREAK_BELOW, 0)
        return log_softmax(logits - self._pull * _FREAK_PENALTY * beyond)
