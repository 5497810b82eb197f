"""Markdown, and lists as writers type them: under headings, with bullets, or many to a line."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, islice, pairwise

from namignizer.errors import DataError
from namignizer.lexicon.english import english_words
from namignizer.readers import cells
from namignizer.readers.cells import heads_names, is_sentence, name_and_note, names_in_a_row
from namignizer.readers.groups import Document, Group, GroupPath

MAX_EMPHASIS = 100  # asterisks before a word; real emphasis has three at most
# These are depths of lines. Markdown's headings have 1 to 6, and inner bullets more than ITEM.
TITLED, OF_A_GENDER, PLAIN, ITEM = 7, 8, 9, 10
TABLE_RULE = re.compile(r"^ *\|?( *:?-+:? *\|)+[ :-]*$", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\A---\n(\w+:.*\n([ -] .*\n)*)+---$", re.MULTILINE)
_MARK = re.compile(r" *(#+ |[-*+] |\d+[.)] |\*\*|[=-]{3,}\s*$|\|)")
_RULE = re.compile(r"[-=*_ ]{3,}|```\w*")
_INLINE = re.compile(r"\[([^\[\]]*)\]\([^()]*\)|(?<!\w)([*_`]{1,3})(?=\w)([^*_`]+)\2")
_BOLD_LEAD = re.compile(r"\*\*([^*]+?):?\*\*(?:[ :–—-]+([^*].*)?)?")
_DECORATED = re.compile(r"(?:[=#~_-]{2,}|#|\[) *(\w[^\]]*?) *(?:[=#~_-]*|\])|(\w[^:]*):")
_KEY = re.compile(r"([^:,]{1,60}?)(?::| [-–—=]) +(.+)")
_BARE_LINE = r"(?:\w[^\n:,;，、|*`\[]*\n)"
_BARE_RUN = re.compile(rf"^({_BARE_LINE}{{3}}){_BARE_LINE}{{1,1000}}(?={_BARE_LINE})", re.MULTILINE)
_PIECE_LETTERS = 100_000  # a long list is checked in pieces, to stop at the first that fails
_PIECE = re.compile(rf"(?s:.{{1,{_PIECE_LETTERS}}}).{{0,1000}}")  # it runs on to the end of a line


@dataclass(eq=False)
class Line:
    number: int
    text: str
    depth: int
    starts_block: bool = False
    cells: list[str] | None = None  # only for a row of a table
    is_header: bool = False  # whether it heads that table
    under: list["Line"] = field(default_factory=list)


def outline(
    text: str, encoding: str, is_markdown: bool, every_line: bool, is_whole: bool = True
) -> Document | None:
    """The outline, or None for a plain list, which with `every_line` may have a few odd lines."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    if re.search(rf"\*{{{MAX_EMPHASIS + 1}}}\w", text) and not every_line:
        raise DataError(f"a word has more than the limit of {MAX_EMPHASIS} asterisks before it")
    written = cells.filled(text.split("\n"))
    marks = sum(bool(_MARK.match(line)) for line in written)
    is_markdown |= bool(TABLE_RULE.search(text)) or marks > every_line * len(written) / 2
    has_rows = sum(line.endswith(",") or bool(names_in_a_row(line)) for line in written)
    if every_line and not is_markdown and has_rows <= len(written) / 2:
        return None
    document = Document(f"{'markdown' if is_markdown else 'a list'}, {encoding}")
    # Where most keys have a row of names after them, one with only two is a group as well.
    values = [key[2] for line in written if (key := _KEY.fullmatch(line.strip()))]
    has_keyed_rows = sum(bool(names_in_a_row(each, 3)) for each in values) >= len(values) / 2
    # Where they are ordinary words, they are the meanings of the keys, and those are the names.
    words = [word for each in values[:200] for word in cells.words_of(each[:80])]
    are_meanings = len(values) > 2 and sum(x in english_words() for x in words) > 0.4 * len(words)
    after_a_key = math.inf if are_meanings else 1 if has_keyed_rows else 3
    # A few lines of two hold two names each. A roster has "Smith, Ann" on most.
    pairs_are_names = (
        is_whole and not every_line and sum("," in x for x in written) <= len(written) / 2
    )
    in_a_line = 1 if has_rows > len(written) / 2 or pairs_are_names or len(written) == 1 else 3
    lines = [part for line in _lines(text) for part in _parts(line, in_a_line, after_a_key)]
    root = _nested(_with_headings(lines, document))
    if not is_markdown and len(root.under) == len(written) == len(lines):
        return None
    document.groups.extend(_groups(root, (), document))
    return document


