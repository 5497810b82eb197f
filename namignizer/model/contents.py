"""A model as the header and the arrays of its file, and back. What does not fit is a ValueError."""

from dataclasses import asdict
from typing import Any

import numpy as np

from namignizer.model.alphabet import MAX_NAME_LENGTH, Alphabet
from namignizer.model.capitals import Capitals
from namignizer.model.known_names import KnownNames
from namignizer.model.labels.label_set import LabelSet
from namignizer.model.labels.records import Labels
from namignizer.model.saved_model import (
    FORMAT_VERSION,
    Arrays,
    HeldOut,
    SavedModel,
    under_prefix,
    weight_shapes,
    with_prefix,
)
from namignizer.model.settings import Settings

Header = dict[str, Any]
_CAPITAL_RULES = ("prefixes", "small_words", "small_openings")


def contents_of(model: SavedModel) -> tuple[Header, Arrays]:
    header = {
        "format_version": FORMAT_VERSION,
        "alphabet": model.alphabet.letters,
        "labels": [{"name": label.name, "values": label.values} for label in model.labels],
        "combinations": model.labels.combinations,
        "default_labels": model.default_labels,
        "longest_name": model.known_names.longest,
        "settings": asdict(model.settings),
        "held_out_is_optimistic": model.held_out.optimistic,
        "ancestors": model.ancestors,
        "starting_style": model.starting_style,
        "capitals": {rule: getattr(model.capitals, rule) for rule in _CAPITAL_RULES},
        "dots_its_i": model.capitals.dots_its_i,
        "run": model.run,
    }
    arrays = {
        **with_prefix("weights/", model.weights),
        **with_prefix("run/", model.run_arrays),
        "known_names": np.frombuffer(model.known_names.lines, np.uint8),
        "unaccented_names": np.frombuffer(model.known_names.unaccented.lines, np.uint8),
        "written_names": np.frombuffer(model.capitals.exceptions, np.uint8),
        "held_out/names": np.frombuffer("\n".join(model.held_out.names).encode(), np.uint8),
        "held_out/letter_log_probs": model.held_out.letter_log_probs,
    }
    if model.records:
        arrays["records/per_name"] = _compact(np.bincount(model.records.name_index))
        arrays["records/label_ids"] = _compact(model.records.ids)
        arrays["records/counts"] = _compact(model.records.counts)
    return header, arrays


def assemble(header: Header, arrays: Arrays) -> SavedModel:
    labels = _label_set(header)
    known_names = KnownNames(
        arrays["known_names"].tobytes(),
        entry(header, "longest_name", int),
        arrays["unaccented_names"].tobytes() if "unaccented_names" in arrays else None,
    )
    model = SavedModel(
        weights=under_prefix("weights/", arrays),
        alphabet=Alphabet(entry(header, "alphabet", str)),
        labels=labels,
        settings=_settings(entry(header, "settings", dict)),
        known_names=known_names,
        records=_records(under_prefix("records/", arrays), labels, len(known_names)),
        held_out=HeldOut(
            arrays["held_out/names"].tobytes().decode().splitlines(),
            arrays["held_out/letter_log_probs"],
            entry(header, "held_out_is_optimistic", bool),
        ),
        ancestors=tuple(entries(header, "ancestors", str)),
        default_labels=labels.values_of(
            labels.ids_of(entry(header, "default_labels", dict).items())
        ),
        capitals=_capitals(header, arrays),
        starting_style={key: str(value) for key, value in header.get("starting_style", {}).items()},
        run=None if header["run"] is None else entry(header, "run", dict),
        run_arrays=under_prefix("run/", arrays),
        format_version=header["format_version"],
    )
    _check_arrays(model)
    return model


def entry(header: Header, key: str, kind: type) -> Any:
    if type(header[key]) is not kind:
        raise ValueError(f"its {key} should be of the type {kind.__name__}")
    return header[key]


def entries(header: Header, key: str, kind: type) -> list[Any]:
    if any(type(item) is not kind for item in entry(header, key, list)):
        raise ValueError(f"its {key} should each be of the type {kind.__name__}")
    return header[key]


def _compact(numbers: np.ndarray) -> np.ndarray:
    """Whole numbers in the smallest type that holds them."""
    if numbers.max() < 2**32 and (numbers % 1 == 0).all():
        return numbers.astype(np.min_scalar_type(int(numbers.max())))
    return numbers


def _label_set(header: Header) -> LabelSet:
    described = entries(header, "labels", dict)
    values = {entry(label, "name", str): entries(label, "values", str) for label in described}
    labels = LabelSet.of(values, map(tuple, entries(header, "combinations", list)))
    for label in labels:
        if not label.is_style and any(label.meaning(value) != value for value in label.values):
            raise ValueError(f"its values of {label.name} are not all valid")
    return labels


def _capitals(header: Header, arrays: Arrays) -> Capitals:
    if "capitals" not in header:
        return Capitals()
    rules = {rule: tuple(entries(header["capitals"], rule, str)) for rule in _CAPITAL_RULES}
    exceptions, dots_its_i = arrays["written_names"].tobytes(), header.get("dots_its_i") is True
    return Capitals(**rules, exceptions=exceptions, dots_its_i=dots_its_i)


def _settings(values: Header) -> Settings:
    if missing := [name for name in values if values[name] is None and name != "time_limit"]:
        raise KeyError(missing[0])
    return Settings(**values)


def _records(arrays: Arrays, labels: LabelSet, names: int) -> Labels | None:
    if not arrays:
        return None
    per_name, ids, counts = arrays["per_name"], arrays["label_ids"], arrays["counts"]
    rows = per_name.sum()
    if (per_name.shape, ids.shape, counts.shape) != ((names,), (rows, len(labels)), (rows,)):
        raise ValueError("its records are not those of its known names")
    return Labels(labels, np.repeat(np.arange(names, dtype=np.int32), per_name), ids, counts)


def _check_arrays(model: SavedModel) -> None:
    held_out = model.held_out
    shapes = weight_shapes(model.alphabet, model.labels, model.settings)
    shapes["held-out scores"] = (sum(len(name) + 1 for name in held_out.names),)
    arrays = model.weights | {"held-out scores": held_out.letter_log_probs}
    if unexpected := arrays.keys() - shapes.keys():
        raise ValueError(f"its settings have no place for {min(unexpected)!r}")
    for name, shape in shapes.items():
        if arrays[name].shape != shape:
            raise ValueError(f"{name} has the shape {arrays[name].shape}, not {shape}")
        if arrays[name].dtype != np.float32 or not np.isfinite(arrays[name]).all():
            raise ValueError(f"{name} does not hold finite float32 numbers")
    if not 0 < model.known_names.longest <= MAX_NAME_LENGTH:
        raise ValueError("its known names are missing or too long")
