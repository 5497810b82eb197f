"""A trained model, and its file: one safetensors file, written atomically and checked when read.

A checkpoint is the same file with more arrays. docs/model-file.md describes both.
"""

import json
import stat
import zlib
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from namignizer.alphabet import MAX_NAME_LENGTH, Alphabet
from namignizer.errors import ModelFileError
from namignizer.model.capitals import Capitals
from namignizer.model.known_names import KnownNames
from namignizer.model.labels import LabelSet, Values, label_named
from namignizer.model.records import Labels, compact
from namignizer.model.settings import Settings
from namignizer.streams import replacing

FORMAT_VERSION = 2

Arrays = dict[str, np.ndarray]

_HEADER_KEY = "namignizer"  # one key: safetensors orders several at random, changing the bytes

Header = dict[str, Any]
_CAPITAL_RULES = ("prefixes", "small_words", "small_openings")

# Format 1 had one bundled model, and called it this. A file called us was not that model.
_FORMAT_1_ANCESTORS = {"the bundled model": "us", "us": "./us", "world": "./world"}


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
    records: Labels | None  # of the known names; None where the bundled lexicon has them
    held_out: HeldOut
    ancestors: tuple[str, ...] = ()  # what it was fine-tuned from, nearest first: ids or files
    default_labels: dict[str, str] = field(default_factory=dict)  # used where none is asked for
    capitals: Capitals = field(default_factory=Capitals)
    starting_style: dict[str, str] = field(default_factory=dict)  # the style it was tuned from
    # A second network, which has learned what readers keep. It invents, and never scores.
    tuned_weights: Arrays = field(default_factory=dict)
    run: dict[str, Any] | None = None  # checkpoints only: how far the run has come
    run_arrays: Arrays = field(default_factory=dict)
    format_version: int = FORMAT_VERSION  # of the file that it was read from

    @property
    def uses_bundled_lexicon(self) -> bool:
        return self.records is None

    def has_learned(self, values: Values) -> bool:
        """The bundled lexicon may have styles that a copy of an earlier `world` never saw."""
        if not self.uses_bundled_lexicon:
            return True
        styles = {name: value for name, value in values.items() if label_named(name).is_style}
        return self.labels.ids_of(styles) in self.labels.combinations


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


def with_prefix(prefix: str, arrays: dict[str, Any]) -> dict[str, Any]:
    return {prefix + name: array for name, array in arrays.items()}


def under_prefix(prefix: str, arrays: Arrays) -> Arrays:
    return {name[len(prefix) :]: arrays[name] for name in arrays if name.startswith(prefix)}


def save(model: SavedModel, path: Path) -> None:
    if path.is_dir():
        raise ModelFileError(f"cannot write {path}: it is a folder")
    header, arrays = contents_of(model)
    arrays = {name: np.asarray(array, order="C") for name, array in arrays.items()}
    header["checksum"] = checksum(header, arrays)
    content = safetensors.numpy.save(arrays, {_HEADER_KEY: _as_json(header)})
    try:
        with replacing(path) as file:
            file.write(content)
    except OSError as error:
        raise ModelFileError(f"cannot write {path}: {error.strerror}") from error


def load(path: Path) -> SavedModel:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise ModelFileError(f"cannot open the model {path}: it is not a file")
        path.open("rb").close()  # safetensors calls any file that it cannot open missing
        with safetensors.safe_open(path, "numpy") as file:
            header = _read_header(file.metadata() or {}, path)
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        if header["format_version"] == 1:
            header, arrays = _from_format_1(header, arrays)
        elif header["checksum"] != checksum(header, arrays):
            raise ValueError("its contents do not match its checksum")
        return assemble(header, arrays)
    except FileNotFoundError as error:
        raise ModelFileError(f"cannot open the model {path}: there is no such file") from error
    except OSError as error:
        raise ModelFileError(f"cannot open the model {path}: {error.strerror or error}") from error
    except safetensors.SafetensorError as error:
        raise ModelFileError(f"{path} is not a model file, or is truncated ({error})") from error
    except KeyError as error:
        raise ModelFileError(f"{path} is damaged: it lacks {error}") from error
    except (AttributeError, OverflowError, RecursionError, TypeError, ValueError) as error:
        cause = str(error)[:200].replace("`", "")  # a setting in a file is no option
        raise ModelFileError(f"{path} is damaged: {cause}") from error


def checksum(header: Header, arrays: Arrays) -> int:
    """The CRC-32 of the rest of the header, and of each array with its name, type and shape."""
    rest = {key: value for key, value in header.items() if key != "checksum"}
    crc = zlib.crc32(_as_json(rest).encode())
    for name, array in sorted(arrays.items()):
        crc = zlib.crc32(_as_json([name, array.dtype.name, array.shape]).encode(), crc)
        crc = zlib.crc32(array.data, crc)
    return crc


def _as_json(value: Any) -> str:
    return json.dumps(value, sort_keys=True, default=np.generic.item)


