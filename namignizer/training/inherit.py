"""Starting weights taken from a parent model whose alphabet and labels may differ."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from namignizer.model.alphabet import END, Alphabet, is_latin, to_ascii
from namignizer.model.labels import HIDDEN, LabelSet
from namignizer.model.model_file import Arrays, SavedModel
from namignizer.model.network import Network
from namignizer.model.spelling import score_held_out

_SHRINK_FACTORS = (1.0, 0.85, 0.7, 0.55)


def inherit(
    parent: SavedModel, fresh: Arrays, alphabet: Alphabet, labels: LabelSet, names: Sequence[str]
) -> Arrays:
    """The `fresh` weights of a model for `names`, with all that the parent knows copied in."""
    weights = {
        name: (parent.weights[name] if name.startswith("lstm") else array).copy()
        for name, array in fresh.items()
    }
    _copy_letters(parent, weights, alphabet, names)
    _copy_label(parent, weights, "gender", parent.labels.genders, labels.genders)
    _copy_label(parent, weights, "decade", parent.labels.decades, labels.decades)
    return _loosened(weights, alphabet, names)


def _loosened(weights: Arrays, alphabet: Alphabet, names: Sequence[str]) -> Arrays:
    """Shrink the LSTM's weights if that fits the names better.

    A parent is too sure of its own spellings. Shrunk, it keeps the broad patterns and unlearns the
    rest sooner. For names that are like the parent's own, no shrinking fits best.
    """
    sample = names[:: 1 + len(names) // 300]
    candidates = (
        weights | {name: weights[name] * factor for name in weights if name.startswith("lstm")}
        for factor in _SHRINK_FACTORS
    )
    return min(candidates, key=lambda w: score_held_out(Network(w), alphabet, sample).loss or 0)


def _copy_letters(
    parent: SavedModel, weights: Arrays, alphabet: Alphabet, names: Sequence[str]
) -> None:
    occurrences = Counter("".join(names) + alphabet.letters)  # a held-out letter counts once
    sources = np.array([END, *(_nearest(letter, parent.alphabet) for letter in alphabet.letters)])
    counts = np.array([len(names), *(occurrences[letter] for letter in alphabet.letters)])
    tokens = np.flatnonzero(sources >= 0)
    sources, counts = sources[tokens], counts[tokens]
    # Letters with one source, such as e and é, divide its probability as they do in the data.
    shares = counts / np.bincount(sources, counts)[sources]

    weights["letters.embeddings"][tokens] = parent.weights["letters.embeddings"][sources]
    weights["next_letter.kernel"][:, tokens] = parent.weights["next_letter.kernel"][:, sources]
    weights["next_letter.bias"][tokens] = parent.weights["next_letter.bias"][sources] + np.log(
        shares
    )


def _nearest(letter: str, alphabet: Alphabet) -> int:
    """The id of the letter itself, or else of its base letter, or else -1."""
    if letter in alphabet.ids:
        return alphabet.ids[letter]
    if letter in " -":
        return END  # one word ends and another starts
    return alphabet.ids.get(to_ascii(letter)[:1], -1) if is_latin(letter) else -1


def _copy_label(
    parent: SavedModel, weights: Arrays, label: str, old: Sequence[object], new: Sequence[object]
) -> None:
    sources = [old.index(value) + 1 if value in old else HIDDEN for value in new]
    for name in (f"{label}_start.embeddings", f"{label}_input.embeddings"):
        weights[name] = parent.weights[name][[HIDDEN, *sources]]
    for index, source in enumerate(sources):
        if source != HIDDEN:
            for name in (f"{label}_head.kernel", f"{label}_head.bias"):
                weights[name][..., index] = parent.weights[name][..., source - 1]
