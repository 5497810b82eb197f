"""Uploads and results, kept under random ids until the server stops."""

import secrets
import threading
from dataclasses import dataclass
from pathlib import Path

from namignizer.web.replies import NotFoundError

_MOST_KEPT = 20  # files, so that a server that runs for long does not fill the disk


@dataclass(frozen=True)
class KeptFile:
    """A file that can be opened as a path, but shows in messages by the name its user knows."""

    id: str
    path: Path
    name: str

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return self.name


class Files:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._kept: dict[str, KeptFile] = {}  # the oldest first
        self._changing = threading.Lock()

    def new(self, name: str) -> KeptFile:
        file_id = secrets.token_hex(16)
        file = KeptFile(file_id, self._folder / file_id, name[-100:])
        with self._changing:
            self._kept[file_id] = file
            if len(self._kept) > _MOST_KEPT:
                self._kept.pop(next(iter(self._kept))).path.unlink(missing_ok=True)
        return file

    def get(self, file_id: str) -> KeptFile:
        if (file := self._kept.get(file_id)) is None:
            raise NotFoundError.of("that `upload` is no longer here: give it again")
        return file
