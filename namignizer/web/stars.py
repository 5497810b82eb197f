"""The starred names, kept beside the user's models so that any browser and any port finds them."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock

from namignizer.errors import DataError, OptionError
from namignizer.streams import replacing

MAX_STARS = 10_000  # the whole file is written again for each change


@dataclass(frozen=True)
class Star:
    name: str
    origin: str | None = None
    gender: str | None = None
    parts: dict[str, str] | None = None


class Stars:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "starred.json"

    def all(self) -> list[Star]:
        """Read the stars, oldest first. An earlier release saved each as its name alone."""
        try:
            saved = json.loads(self._path.read_bytes()) if self._path.exists() else []
            stars = [Star(each) if isinstance(each, str) else Star(**each) for each in saved]
            if isinstance(saved, list) and all(isinstance(star.name, str) for star in stars):
                return stars
        except (TypeError, ValueError):
            pass
        raise DataError(f"{self._path} is damaged: mend it or delete it")

    def names(self) -> list[str]:
        return [star.name for star in self.all()]

    def set(self, star: Star, is_starred: bool) -> None:
        with FileLock(self._path.with_name(".starred.lock")):  # another server may share the folder
            stars = [each for each in self.all() if each.name != star.name]
            stars += [star] if is_starred else []
            if len(stars) > MAX_STARS:
                raise OptionError(f"up to {MAX_STARS:,} names can be starred")
            with replacing(self._path) as file:
                file.write(json.dumps(list(map(asdict, stars)), indent=0).encode())

    def as_table(self) -> list[list[str]]:
        """A header and a row for each, with a column for each part of a whole name."""
        stars = self.all()
        slots = list(dict.fromkeys(slot for star in stars for slot in star.parts or {}))
        rows = [["name", "origin", "gender", *slots]]
        for star in stars:
            parts = [(star.parts or {}).get(slot, "") for slot in slots]
            rows.append([star.name, star.origin or "", star.gender or "", *parts])
        return rows
