"""Distinct names with their counts and labels, and the choice of which to hold out."""

import hashlib
from collections.abc import Set
from dataclasses import dataclass, field

import numpy as np

from namignizer.errors import counted
from namignizer.model.labels import LabelSet
from namignizer.model.records import Labels

FEWEST_TO_HOLD_OUT_FROM = 20  # a shorter list can spare too few names to measure anything
ENOUGH_NAMES = 40  # from fewer, a model mostly gives near copies
_MOST_SEEN = 1 / 3  # if a parent knows more of a list, the names that it lacks are untypical


@dataclass(frozen=True)
class NameData:
    """What `read_names` found."""

    names: list[str]  # normalised, distinct and sorted
    counts: np.ndarray  # [names]
    labels: Labels | None = None
    notes: tuple[str, ...] = ()  # how each file was read, and which rows were skipped
    written: dict[str, str] = field(default_factory=dict)  # such as {"mckay": "McKay"}

    def __repr__(self) -> str:
        return f"<NameData: {counted(len(self.names), 'name')}; {self.label_set}>"

    @property
    def label_set(self) -> LabelSet:
        """The labels and their values, as `NamignizerModel` takes them."""
        return self.labels.values if self.labels else LabelSet()

    @property
    def records(self) -> Labels:
        """The rows of labels. Data with no labels gets a blank row for each name."""
        if self.labels:
            return self.labels
        ids = np.tile(self.label_set.all_hidden, (len(self.names), 1))
        return Labels(self.label_set, np.arange(len(self.names)), ids, self.counts)

    def select(self, keep: np.ndarray) -> "NameData":
        """The names at which the mask `keep` is true."""
        names = [self.names[index] for index in np.flatnonzero(keep)]
        return NameData(names, self.counts[keep], self.labels and self.labels.select(keep))

    def fingerprint(self) -> str:
        """A hash of the data. Checkpoints hold it, so for the same data it must never change."""
        labels = self.label_set
        digest = hashlib.sha256(repr((self.names, labels.genders)).encode())
        digest.update(repr(labels.decades).encode())
        for label in labels.labels[2:]:
            digest.update(repr((label.name, label.values)).encode())
        arrays = [self.counts]
        if self.labels:
            arrays += [self.labels.name_index, self.labels.ids, self.labels.counts]
        for array in arrays:
            digest.update(array.astype("<f8").tobytes())
        return digest.hexdigest()


def choose_held_out(
    data: NameData,
    seed: int,
    seen_before: Set[str] = frozenset(),
    held_before: Set[str] = frozenset(),
) -> np.ndarray:
    """A mask of the spellings to hold out: rare ones, and none of `seen_before` if that is fair.

    Those of `held_before`, which a parent held out, come first, so that the two can be compared.
    """
    total = len(data.names)
    if total < FEWEST_TO_HOLD_OUT_FROM:
        return np.zeros(total, bool)
    # A twentieth of a large list, and up to a fifth of a small one, whose figures are noisy.
    wanted = max(min(total // 20, 10_000), min(total // 5, 1_000))

    shuffled = np.random.default_rng(seed).permutation(total)
    rare = shuffled[~_is_frequent(data.counts)[shuffled]]
    seen = np.array([data.names[index] in seen_before for index in rare])
    unseen = rare[~seen]
    unseen = unseen[np.argsort([data.names[i] not in held_before for i in unseen], kind="stable")]
    # Half of the unseen names stay in training, since they have the most to teach.
    unseen = unseen[: (len(unseen) + 1) // 2]
    # The parent drew its held-out names by lot, so they are typical however many others it saw.
    held_again = sum(data.names[index] in held_before for index in unseen)
    are_typical = seen.mean() <= _MOST_SEEN or held_again >= len(unseen[:wanted]) / 2
    chosen = (unseen if are_typical and len(unseen) >= min(wanted / 2, 30) else rare)[:wanted]
    return np.isin(np.arange(total), chosen)


def _is_frequent(counts: np.ndarray) -> np.ndarray:
    """A mask of the names in the top tenth, or in the top half with over 1% of the count."""
    median, top_tenth = np.quantile(counts, [0.5, 0.9], method="lower")
    return counts > min(top_tenth, max(median, counts.sum() / 100))
