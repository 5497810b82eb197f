"""Tune a network that has learned real names, on the inventions that readers kept."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from train_world_model import COLUMNS, NAMES

from namignizer.cultures import culture
from namignizer.data_utils import read_names
from namignizer.lexicon.lexicon import bundled_lexicon
from namignizer.model.labels import GIVEN, HIDDEN, Values
from namignizer.model.model_file import Arrays, SavedModel
from namignizer.model.network import Network, forward
from namignizer.model.records import Labels, distinct_rows
from namignizer.training import NamignizerModel, run_epoch
from namignizer.training.weighing import weigh
from taste.lessons import Group

# In each style, real names keep the network broad, for rare letters and for long requests.
REAL_SHARE = 0.08
# A request always has a style, but may lack a trait. So each is left out of this share of draws.
LEFT_OUT = {"gender": 0.35, "decade": 0.75}
# It is to remember its lessons, so nothing is dropped out.
SETTINGS = {"dropout": 0.0, "weight_dropout": 0.0, "weight_decay": 0.02}
SETTINGS |= {"learning_rate": 0.005, "batch_size": 512}
REPORTS = 10


class Rows(NamedTuple):
    """What training draws from: one name and one row of labels each."""

    names: list[str]
    ids: np.ndarray  # [rows, labels]
    weights: np.ndarray  # [rows]


def tuned_weights(start: SavedModel, taught: dict[Group, list[str]], epochs: int) -> Arrays:
    """It goes on from the model's tuned network, if it has one. An epoch draws each name once."""
    weights_before = start.tuned_weights or start.weights
    settings = replace(start.settings, **SETTINGS)
    lessons = lesson_rows(start, taught)
    names, labels = with_traits_left_out(start, [lessons, real_rows(start, lessons)])
    weights = np.bincount(labels.name_index, labels.counts)

    model = NamignizerModel(start.alphabet, settings, start.labels, hides_labels=False)
    model.set_arrays(weights_before)
    steps = epochs * len(set(lessons.names)) // settings.batch_size // REPORTS
    progress = (step / (steps * REPORTS) for step in itertools.count(0.5))
    rng = np.random.default_rng(settings.seed)
    for report in range(1, REPORTS + 1):
        perplexity = run_epoch(
            model, names, weights, steps, labels=labels, rng=rng, progress=progress.__next__
        )
        print(f"{report / REPORTS:4.0%}  perplexity {perplexity:.3f}", flush=True)
    return model.get_arrays()


def lesson_rows(start: SavedModel, taught: dict[Group, list[str]]) -> Rows:
    """All the names weigh the same, so that none of them comes for every seed."""
    rows = [
        (name, start.labels.ids_of(values), 1 / len(own))
        for group, names in taught.items()
        for name, own in zip(names, _labels_of(start, group, names), strict=True)
        for values in own
    ]
    names, ids, weights = zip(*rows, strict=True)
    return Rows(list(names), np.array(ids), np.array(weights))


def _labels_of(start: SavedModel, group: Group, names: list[str]) -> Iterator[list[Values]]:
    """Each name gets the traits that real names of its group have, which a request may use."""
    entries = bundled_lexicon().entries.where(**group.labels)
    if group.kind == GIVEN and (decades := entries.values("decade")):
        for decade in _decades_read_in(start, group, names, decades):
            yield [group.labels | {"decade": decade}]
    elif group.kind != GIVEN and (genders := entries.values("gender")):
        for name in names:
            own = [gender for gender in genders if culture(group.origin).suits(name, gender)]
            yield [group.labels | {"gender": gender} for gender in own]
    else:
        yield from [[group.labels]] * len(names)


def _decades_read_in(
    start: SavedModel, group: Group, names: list[str], decades: list[str]
) -> list[str]:
    """For each name one decade, drawn by how much the name reads as of that decade."""
    network, rng = Network.of(start, group.style), np.random.default_rng(0)
    outputs = forward(network, start.alphabet.encode(names)).last_outputs
    columns = [start.labels["decade"].values.index(decade) for decade in decades]
    chances = network.label_probabilities("decade", outputs)[:, columns].astype(float)
    return [rng.choice(decades, p=row / row.sum()) for row in chances]


def real_rows(start: SavedModel, lessons: Rows) -> Rows:
    """They weigh as in the first training, but come to `REAL_SHARE` of each style."""
    real = read_names(NAMES, **COLUMNS)
    _, labels = weigh(real, start.settings.count_power, {})
    assert labels is not None and labels.values == start.labels
    is_style = [label.is_style for label in start.labels]
    _, styles = distinct_rows(np.vstack([labels.ids, lessons.ids])[:, is_style].T)
    own_styles, lessons_styles = np.split(styles, [len(labels.ids)])
    wanted = np.bincount(lessons_styles, lessons.weights, styles.max() + 1)
    wanted *= REAL_SHARE / (1 - REAL_SHARE)
    weights = labels.counts * (wanted / np.bincount(own_styles, labels.counts))[own_styles]
    return Rows([real.names[at] for at in labels.name_index], labels.ids, weights)


def with_traits_left_out(start: SavedModel, parts: list[Rows]) -> tuple[list[str], Labels]:
    """Each row is split in two for each trait: with that trait, and without it."""
    names, name_index = np.unique(
        np.array([name for part in parts for name in part.names], object), return_inverse=True
    )
    ids = np.vstack([part.ids for part in parts])
    weights = np.concatenate([part.weights for part in parts])
    for trait, share in LEFT_OUT.items():
        without = ids.copy()
        without[:, start.labels.column_of(trait)] = HIDDEN
        name_index, ids = np.tile(name_index, 2), np.vstack([ids, without])
        weights = np.concatenate([(1 - share) * weights, share * weights])
    first, row_of = distinct_rows([name_index, *ids.T])
    labels = Labels(start.labels, name_index[first], ids[first], np.bincount(row_of, weights))
    is_drawn = np.bincount(labels.name_index, labels.counts) > 0
    return names[is_drawn].tolist(), labels.select(is_drawn)
