"""Drawing that keeps to a style: a label's value, or the whole of a small list.

A network mixes in a little of all else that it has learned, from other styles or from its parent.
So at every letter it is pulled toward the style's own letter triples, which know nothing else.
Triples alone would keep the style and lose the thread of a name, which the network holds.

Where the style is a label's, the network is also pushed away from what it does without that label.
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
    without_style: PrefixStates | None
    last_two: np.ndarray  # [prefixes, 2]


class GuidedNetwork:
    """Steps as a `Network` does."""

    def __init__(
        self,
        with_style: Network,
        without_style: Network | None,
        triples: LetterTriples,
        pull: float,
    ) -> None:
        self._with_style = with_style
        self._without_style = without_style
        self._triples = triples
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
        shift = _TOWARD_TRIPLES * (self._triples.next_letter(state.last_two) - own)
        if self._without_style and state.without_style:
            other = self._without_style.next_letter(state.without_style)
            shift += _AWAY_FROM_OTHER_STYLES * (own - other)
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