def _read_header(metadata: dict[str, str], path: Path) -> Header:
    if _HEADER_KEY not in metadata:
        raise ModelFileError(f"{path} is a safetensors file, but not a Namignizer model")
    header = json.loads(metadata[_HEADER_KEY])
    version = entry(header, "format_version", int)
    if version > FORMAT_VERSION:
        raise ModelFileError(
            f"{path} has the newer format {version}, and this release reads up to "
            f"format {FORMAT_VERSION}: upgrade Namignizer"
        )
    if version < 1:
        raise ValueError(f"there is no format {version}")
    return header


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
        **with_prefix("tuned/", model.tuned_weights),
        **with_prefix("run/", model.run_arrays),
        "known_names": np.frombuffer(model.known_names.lines, np.uint8),
        "unaccented_names": np.frombuffer(model.known_names.unaccented.lines, np.uint8),
        "written_names": np.frombuffer(model.capitals.exceptions, np.uint8),
        "held_out/names": np.frombuffer("\n".join(model.held_out.names).encode(), np.uint8),
        "held_out/letter_log_probs": model.held_out.letter_log_probs,
    }
    if model.records is None:
        header["lexicon"] = "world"
    else:
        arrays["records/per_name"] = compact(np.bincount(model.records.name_index))
        arrays["records/label_ids"] = compact(model.records.ids)
        arrays["records/counts"] = compact(model.records.counts)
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
        records=None if header.get("lexicon") == "world" else _records(arrays, labels, known_names),
        held_out=HeldOut(
            arrays["held_out/names"].tobytes().decode().splitlines(),
            arrays["held_out/letter_log_probs"],
            entry(header, "held_out_is_optimistic", bool),
        ),
        ancestors=tuple(entries(header, "ancestors", str)),
        default_labels=labels.values_meant(entry(header, "default_labels", dict).items()),
        capitals=_capitals(header, arrays),
        starting_style={key: str(value) for key, value in header.get("starting_style", {}).items()},
        tuned_weights=under_prefix("tuned/", arrays),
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


def _records(arrays: Arrays, labels: LabelSet, names: KnownNames) -> Labels:
    if not (saved := under_prefix("records/", arrays)):  # Each name counts once, with no labels.
        no_labels = np.tile(labels.all_hidden, (len(names), 1))
        return Labels(labels, np.arange(len(names)), no_labels, np.ones(len(names)))
    per_name, ids, counts = saved["per_name"], saved["label_ids"], saved["counts"]
    rows = per_name.sum()
    if (per_name.shape, ids.shape, counts.shape) != ((len(names),), (rows, len(labels)), (rows,)):
        raise ValueError("its records are not those of its known names")
    return Labels(labels, np.repeat(np.arange(len(names), dtype=np.int32), per_name), ids, counts)


def _check_arrays(model: SavedModel) -> None:
    held_out = model.held_out
    shapes = weight_shapes(model.alphabet, model.labels, model.settings)
    shapes["held-out scores"] = (sum(len(name) + 1 for name in held_out.names),)
    arrays = model.weights | {"held-out scores": held_out.letter_log_probs}
    if tuned := model.tuned_weights:  # It may be wider or narrower.
        settings = replace(model.settings, hidden_size=len(tuned["next_letter.kernel"]))
        shapes |= with_prefix("tuned/", weight_shapes(model.alphabet, model.labels, settings))
        arrays |= with_prefix("tuned/", tuned)
    if unexpected := arrays.keys() - shapes.keys():
        raise ValueError(f"its settings have no place for {min(unexpected)!r}")
    for name, shape in shapes.items():
        if arrays[name].shape != shape:
            raise ValueError(f"{name} has the shape {arrays[name].shape}, not {shape}")
        if arrays[name].dtype != np.float32 or not np.isfinite(arrays[name]).all():
            raise ValueError(f"{name} does not hold finite float32 numbers")
    if not 0 < model.known_names.longest <= MAX_NAME_LENGTH:
        raise ValueError("its known names are missing or too long")


def _from_format_1(header: Header, arrays: Arrays) -> tuple[Header, Arrays]:
    """Upgrade a file of format 1, which had only two labels, no records and no checksum."""
    labels = entry(header, "labels", dict)
    names = sorted(arrays["known_names"].tobytes().decode().splitlines())
    held_out = arrays["held_out/names"].tobytes().decode().splitlines()
    # With no checksum, damage to the names can only show against the other entries.
    if Alphabet.of(names).letters != header["alphabet"] or not set(held_out) <= set(names):
        raise ValueError("its alphabet or its held-out names are not those of its known names")
    known = KnownNames.of(names)
    changes = {
        "labels": [
            {"name": "gender", "values": labels["genders"]},
            {"name": "decade", "values": [f"{year}s" for year in entries(labels, "decades", int)]},
        ],
        "combinations": [],
        "default_labels": {},
        "longest_name": known.longest,
        "ancestors": [
            _FORMAT_1_ANCESTORS.get(title, title) for title in entries(header, "ancestors", str)
        ],
    }
    return header | changes, arrays | {"known_names": np.frombuffer(known.lines, np.uint8)}
