"""What every kind of file is reduced to: numbered rows of text cells."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from namignizer.errors import DataError, NoRowsError, quote

Row = tuple[int, list[str]]  # the line on which it starts, and its cells


@dataclass(frozen=True)
class Grid:
    form: str  # for the summary, such as "comma-separated, utf-8"
    rows: Iterator[Row]
    header: list[str] | None = None  # where the format itself names the columns


def filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def cell_text(value: object) -> str:
    """A typed cell, from a workbook or from JSON, as text that reads back as the same value."""
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, float) and len(str(value).partition(".")[2]) == 3:
        return f"{value}0"  # 1.234 would pass for a thousand and more
    return str(value)


def choose_sheet(previews: Mapping[str, str], wanted: str | int | None, kind: str) -> str:
    """The title of the only sheet, or of the one asked for by title or by number."""
    titles = list(previews)
    if not titles:
        raise NoRowsError("it holds no names")
    if wanted is None and len(titles) == 1:
        return titles[0]
    by_title = {title.strip().casefold(): title for title in titles}
    by_number = {str(number): title for number, title in enumerate(titles, start=1)}
    if chosen := wanted is not None and (by_number | by_title).get(str(wanted).strip().casefold()):
        return chosen
    problem = f"several {kind}s" if wanted is None else f"no {kind} {quote(str(wanted))}"
    listing = "; ".join(
        f"{number} {quote(title)} ({previews[title]})" for number, title in by_number.items()
    )
    raise DataError(f"it has {problem}. Choose one with `sheet`: {listing}")
