"""Where the names for one slot come from: the network, or the model's known names."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from namignizer.generating.automaton import Glob
from namignizer.model.labels.label_set import LabelIds


class Part(NamedTuple):
    """A name, or one part of a full name."""

    name: str  # normalised
    ids: LabelIds  # the labels that it was chosen for
    log_prob: float | None = None  # with no label given, if that came with the drawing


class Source(Protocol):
    def more(self, count: int, also: Sequence[Glob] = ()) -> list[Part]:
        """Up to `count` that it has not given yet, and that match `also` too."""

    def examples(self) -> list[str]:
        """Known names of its kind."""

    def why_short(self) -> str:
        """After it gave fewer than were asked for."""
