"""A trained model as plain data: all that its file holds."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from namignizer.model.alphabet import Alphabet
from namignizer.model.capitals import Capitals
from namignizer.model.known_names import KnownNames
from namignizer.model.labels.kind import Kind
from namignizer.model.labels.label_set import LabelIds, LabelSet
from namignizer.model.labels.records import Labels
from namignizer.model.settings import Settings

FORMAT_VERSION = 2

Arrays = dict[str, np.ndarray]


@dataclass(frozen=True)
class HeldOut:
    """Real names that the model had not trained on when they were scored."""

    names: list[str]
    # Each name's letters and its END, name after name. Scoring calibrates itself on these.
    letter_log_probs: np.ndarray
    optimistic: bool  # a model that this one started from had seen some of them

    @property
    def loss(self) -> float | None:
        return -float(self.letter_log_probs.mean(dtype=np.float64)) if self.names else None


@dataclass(frozen=True)
class SavedModel:
    weights: Arrays
    alphabet: Alphabet
    labels: LabelSet
    settings: Settings
    known_names: KnownNames
    records: Labels | None  # of the known names; format 1 did not keep them
    held_out: HeldOut
    ancestors: tuple[str, ...] = ()  # what it was fine-tuned from, nearest first: ids or files
    default_labels: dict[str, str] = field(default_factory=dict)  # for those not asked for
    capitals: Capitals = field(default_factory=Capitals)
    starting_style: dict[str, str] = field(default_factory=dict)  # an ancestor's, that fitted best
    run: dict[str, Any] | None = None  # checkpoints only: how far the run has come
    run_arrays: Arrays = field(default_factory=dict)
    format_version: int = FORMAT_VERSION  # of the file that it was read from

    @property
    def default_ids(self) -> LabelIds:
        return self.labels.ids_of(self.default_labels.items())

    @cached_property
    def knows_kinds(self) -> bool:
        """Whether it has learned given names, surnames and so on apart, and not whole names."""
        return any(isinstance(label, Kind) for label in self.labels)


def weight_shapes(
    alphabet: Alphabet, labels: LabelSet, settings: Settings
) -> dict[str, tuple[int, ...]]:
    """The name and shape of every weight. TensorFlow writes them, and NumPy reads them."""
    hidden, state = settings.hidden_size, 2 * settings.layers * settings.hidden_size
    shapes: dict[str, tuple[int, ...]] = {
        "letters.embeddings": (len(alphabet), settings.embedding_size),
        "next_letter.kernel": (hidden, len(alphabet)),
        "next_letter.bias": (len(alphabet),),
    }
    for layer in range(settings.layers):
        shapes[f"lstm{layer}.kernel"] = (hidden if layer else settings.embedding_size, 4 * hidden)
        shapes[f"lstm{layer}.recurrent_kernel"] = (hidden, 4 * hidden)
        shapes[f"lstm{layer}.bias"] = (4 * hidden,)
    for table, rows in labels.embedding_sizes().items():
        shapes[f"{table}_start.embeddings"] = (rows, state)
        shapes[f"{table}_input.embeddings"] = (rows, settings.embedding_size)
    for label in labels:
        if label.values:
            shapes[f"{label.name}_head.kernel"] = (hidden, len(label.values))
            shapes[f"{label.name}_head.bias"] = (len(label.values),)
    return shapes


def with_prefix(prefix: str, arrays: Arrays) -> Arrays:
    return {prefix + name: array for name, array in arrays.items()}


def under_prefix(prefix: str, arrays: Arrays) -> Arrays:
    return {name[len(prefix) :]: arrays[name] for name in arrays if name.startswith(prefix)}
