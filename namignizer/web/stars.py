"""The starred names, kept beside the user's models so that any browser and any port finds them."""

import json
import threading
from pathlib import Path

from namignizer.errors import DataError, OptionError
from namignizer.model.model_file import partial_path

MAX_STARS = 10_000


class Stars:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "starred.json"
        self._changing = threading.Lock()

    def names(self) -> list[str]:
        try:
            names = json.loads(self._path.read_bytes()) if self._path.exists() else []
        except ValueError:
            names = None
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise DataError(f"{self._path} is damaged: mend it or delete it")
        return names

    def set(self, name: str, is_starred: bool) -> list[str]:
        with self._changing:
            names = [each for each in self.names() if each != name] + ([name] if is_starred else [])
            if len(names) > MAX_STARS:
                raise OptionError(f"up to {MAX_STARS:,} names can be starred")
            partial_path(self._path).write_text(json.dumps(names, indent=0))
            partial_path(self._path).replace(self._path)
        return names
