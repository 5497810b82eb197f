"""Fit the critic to the marks: first the measures, and then the runs to what those leave."""

import json
from typing import NamedTuple

import numpy as np
import safetensors.numpy
from scipy import optimize, sparse, special

from namignizer.generating import critic
from namignizer.model.model_file import SavedModel
from taste.lessons import (
    COINED,
    TUNED,
    UNTUNED,
    Group,
    Lesson,
    Lessons,
    comparison_for,
    is_an_invention,
)

RUN_PENALTY = 20.0  # Of 5, 10, 20 and 40, none did better on marks that were left out of the fit.
# This much of a mark is added to each side, since a second reader keeps nine in ten of the names
# that a first one kept.
DOUBT = 0.125
UNIT = 0.025  # of log-odds, so that a weight or a verdict fits in a byte


class Marked(NamedTuple):
    """One group's names from one source, with a row for each."""

    group: Group
    source: str
    names: list[str]
    measures: dict[str, np.ndarray]
    readers: np.ndarray
    kept: np.ndarray


def by_source(model: SavedModel, group: Group, lessons: dict[str, Lesson]) -> list[Marked]:
    comparison, parts = comparison_for(model, group), []
    for source in sorted({lesson.source for lesson in lessons.values()}):
        own = {name: lesson for name, lesson in lessons.items() if lesson.source == source}
        names, measures = list(own), {}
        if source != COINED:
            log_probs = np.array([lesson.log_prob for lesson in own.values()])
            measures = comparison.quick_measures(names, log_probs) | comparison.slow_measures(names)
        columns = {measure: np.array(values, float) for measure, values in measures.items()}
        readers = np.array([lesson.readers for lesson in own.values()])
        kept = np.array([own[name].kept * is_an_invention(name, group) for name in names])
        parts.append(Marked(group, source, names, columns, readers, kept))
    return parts


def regression(
    inputs: sparse.sparray, parts: list[Marked], start: np.ndarray, penalty: float
) -> np.ndarray:
    """Logistic: the weights that best explain the marks, added to the log-odds in `start`."""
    readers = np.concatenate([part.readers for part in parts])
    kept = np.concatenate([part.kept for part in parts])

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = start + inputs @ weights
        loss = readers @ np.logaddexp(0, log_odds) - kept @ log_odds
        gradient = (readers * special.expit(log_odds) - kept) @ inputs
        return loss + penalty * weights @ weights / 2, gradient + penalty * weights

    zeros, limits = np.zeros(inputs.shape[1]), {"ftol": 1e-6, "maxcor": 5}
    return optimize.minimize(
        loss_and_gradient, zeros, jac=True, method="L-BFGS-B", options=limits
    ).x


def weights_of_measures(parts: list[Marked], before: dict[str, float]) -> dict[str, float]:
    """Names are only ever ranked within a group, so here each group has a constant of its own.

    A weight on which these marks are silent stays as it was `before`.
    """
    names = [name for name in parts[0].measures if name != "constant"]
    tables = [np.column_stack([part.measures[name] for name in names]) for part in parts]
    centred = np.vstack([table - table.mean(axis=0) for table in tables])
    spreads = np.maximum(centred.std(axis=0), 0.01)
    constants = sparse.block_diag([np.ones((len(table), 1)) for table in tables])
    inputs = sparse.csr_array(sparse.hstack([centred / spreads, constants]))
    slopes = np.array([before.get(name, 0.0) for name in names])
    changes, own = np.split(regression(inputs, parts, centred @ slopes, 0.1), [len(names)])
    slopes += changes / spreads
    constant = np.mean(own - [table.mean(axis=0) @ slopes for table in tables])
    return dict(zip(["constant", *names], np.round([constant, *slopes], 4).tolist(), strict=True))


def log_odds_before_runs(part: Marked, of_measures: dict[str, dict[str, float]]) -> np.ndarray:
    """Only the tuned network's draws may show how good a group is, as only those will be judged."""
    log_odds = np.zeros(len(part.names))
    for measure, values in part.measures.items():
        log_odds += of_measures[part.source][measure] * values
    if part.source == TUNED:
        return log_odds
    own_level = special.logit((part.kept.sum() + 1) / (part.readers.sum() + 2))
    return log_odds - np.median(log_odds) + own_level


def runs_of(part: Marked) -> sparse.sparray:
    """[names, places in the table]"""
    owners, places = np.hstack(list(critic.hashed_runs(part.names, part.group.words)))
    shape = (len(part.names), 2**critic.TABLE_BITS)
    return sparse.csr_array((np.ones(len(owners), np.float32), (owners, places)), shape)


def weights_of_runs(parts: list[Marked], of_measures: dict[str, dict[str, float]]) -> np.ndarray:
    start = np.concatenate([log_odds_before_runs(part, of_measures) for part in parts])
    return regression(sparse.vstack(list(map(runs_of, parts)), "csr"), parts, start, RUN_PENALTY)


def fit_and_save(model: SavedModel, lessons: Lessons) -> None:
    parts = [part for group, own in lessons.items() for part in by_source(model, group, own)]
    if_untuned = weights_of_measures([part for part in parts if part.source == UNTUNED], {})
    if_tuned = weights_of_measures([part for part in parts if part.source == TUNED], if_untuned)
    of_measures = {UNTUNED: if_untuned, TUNED: if_tuned}
    marked = np.concatenate([critic.fingerprints(part.names, part.group.words) for part in parts])
    odds = np.concatenate([(p.kept + DOUBT) / (p.readers - p.kept + DOUBT) for p in parts])
    order = np.argsort(marked, kind="stable")
    arrays = {
        "of_runs": _in_units(weights_of_runs(parts, of_measures)),
        "marked": marked[order],
        "verdicts": _in_units(np.log(odds[order])),
    }
    header = {
        "of_measures": of_measures[UNTUNED],
        "of_measures_if_tuned": of_measures[TUNED],
        "groups": [group.words for group in lessons],
        "unit": UNIT,
    }
    critic.WEIGHTS_FILE.write_bytes(safetensors.numpy.save(arrays, {"critic": json.dumps(header)}))
    print(json.dumps(of_measures, indent=2))


def _in_units(log_odds: np.ndarray) -> np.ndarray:
    return np.clip(np.round(log_odds / UNIT), -127, 127).astype(np.int8)
