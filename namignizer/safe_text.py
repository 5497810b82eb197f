"""Users' text, made safe to show in a terminal or to open in a spreadsheet."""

import re

# Control codes, line breaks, marks that reverse the text after them, and half characters.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?(\d[\d.,]*|[.,]\d+)([eE][+-]?\d+)?%?")


def printable(text: str, keep: str = "") -> str:
    """With each control character, except those in `keep`, written as its escape."""
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda found: found[0] if found[0] in keep else ascii(found[0])[1:-1], text)


def json_safe(encoded: str) -> str:
    """JSON escapes only the first 32 control characters by itself."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", encoded)


def spreadsheet_safe(cell: str) -> str:
    """With an apostrophe before what a spreadsheet would run as a formula."""
    if cell.isalnum():
        return cell
    cell = printable(cell, keep="\t\r\n")
    return "'" + cell if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell.strip()) else cell
