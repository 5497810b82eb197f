"""The bundled models and the user's own, by id. An id is looked up, and never made into a path."""

import tempfile
import threading
import unicodedata
from pathlib import Path
from typing import Any, NamedTuple

from namignizer.errors import ModelFileError, OptionError, quote
from namignizer.model import bundled
from namignizer.sampler import Sampler
from namignizer.streams import replacing
from namignizer.web.replies import ConflictError, NotFoundError

_SUFFIX = ".safetensors"
_LONGEST_ID = 40  # letters, so that in any script it fits in a file's name
_INSIDE_AN_ID = " _-'’\u200c\u200d"  # the last two join and part letters in Persian and Hindi


class LoadedModel(NamedTuple):
    changed: int  # when its file last changed, in nanoseconds
    sampler: Sampler
    info: dict[str, Any]


class Models:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._loaded: dict[Path, LoadedModel] = {}
        self._loading = threading.Lock()

    def described(self) -> list[dict[str, Any]]:
        """Describe each model as `info` does. One that cannot be opened has an `error` instead."""
        found = []
        for model_id, path in self._paths().items():
            try:
                loaded = self._load(path)
                facts = loaded.info | {"path": path.name, "changed": str(loaded.changed)}
            except FileNotFoundError:  # another server has just deleted it
                continue
            except ModelFileError as error:
                facts = {"error": str(error).replace(str(path), "its file")}
            found.append({"id": model_id, "bundled": model_id in bundled.IDS, **facts})
        return found

    def sampler(self, model_id: str) -> Sampler:
        return self._load(self.path_of(model_id)).sampler

    def path_of(self, model_id: str) -> Path:
        if (path := self._paths().get(model_id)) is None:
            raise NotFoundError.of("there is no `model` {}", quote(model_id))
        return path

    def delete(self, model_id: str) -> None:
        path = self.path_of(model_id)
        if model_id in bundled.IDS:
            raise OptionError.of(
                "`model` {} comes with Namignizer, and cannot be deleted", model_id
            )
        path.unlink()
        self._loaded.pop(path, None)

    def place_for(self, model_id: str, replace: bool) -> Path:
        if not _is_fit_for_a_file(model_id):
            raise OptionError.of(
                "`name` takes up to {} letters, digits, spaces, hyphens and apostrophes",
                _LONGEST_ID,
            )
        if model_id.lower() in bundled.IDS:
            raise OptionError.of("`name` {} is that of a bundled model", quote(model_id))
        path = self._folder / (model_id + _SUFFIX)
        if path.exists() and not replace:
            raise ConflictError.of("you already have a model with the `name` {}", quote(model_id))
        try:
            tempfile.TemporaryFile(dir=self._folder).close()
        except OSError as error:
            problem = f"no model can be saved in {self._folder}: {error.strerror}"
            raise ModelFileError(problem) from error
        return path

    def add(self, file: Path, model_id: str, replace: bool) -> None:
        with replacing(self.place_for(model_id, replace)) as kept:
            kept.write(file.read_bytes())

    def _paths(self) -> dict[str, Path]:
        paths = {model_id: bundled.path_of(model_id) for model_id in bundled.IDS}
        for path in sorted(filter(Path.is_file, self._folder.glob("*" + _SUFFIX))):
            paths.setdefault(path.stem, path)
        return paths

    def _load(self, path: Path) -> LoadedModel:
        with self._loading:
            changed = path.stat().st_mtime_ns
            if path not in self._loaded or self._loaded[path].changed != changed:
                sampler = Sampler(path)
                self._loaded[path] = LoadedModel(changed, sampler, sampler.info())
            return self._loaded[path]


def _is_fit_for_a_file(model_id: str) -> bool:
    """Whether an id can name a file. Marks count as letters, as Hindi's vowels are marks."""
    letters = [each for each in model_id if each not in _INSIDE_AN_ID]
    are_letters = all(unicodedata.category(each)[0] in "LMN" for each in letters)
    is_trimmed = model_id == model_id.strip()
    return bool(letters) and are_letters and is_trimmed and len(model_id) <= _LONGEST_ID
