"""Counts. How they are written is decided for a whole column at once."""

import math
import re
import unicodedata
from collections.abc import Sequence

from namignizer.data_utils.formats.groups import Exact

_SUPPRESSED = re.compile(r"[<≤]=?\s*\d+|\.+|…|-+|[–—*:xs]|\[[a-z]\]", re.IGNORECASE)
_NOT_FINITE = re.compile(r"[+-]?(nan|inf|infinity|∞)", re.IGNORECASE)
_LONGEST_NUMBER = 40


def _number_pattern(thousands: str, point: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}([{thousands} '’]\d{{2,3}})*[{thousands} '’]\d{{3}}"
    return re.compile(rf"[+-]?(({grouped}|\d+)([{point}]\d*)?|[{point}]\d+)([eE][+-]?\d+)?")


_NUMBER_BY_POINT = {".": _number_pattern(",", "."), ",": _number_pattern(".", ",")}


def parse_number(cell: str, point: str) -> float | None:
    cell = unicodedata.normalize("NFKC", cell[:_LONGEST_NUMBER]).replace("−", "-").strip(" %")
    if _NOT_FINITE.fullmatch(cell):
        return math.inf
    if not _NUMBER_BY_POINT[point].fullmatch(cell):
        return None
    return float(re.sub(rf"[^\deE+\-{point}]", "", cell).replace(point, "."))


def is_number(cell: str) -> bool:
    """Also true of a rank such as `4=`. Not true of Nan, who is a person."""
    cell = cell.strip("=)# ")
    has_digit = any(map(str.isdigit, cell[:_LONGEST_NUMBER]))
    return has_digit and any(parse_number(cell, point) is not None for point in ".,")


def is_suppressed(cell: str) -> bool:
    """A count too small to publish, such as `<5` or `..`."""
    return bool(_SUPPRESSED.fullmatch(cell.strip()))


def parse_numbers(cells: Sequence[str]) -> list[float | None]:
    """Use the decimal mark that reads the most cells. Counts are whole, so 1.234 alone is 1234."""

    def merit(numbers: list[float | None]) -> tuple[int, int]:
        read = [number for number in numbers if number is not None]
        return len(read), sum(number.is_integer() and number >= 1000 for number in read)

    def read_with(point: str) -> list[float | None]:
        return [parse_number(cell, "." if isinstance(cell, Exact) else point) for cell in cells]

    return max(map(read_with, ".,"), key=merit)
