"""The model file: one safetensors file, written atomically and checked when read.

A checkpoint is the same file with more arrays. docs/model-file.md describes both.
"""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from namignizer.errors import ModelFileError
from namignizer.model.alphabet import MAX_NAME_LENGTH, Alphabet
from namignizer.model.labels.label_set import LabelSet
from namignizer.model.settings import Settings

FORMAT_VERSION = 1
BUNDLED_MODEL = Path(__file__).parent / "bundled" / "us.safetensors"
_HEADER_KEY = "namignizer"  # one key: safetensors orders several at random, changing the bytes

Arrays = dict[str, np.ndarray]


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
    known_names: list[str]
    held_out: HeldOut
    ancestors: tuple[str, ...] = ()  # the models that it was fine-tuned from, nearest first
    run: dict[str, Any] | None = None  # checkpoints only: how far the run has come
    run_arrays: Arrays = field(default_factory=dict)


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


def save(model: SavedModel, path: Path) -> None:
    """Replace `path` in one step: whatever happens, it holds the old file or the whole new one."""
    header = {
        "format_version": FORMAT_VERSION,
        "alphabet": model.alphabet.letters,
        "labels": {"genders": model.labels.genders, "decades": model.labels.decades},
        "settings": asdict(model.settings),
        "held_out_is_optimistic": model.held_out.optimistic,
        "ancestors": model.ancestors,
        "run": model.run,
    }
    arrays = {
        **with_prefix("weights/", model.weights),
        **with_prefix("run/", model.run_arrays),
        "known_names": _pack(model.known_names),
        "held_out/names": _pack(model.held_out.names),
        "held_out/letter_log_probs": model.held_out.letter_log_probs,
    }
    content = safetensors.numpy.save(
        {name: np.asarray(array, order="C") for name, array in arrays.items()},
        {_HEADER_KEY: json.dumps(header, default=np.generic.item)},
    )
    partial = partial_path(path)
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise ModelFileError(f"cannot write {path}: {error.strerror}") from error


def partial_path(path: Path) -> Path:
    return path.with_name(path.name + ".partial")


def load(path: Path) -> SavedModel:
    if not path.is_file():
        cause = "it is not a file" if path.exists() else "there is no such file"
        raise ModelFileError(f"cannot open the model {path}: {cause}")
    try:
        with safetensors.safe_open(path, "numpy") as file:
            header = _checked_header(file.metadata() or {}, path)
            model = _assemble(header, {name: file.get_tensor(name) for name in file.keys()})  # noqa: SIM118
        _check_consistent(model)
    except OSError as error:
        raise ModelFileError(f"cannot open the model {path}: {error}") from error
    except safetensors.SafetensorError as error:
        raise ModelFileError(f"{path} is not a model file, or is truncated ({error})") from error
    except KeyError as error:
        raise ModelFileError(f"{path} is damaged: it lacks {error}") from error
    except (TypeError, ValueError) as error:
        raise ModelFileError(f"{path} is damaged: {error}") from error
    return model


def with_prefix(prefix: str, arrays: Arrays) -> Arrays:
    return {prefix + name: array for name, array in arrays.items()}


def under_prefix(prefix: str, arrays: Arrays) -> Arrays:
    return {name[len(prefix) :]: arrays[name] for name in arrays if name.startswith(prefix)}


def _checked_header(metadata: dict[str, str], path: Path) -> dict[str, Any]:
    if _HEADER_KEY not in metadata:
        raise ModelFileError(f"{path} is a safetensors file, but not a Namignizer model")
    header = json.loads(metadata[_HEADER_KEY])
    if header["format_version"] > FORMAT_VERSION:
        raise ModelFileError(
            f"{path} has the newer format {header['format_version']}, and this release reads "
            f"format {FORMAT_VERSION}: upgrade Namignizer"
        )
    if header["format_version"] != FORMAT_VERSION:
        raise ValueError(f"there is no format {header['format_version']}")
    return header


def _assemble(header: dict[str, Any], arrays: Arrays) -> SavedModel:
    labels = header["labels"]
    return SavedModel(
        weights=under_prefix("weights/", arrays),
        alphabet=Alphabet("".join(header["alphabet"])),
        labels=LabelSet.of(
            {"gender": labels["genders"], "decade": [f"{int(d)}s" for d in labels["decades"]]}
        ),
        settings=Settings(**header["settings"]),
        known_names=_unpack(arrays["known_names"]),
        held_out=HeldOut(
            _unpack(arrays["held_out/names"]),
            arrays["held_out/letter_log_probs"],
            bool(header["held_out_is_optimistic"]),
        ),
        ancestors=tuple(map(str, header["ancestors"])),
        run=header["run"],
        run_arrays=under_prefix("run/", arrays),
    )


def _check_consistent(model: SavedModel) -> None:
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
    if not model.known_names or max(map(len, model.known_names)) > MAX_NAME_LENGTH:
        raise ValueError("its known names are missing or too long")
    if Alphabet.of(model.known_names + held_out.names) != model.alphabet:
        raise ValueError("its alphabet is not that of its known names")


def _pack(names: Iterable[str]) -> np.ndarray:
    return np.frombuffer("\n".join(names).encode(), np.uint8)


def _unpack(array: np.ndarray) -> list[str]:
    return array.tobytes().decode().splitlines()
