"""Lists as writers type them: under headings, with bullets, or many names to a line."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from namignizer.data_utils.entries import is_sentence, name_and_note, names_in_a_row
from namignizer.data_utils.formats.groups import Document, Group, GroupPath, Row
from namignizer.data_utils.formats.lines import (
    ITEM,
    OF_A_GENDER,
    PLAIN,
    TITLED,
    Line,
    markdown_lines,
    plain_lines,
)
from namignizer.data_utils.formats.text import is_table_rule
from namignizer.data_utils.headers import gender_in, heads_names, is_header, is_name_header

_MARKDOWN = re.compile(r"^ *(#+ |[-*+] |\d+[.)] |\*\*|[=-]{3,}\s*$|\|)", re.MULTILINE)
_DECORATED = re.compile(r"(?:[=#~_-]{2,}|#|\[) *(\w[^\]]*?) *(?:[=#~_-]*|\])|(\w[^:]*):")
_KEY = re.compile(r"([^:,]{1,60}?)(?::| [-–—=]) +(.+)")


def outline(text: str, encoding: str, every_line: bool) -> Document | None:
    """None if it is simply one name a line."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    marks, all_lines = len(_MARKDOWN.findall(text)), list(plain_lines(text))
    has_table = any(is_table_rule(line.text) for line in all_lines)
    is_markdown = has_table or marks > (len(all_lines) / 2 if every_line else 0)
    lines = list(markdown_lines(text)) if is_markdown else all_lines
    in_rows = [len(names_in_a_row(line.text)) or line.text.endswith(",") for line in lines]
    has_rows = sum(in_rows) > len(lines) / 2
    if every_line and not is_markdown and not has_rows:
        return None
    lines = [part for line in lines for part in _parts(line, has_rows)]

    entries, left_out = _entries(lines)
    if not is_markdown and [line for _, line in entries] == all_lines:
        return None
    form = "markdown" if is_markdown else "a list"
    return Document(f"{form}, {encoding}", _groups(entries), headings=left_out)


def _entries(lines: list[Line]) -> tuple[list[tuple[GroupPath, Line]], list[Row]]:
    """Each entry under its headings. Also the lines that only looked like headings or notes."""
    shouted = [line for line in lines if line.text.isupper() and line.depth == PLAIN]
    if not (1 < len(shouted) <= len(lines) / 3 and all(line.starts_block for line in shouted)):
        shouted = []  # they are names
    numbers = {line.number for line in shouted}

    entries: list[tuple[GroupPath, Line]] = []
    above: list[Line] = []
    unmarked: list[Row] = []
    for line, after in zip(lines, [*lines[1:], None], strict=False):
        is_heading = line.depth < PLAIN
        if not is_heading and after and (line.number in numbers or _heads(line, after)):
            is_heading, line = True, _heading(line, line.text)
            unmarked.append((line.number, [line.text]))
        while above and above[-1].depth >= line.depth:
            above.pop()
        path = tuple(heading.text for heading in above)
        if is_heading:
            above.append(line)
        elif entries and entries[-1][0] == path and _is_note(line, entries[-1][1]):
            unmarked.append((line.number, [line.text]))
        else:
            entries.append((path, line))
    return entries, unmarked


def _groups(entries: list[tuple[GroupPath, Line]]) -> list[Group]:
    groups = []
    for (path, table), own in groupby(entries, lambda entry: (entry[0], entry[1].table)):
        rows = [(line.number, line.text) for _, line in own]
        if table:
            groups.append(Group(path, table.rows, table.header))
        else:  # under a heading, the first line is no header
            groups.append(Group(path, partial(_rows, rows), [] if path else None))
    return groups


def _rows(lines: list[tuple[int, str]]) -> Iterator[Row]:
    return ((number, [text]) for number, text in lines)


def _heads(line: Line, after: Line) -> bool:
    """Whether a line with no mark of a heading is one, by what follows it."""
    if line.table or is_sentence(line.text):
        return False
    if line.depth >= ITEM:
        return after.depth > line.depth and not _is_about_a_name(after.text)
    is_title = line.number == 1 and after.depth < PLAIN
    return line.starts_block and (is_title or after.depth > line.depth)


def _is_about_a_name(text: str) -> bool:
    return text[:1].islower() or is_sentence(text) or is_header(name_and_note(text)[0])


def _is_note(line: Line, last_entry: Line) -> bool:
    """Whether it is a bullet under a name."""
    return ITEM <= last_entry.depth < line.depth


def _parts(line: Line, has_rows: bool) -> Iterator[Line]:
    """A heading, or a heading and its names, or several names, or else the line as it is."""
    text = line.text
    if line.table or line.depth < PLAIN:
        yield line
        return
    key = _KEY.fullmatch(text)
    names = names_in_a_row(key[2], 1 if heads_names(key[1]) else 3) if key else []
    if key and names and (key[2][0].isupper() or not key[1][0].isupper()):
        heading = _heading(line, key[1])
        yield heading
        yield from (Line(line.number, name, max(heading.depth, PLAIN) + 1) for name in names)
    elif names := names_in_a_row(text, 1 if has_rows and "," in text else 3):
        yield from (Line(line.number, name, max(line.depth, ITEM)) for name in names)
    elif line.depth == PLAIN and len(text) < 200 and (found := _DECORATED.fullmatch(text)):
        yield _heading(line, found[1] or found[2])
    elif line.starts_block and _announces_names(text):
        yield _heading(line, text)
    else:
        yield line


def _announces_names(text: str) -> bool:
    """As Elf names does. A header, and a sentence about names, are left to be told as such."""
    is_short = len(text.split()) <= 4 and not text.endswith(".")
    return is_short and heads_names(text) and not is_name_header(text)


def _heading(line: Line, text: str) -> Line:
    if line.depth >= ITEM:
        return line._replace(text=text)
    is_gender = gender_in(text) is not None and " " not in text.lower().removesuffix(" names")
    return line._replace(text=text, depth=OF_A_GENDER if is_gender else TITLED)
