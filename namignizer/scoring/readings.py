"""What a word reads as: its labels by its records if it has any, and else by the network."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from namignizer.model.facts import of_main_kind, records_of
from namignizer.model.labels.kind import GIVEN, Kind
from namignizer.model.labels.label import Label
from namignizer.model.labels.records import Labels
from namignizer.model.network import Network
from namignizer.model.saved_model import SavedModel
from namignizer.model.spelling import Spelled, spell

GUESSES = 3
_SURELY_NOT_GIVEN = 0.03  # the network's chance that an unknown word is a given name

Reading = dict[str, Any]  # fields of a `Score`


class Reader:
    def __init__(self, model: SavedModel, network: Network, *, by_records: bool) -> None:
        self._model = model
        self._network = network
        self._by_records = by_records
        # Traits are read more surely within a style, and the default one is a fair guess.
        style = model.labels.styles_in(model.default_ids)
        rows = model.labels.embedding_rows(style)
        self._trait_reader = Network(model.weights, rows) if any(style) else network

    def read(self, words: Sequence[str], spelled: Spelled, explain: bool) -> list[Reading]:
        records = of_main_kind(records_of(self._model, words if self._by_records else []))
        is_known = np.bincount(records.name_index, minlength=len(words)) > 0
        is_given = self._are_given_names(records, is_known, spelled)
        readings: list[Reading] = [{"labels": {}} if explain else {} for _ in words]
        trait_vectors = self._trait_vectors(records, is_known, is_given, spelled)
        for column, label in enumerate(self._model.labels):
            if len(label.values) < 2 or (label.is_style and not explain):
                continue
            totals = records.totals(column, len(words))
            has_facts = (totals.sum(axis=1) > 0) & (not label.is_style)
            shares = totals[has_facts] / totals[has_facts].sum(axis=1, keepdims=True)
            _note(readings, has_facts, label, label.recorded_fields(shares), shares)

            guessed = ~has_facts & _may_guess(label, is_known, is_given)
            vectors = spelled.last_outputs if label.is_style else trait_vectors
            chances = self._network.label_probabilities(label.name, vectors[guessed])
            _note(readings, guessed, label, label.score_fields(chances), chances)
        return readings

    def _are_given_names(
        self, records: Labels, is_known: np.ndarray, spelled: Spelled
    ) -> np.ndarray:
        """In a model without given names as a kind, every name counts as one."""
        column = self._model.labels.column_of_sort(Kind)
        if column is None or GIVEN not in (kind := self._model.labels.labels[column]).values:
            return np.ones(len(is_known), bool)
        given = kind.values.index(GIVEN)
        recorded = records.totals(column, len(is_known))[:, given] > 0
        chances = self._network.label_probabilities(kind.name, spelled.last_outputs)[:, given]
        return np.where(is_known, recorded, chances > _SURELY_NOT_GIVEN)

    def _trait_vectors(
        self, records: Labels, is_known: np.ndarray, is_given: np.ndarray, spelled: Spelled
    ) -> np.ndarray:
        """A second pass of the network, over only those words that need a guess."""
        vectors = spelled.last_outputs.copy()
        needed = np.zeros(len(vectors), bool)
        for column, label in enumerate(self._model.labels):
            if label.values and not label.is_style:
                lacks_facts = ~records.totals(column, len(vectors)).any(axis=1)
                needed |= lacks_facts & _may_guess(label, is_known, is_given)
        if needed.any() and self._trait_reader is not self._network:
            vectors[needed] = spell(self._trait_reader, spelled.targets[needed]).last_outputs
        return vectors


def _may_guess(label: Label, is_known: np.ndarray, is_given: np.ndarray) -> np.ndarray:
    """A surname or a place has no decade, and no gender unless its records or its ending say so."""
    if label.is_style:
        return np.ones(len(is_known), bool)
    return ~is_known | is_given if label.is_of_a_person else ~is_known & is_given


def _note(
    readings: list[Reading],
    which: np.ndarray,
    label: Label,
    fields: dict[str, list[Any]],
    chances: np.ndarray,
) -> None:
    for row, place in enumerate(np.flatnonzero(which).tolist()):
        reading = readings[place]
        for name, values in fields.items():
            reading[name] = values[row]
        if "labels" in reading:
            reading["labels"][label.name] = _likeliest(label.values, chances[row])


def _likeliest(values: Sequence[str], chances: np.ndarray) -> list[dict[str, Any]]:
    best = np.argsort(-chances, kind="stable")[:GUESSES]
    return [{"value": values[i], "probability": round(float(chances[i]), 6)} for i in best]
