"""The parent's style that fits a list best. Training starts there, so it has less to unlearn."""

from collections.abc import Sequence

import numpy as np

from namignizer.model.labels import HIDDEN, LabelIds
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network, forward
from namignizer.model.typed_names import read_typed

_NAMES_TRIED = 200
_STYLES_TRIED = 12


def best_style(parent: SavedModel, names: Sequence[str]) -> LabelIds:
    """The one under which the names are likeliest. That may be no style at all."""
    labels, sample = parent.labels, names[:: 1 + len(names) // _NAMES_TRIED]
    spellings = {"".join(read_typed(name, parent.alphabet).parts) for name in sample} - {""}
    if not spellings or not parent.records:
        return labels.all_hidden
    targets = parent.alphabet.encode(sorted(spellings))

    def log_prob(ids: LabelIds) -> float:
        return forward(Network(parent.weights, labels.embedding_rows(ids)), targets).log_probs.sum()

    # Trying a style takes a pass over the names, so the heads make a short list in one pass.
    unlabelled = Network(parent.weights)
    vectors = forward(unlabelled, targets).last_outputs
    styles = parent.records.styles()
    votes = np.ones(len(styles))
    for column, label in enumerate(labels):
        if label.is_style:
            shares = unlabelled.label_probabilities(label.name, vectors).mean(axis=0)
            votes *= [0 if ids[column] == HIDDEN else shares[ids[column] - 1] for ids in styles]
    short_list = [styles[index] for index in np.argsort(-votes)[:_STYLES_TRIED]]
    return max([labels.all_hidden, *short_list], key=log_prob)