def long_list(text: str, plain: Document, is_markdown: bool, every_line: bool) -> Document | None:
    """Return the list `plain` under any title, or None if an outline would read it otherwise.

    An outline of it all would be slow, so runs of bare lines are cut short, as they hide nothing.
    """

    def name_in(line: str) -> str:
        return line.strip() if every_line else name_and_note(line)[0]

    if every_line and not outline(text[:_PIECE_LETTERS], "", is_markdown, every_line):
        return plain  # junk further down is there to be scored
    text = _BARE_RUN.sub(r"\1", text.replace("\r\n", "\n").replace("\r", "\n"))
    for piece in _PIECE.finditer(text):
        if not (found := outline(piece[0], "", is_markdown, every_line, is_whole=False)):
            continue
        rows = [row for group in found.groups for row in group.rows()]
        lines = piece[0].split("\n")
        if rows and found.groups[0].path and not piece.start():
            title, above = found.groups[0], rows[0][0] - 1
            plain = replace(plain, groups=[_below_title(title, plain.groups[0], above)])
            plain.headings.extend(found.headings)
            del lines[:above]
        if [name_in("|".join(row)) for _, row in rows] != list(map(name_in, cells.filled(lines))):
            return None
    return plain


def _below_title(title: Group, whole: Group, lines_above: int) -> Group:
    return replace(title, rows=lambda: islice(whole.rows(), lines_above, None))


