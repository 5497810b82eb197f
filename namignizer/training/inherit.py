"""Starting from a parent model, whose alphabet and labels may differ from the new model's.

Training starts in the parent's style that fits the list best, so that it has less to unlearn.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from namignizer.alphabet import END, Alphabet, is_latin, to_ascii
from namignizer.lexicon.lexicon import lexicon_of
from namignizer.model.labels import COMBINATION, HIDDEN, LabelIds, LabelSet, Values
from namignizer.model.model_file import Arrays, SavedModel
from namignizer.model.network import Network, forward, label_embedding, score_held_out
from namignizer.model.typed_names import read_typed

_NAMES_TRIED = 200  # a sample, so that a long list starts as soon as a short one
_STYLES_TRIED = 12  # each takes a pass over that sample
_SHRINK_FACTORS = (1.0, 0.85, 0.7, 0.55)


def best_style(parent: SavedModel, names: Sequence[str]) -> LabelIds:
    """The parent's style under which the names are likeliest. That may be no style at all."""
    labels, sample = parent.labels, names[:: 1 + len(names) // _NAMES_TRIED]
    spellings = {"".join(read_typed(name, parent.alphabet).parts) for name in sample} - {""}
    styles = list(filter(parent.has_learned, lexicon_of(parent).entries.styles()))
    if not spellings or not styles:
        return labels.all_hidden
    targets = parent.alphabet.encode(sorted(spellings))

    # Trying a style takes a pass over the names, so the heads make a short list in one pass.
    unlabelled = Network(parent.weights)
    vectors = forward(unlabelled, targets).last_outputs
    votes = np.ones(len(styles))
    for label in labels:
        if label.is_style:
            shares = unlabelled.label_probabilities(label.name, vectors).mean(axis=0)
            share_of = dict(zip(label.values, shares, strict=True))
            votes *= [share_of.get(style.get(label.name, ""), 0) for style in styles]
    tried: list[Values] = [{}, *(styles[index] for index in np.argsort(-votes)[:_STYLES_TRIED])]
    best = max(tried, key=lambda style: forward(Network.of(parent, style), targets).log_probs.sum())
    return labels.ids_of(best)


def inherit(
    parent: SavedModel,
    fresh: Arrays,
    alphabet: Alphabet,
    labels: LabelSet,
    names: Sequence[str],
    style: LabelIds | None = None,
) -> Arrays:
    """The `fresh` weights of a model for `names`, with all that the parent knows copied in.

    Given no label, the model then starts as the parent is when given `style`.
    """
    parent = replace(parent, weights=_widened(parent.weights, fresh))
    weights = {
        name: (parent.weights[name] if _is_lstm(name) else array).copy()
        for name, array in fresh.items()
    }
    _copy_letters(parent, weights, alphabet, names)
    _copy_labels(parent, weights, labels, style or parent.labels.all_hidden)
    return _shrunk_to_fit(weights, alphabet, names)


def _widened(weights: Arrays, fresh: Arrays) -> Arrays:
    """Pad the embeddings with zeros to the fresh ones' width, which changes no output."""
    size = weights["letters.embeddings"].shape[1]
    more = fresh["letters.embeddings"].shape[1] - size
    embeddings = ["letters.embeddings", *(n for n in weights if n.endswith("_input.embeddings"))]
    widened = {name: np.pad(weights[name], [(0, 0), (0, more)]) for name in embeddings}
    widened["lstm0.kernel"] = np.vstack([weights["lstm0.kernel"], fresh["lstm0.kernel"][size:]])
    return weights | widened


def _is_lstm(weight: str) -> bool:
    return bool(re.fullmatch(r"lstm\d\.(kernel|recurrent_kernel|bias)", weight))


def _shrunk_to_fit(weights: Arrays, alphabet: Alphabet, names: Sequence[str]) -> Arrays:
    """Shrink the LSTM's weights if that fits the names better.

    A parent is too sure of its own spellings. Shrunk, it keeps the broad patterns and unlearns the
    rest sooner. For names that are like the parent's own, no shrinking fits best.
    """
    sample = names[:: 1 + len(names) // 300]
    candidates = (
        weights | {name: weights[name] * factor for name in weights if _is_lstm(name)}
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
    biases = parent.weights["next_letter.bias"][sources]
    weights["next_letter.bias"][tokens] = biases + np.log(shares)


def _nearest(letter: str, alphabet: Alphabet) -> int:
    """The id of the letter itself, or else of its base letter, or else -1."""
    if letter in alphabet.ids:
        return alphabet.ids[letter]
    if letter in " -":
        return END  # one word ends and another starts
    return alphabet.ids.get(to_ascii(letter)[:1], -1) if is_latin(letter) else -1


def _copy_labels(parent: SavedModel, weights: Arrays, labels: LabelSet, style: LabelIds) -> None:
    """Copy the label rows that the parent has too. A new value starts as "none", plus noise."""
    old, new = _row_titles(parent.labels), _row_titles(labels)
    for use in ("start", "input"):
        for table, titles in new.items():
            rows = weights[f"{table}_{use}.embeddings"]
            rows[HIDDEN] = 0
            if table in old:
                old_rows = parent.weights[f"{table}_{use}.embeddings"]
                rows += old_rows[HIDDEN]
                for title in titles.keys() & old[table].keys():
                    rows[titles[title]] = old_rows[old[table][title]]
        # What the parent's other labels added goes into the first label, which every name has.
        wanted = label_embedding(parent.weights, use, parent.labels.embedding_rows(style))
        lost = wanted - label_embedding(weights, use, {})
        weights[f"{labels.labels[0].name}_{use}.embeddings"] += lost

    for table in (new.keys() & old.keys()) - {COMBINATION}:
        for title in new[table].keys() & old[table].keys():
            for name in (f"{table}_head.kernel", f"{table}_head.bias"):
                source = parent.weights[name][..., old[table][title] - 1]
                weights[name][..., new[table][title] - 1] = source


def _row_titles(labels: LabelSet) -> dict[str, dict[str, int]]:
    """For each table of embeddings, its rows by what they stand for."""
    titles = {label.name: label.values for label in labels}
    if labels.combinations:
        combined = (sorted(labels.values_of(ids).items()) for ids in labels.combinations)
        titles[COMBINATION] = tuple(map(str, combined))
    return {table: {title: row for row, title in enumerate(titles[table], 1)} for table in titles}
