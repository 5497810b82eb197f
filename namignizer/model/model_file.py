"""The model file: one safetensors file, written atomically and checked when read.

A checkpoint is the same file with more arrays. docs/model-file.md describes both.
"""

import json
import os
import stat
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from namignizer.errors import ModelFileError
from namignizer.model import format_1
from namignizer.model.contents import Header, assemble, contents_of, entry
from namignizer.model.saved_model import FORMAT_VERSION, Arrays, SavedModel

_HEADER_KEY = "namignizer"  # one key: safetensors orders several at random, changing the bytes


def save(model: SavedModel, path: Path) -> None:
    """Replace `path` in one step: whatever happens, it holds the old file or the whole new one."""
    if path.is_dir():
        raise ModelFileError(f"cannot write {path}: it is a folder")
    header, arrays = contents_of(model)
    arrays = {name: np.asarray(array, order="C") for name, array in arrays.items()}
    header["checksum"] = checksum(header, arrays)
    content = safetensors.numpy.save(arrays, {_HEADER_KEY: _as_json(header)})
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
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise ModelFileError(f"cannot open the model {path}: it is not a file")
        path.open("rb").close()  # safetensors calls any file that it cannot open missing
        with safetensors.safe_open(path, "numpy") as file:
            header = _read_header(file.metadata() or {}, path)
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        if header["format_version"] == 1:
            header, arrays = format_1.upgrade(header, arrays)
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
        cause = str(error)[:200].replace("`", "")  # a setting in a file is not the user's option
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