def _lines(text: str) -> Iterator[Line]:
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    rows, is_in_table = ["", *text.expandtabs(4).split("\n"), ""], False
    for number in range(1, len(rows) - 1):
        before, source, after = (row.strip() for row in rows[number - 1 : number + 2])
        plain = _plain(source.lstrip("> "))
        line = Line(number, plain, PLAIN, not before or bool(_MARK.match(before)))
        is_in_table = "|" in source and (is_in_table or bool(TABLE_RULE.match(after)))
        if not source or _RULE.fullmatch(source) or TABLE_RULE.match(source):
            continue
        if is_in_table:
            row = [cell.strip() for cell in plain.removeprefix("|").removesuffix("|").split("|")]
            yield replace(line, depth=ITEM, cells=row, is_header=bool(TABLE_RULE.match(after)))
        elif hashes := re.match(r"(#{1,6}) +(.*?)[ #]*$", plain):
            yield replace(line, text=hashes[2], depth=len(hashes[1]))
        elif bullet := cells.BULLET.match(plain):
            indent = len(rows[number]) - len(rows[number].lstrip())
            lead = _BOLD_LEAD.fullmatch(source[bullet.end() :])
            text = _plain(f"{lead[1]}: {lead[2]}") if lead and lead[2] else plain[bullet.end() :]
            yield replace(line, text=text, depth=ITEM + indent // 2)
        elif not before and re.fullmatch("={3,}|-{3,}", after):
            yield replace(line, depth=1 + after.startswith("-"))
        elif lead := _BOLD_LEAD.fullmatch(source):
            yield _as_heading(line, lead[1])
            yield from [Line(number, _plain(lead[2]), PLAIN)] if lead[2] else ()
        elif (source.endswith(",") or before.endswith(",")) and ":" not in source:  # it is wrapped
            yield from (Line(number, name, ITEM) for name in names_in_a_row(plain, 1) or [plain])
        else:
            yield line


def _plain(text: str) -> str:
    return _INLINE.sub(lambda found: found[1] or found[3] or "", text)


def _parts(line: Line, in_a_line: int, after_a_key: float) -> list[Line]:
    """Split a line into its heading and its names, if it has at least so many of those."""
    text = line.text
    if line.cells or line.depth < PLAIN:
        return [line]
    key = _KEY.fullmatch(text)
    names = names_in_a_row(key[2], 1 if heads_names(key[1]) else after_a_key) if key else []
    if key and names and (key[2][0].isupper() or not key[1][0].isupper()):
        under = [Line(line.number, name, max(line.depth, PLAIN) + 1) for name in names]
        return [_as_heading(line, key[1]), *under]
    if names := names_in_a_row(text, in_a_line if "," in text else 3):
        depth = max(line.depth, ITEM) if len(names) > 2 else line.depth  # A pair has no heading.
        return [Line(line.number, name, depth) for name in names]
    if line.depth == PLAIN and len(text) < 200 and (found := _DECORATED.fullmatch(text)):
        return [_as_heading(line, found[1] or found[2])]
    announces = heads_names(text) and len(text.split()) <= 4 and not text.endswith(".")
    is_heading = line.starts_block and announces and not cells.is_name_header(text)
    return [_as_heading(line, text) if is_heading else line]


def _as_heading(line: Line, text: str) -> Line:
    is_gender = cells.gender_in(text) and " " not in text.lower().removesuffix(" names")
    depth = line.depth if line.depth >= ITEM else OF_A_GENDER if is_gender else TITLED
    return replace(line, text=text, depth=depth)


def _with_headings(lines: list[Line], document: Document) -> Iterator[Line]:
    """A line with no mark of a heading may be one by its capitals, or by what follows it."""
    capitals = [line.starts_block for line in lines if line.text.isupper() and line.depth == PLAIN]
    capitals_mark_headings = 1 < len(capitals) <= len(lines) / 3 and all(capitals)
    for line, after in zip(lines, lines[1:] + lines[-1:], strict=True):
        stands_out = after.depth > PLAIN or (capitals_mark_headings and line.text.isupper())
        stands_out |= line.number == 1 and after.depth < PLAIN
        if line.depth == PLAIN and line.starts_block and stands_out and not is_sentence(line.text):
            document.headings.append((line.number, [line.text]))
            line = _as_heading(line, line.text)
        yield line


def _nested(lines: Iterator[Line]) -> Line:
    above = [Line(0, "", 0)]
    for line in lines:
        while above[-1].depth >= line.depth or above[-1].depth == PLAIN or len(above) > 50:
            above.pop()
        above[-1].under.append(line)
        above.append(line)
    return above[0]


def _groups(parent: Line, path: GroupPath, document: Document) -> Iterator[Group]:
    headings = [line for line in parent.under if line.depth < PLAIN]
    if len({line.text for line in headings}) > 2 and _are_entries(headings):
        notes = [line for line in _all_under(parent) if line.depth != headings[0].depth]
        document.headings.extend((line.number, [line.text]) for line in notes)
        yield Group.of(path, [(line.number, [line.text]) for line in headings], [])
        return
    are_all_lists = all(len(line.under) > 1 for line in parent.under if line.depth >= ITEM)

    def kind_of(line: Line) -> str:
        """Bullets under a bullet are its names if they are many, and otherwise its notes."""
        names = [each for each in line.under if not _is_about_a_name(each.text)]
        has_names = len(names) > 2 or any(each.under for each in names)
        has_names |= bool(names) and (are_all_lists or heads_names(line.text))
        return "heading" if line.depth < PLAIN or has_names else "table" if line.cells else "name"

    for kind, run in groupby(parent.under, kind_of):
        lines = list(run)
        for line in lines if kind == "heading" else ():
            yield from _groups(line, (*path, line.text), document)
        if kind == "name":  # under a heading, the first line is no header
            prose = [
                x
                for x in lines
                if x.depth == PLAIN and path and is_sentence(name_and_note(x.text)[0])
            ]
            document.headings.extend((line.number, [line.text]) for line in prose)
            set_aside = set(prose)
            lines = [line for line in lines if line not in set_aside]
            document.headings.extend((n.number, [n.text]) for x in lines for n in _all_under(x))
            yield Group.of(path, [(x.number, [x.text]) for x in lines], [] if path else None)
        starts = [at for at, line in enumerate(lines) if line.is_header]
        for start, end in pairwise([*starts, len(lines)]):
            (_, header), *rows = [(line.number, line.cells or []) for line in lines[start:end]]
            yield Group.of(path, rows, header if any(header) else None)


def _are_entries(headings: list[Line]) -> bool:
    """Whether they head no names, but only prose or fields that recur. Then they are the names."""
    under = [line for heading in headings for line in _all_under(heading)]
    uses = Counter(line.cells[0] if line.cells else name_and_note(line.text)[0] for line in under)
    return sum(uses[text] == 1 and not _is_about_a_name(text) for text in uses) < len(headings) / 2


def _all_under(line: Line) -> list[Line]:
    return [each for child in line.under for each in (child, *_all_under(child))]


def _is_about_a_name(text: str) -> bool:
    return text[:1].islower() or is_sentence(text) or cells.is_header(name_and_note(text)[0])
