"""Users' text, made safe to show in a terminal or to open in a spreadsheet."""

import re
from collections.abc import Sequence

EXCEL_ENCODING = "utf-8-sig"  # without its byte-order mark, Excel garbles José
# Control codes, line breaks, marks that reverse the text after them, and half characters.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u206f\ud800-\udfff]"
)
_FORMULA = re.compile(r'[\s"]*[=+\-@＝＋－＠]|[\t\r]')
# Where the separator is a semicolon or a tab, a cell starts at each, whatever the quotes say.
_FORMULA_INSIDE = re.compile(r'([;\t\n])(?=(?:"|[^\S\t\n])*[=+\-@＝＋－＠])')
_NEEDS_QUOTES = re.compile('[,;"\t\n]')
_FORMULA_IN_LINE = re.compile(r", *[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?(\d[\d.,]*|[.,]\d+)([eE][+-]?\d+)?%?")


def printable(text: str, keep: str = "") -> str:
    """With each control character, except those in `keep`, written as its escape."""
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda found: found[0] if found[0] in keep else ascii(found[0])[1:-1], text)


def json_safe(encoded: str) -> str:
    """JSON escapes only the first 32 control characters by itself."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", encoded)


def csv_lines(rows: Sequence[Sequence[str]]) -> list[str]:
    """Most rows need nothing done to them, and one look at many cells is many times faster."""
    lines = list(map(",".join, rows))
    if _is_plain(",".join(lines), sum(map(len, rows))):
        return lines
    return [
        line if _is_plain(line, len(cells)) else ",".join(map(csv_cell, cells))
        for line, cells in zip(lines, rows, strict=True)
    ]


def _is_plain(joined: str, cells: int) -> bool:
    has_no_comma_inside = joined.count(",") < cells
    is_printable = joined.isprintable() and '"' not in joined and ";" not in joined
    return has_no_comma_inside and is_printable and not _FORMULA_IN_LINE.search("," + joined)


def csv_cell(cell: str) -> str:
    """In quotes if need be, and with an apostrophe before what a spreadsheet would run."""
    if cell.isalnum():
        return cell
    cell = printable(cell, keep="\t\r\n")
    if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell.strip()):
        cell = "'" + cell
    cell = _FORMULA_INSIDE.sub(r"\1'", cell.replace("\r\n", "\n").replace("\r", "\n"))
    return '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell
