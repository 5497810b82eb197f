"""Who has been replaced by whom, and the file that keeps this from one run to the next."""

import csv
import io
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from namignizer.alphabet import normalise
from namignizer.errors import DataError, NamignizerError
from namignizer.streams import EXCEL_ENCODING, replacing

HEADER = ["given", "surname", "new_given", "new_surname", "family"]
_BETWEEN_PARTS = " + "

normalised = lru_cache(200_000)(normalise)  # A table has the same few names again and again.


class Name(NamedTuple):
    given_names: tuple[str, ...]
    surnames: tuple[str, ...]

    @property
    def key(self) -> "Name":
        """Letter case makes no other person."""
        return Name(tuple(map(normalised, self.given_names)), tuple(map(normalised, self.surnames)))


class Family(NamedTuple):
    """What a new surname was made from, so that Kowalski and Kowalska stay kin."""

    origin: str
    surname: str  # a man's, normalised and in Latin letters


class Replacement(NamedTuple):
    old: Name
    new: Name
    families: tuple[Family, ...]  # one for each surname


def read_mapping(path: Path) -> list[Replacement]:
    """A file that is not there yet holds nobody."""
    try:
        text = path.read_text(EXCEL_ENCODING) if path.exists() else ""
        rows = [row for row in csv.reader(io.StringIO(text)) if any(row)]
    except (OSError, UnicodeError, csv.Error) as error:
        raise DataError(f"{path}: the mapping cannot be read ({error})") from error
    if rows and rows[0] != HEADER:
        raise DataError(f"{path}: it is no mapping, whose first line is {','.join(HEADER)}")
    found = []
    for number, row in enumerate(rows[1:], 2):
        cells = [tuple(filter(None, cell.split(_BETWEEN_PARTS))) for cell in row]
        sizes = list(map(len, cells))
        if len(row) != len(HEADER) or sizes[:2] != sizes[2:4] or sizes[1] != sizes[4]:
            raise DataError(f"{path}: row {number} of the mapping is damaged")
        families = tuple(Family(*each.partition(":")[::2]) for each in cells[4])
        found.append(Replacement(Name(*cells[:2]), Name(*cells[2:4]), families))
    return found


def write_mapping(path: Path, replacements: Sequence[Replacement]) -> None:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(HEADER)
    for old, new, families in replacements:
        writer.writerow(map(_BETWEEN_PARTS.join, [*old, *new, map(":".join, families)]))
    try:
        with replacing(path, is_private=True) as file:
            file.write(text.getvalue().encode(EXCEL_ENCODING))
    except OSError as error:
        raise NamignizerError(f"cannot write {path}: {error.strerror}") from error
