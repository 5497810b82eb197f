"""The parent's style that fits a list best. Training starts there, so it has less to unlearn."""

from collections.abc import Sequence

import numpy as np

from namignizer.lexicon.lexicon import lexicon_of
from namignizer.model.labels import LabelIds, Values
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network, forward
from namignizer.model.typed_names import read_typed

_NAMES_TRIED = 200
_STYLES_TRIED = 12


def best_style(parent: SavedModel, names: Sequence[str]) -> LabelIds:
    """The one under which the names are likeliest. That may be no style at all."""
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
