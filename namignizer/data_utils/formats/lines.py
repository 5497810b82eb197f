"""Text or markdown as lines, each at a depth: a heading, a plain line, or a bullet."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from namignizer.data_utils.entries import BULLET
from namignizer.data_utils.formats.groups import Group

# Markdown's own headings have the depths 1 to 6, and an inner bullet has more than ITEM.
TITLED, OF_A_GENDER, PLAIN, ITEM = 7, 8, 9, 10
_FRONT_MATTER = re.compile(r"\A---\n(\w+:.*\n([ -] .*\n)*)+---$", re.MULTILINE)


class Line(NamedTuple):
    number: int
    text: str
    depth: int
    starts_block: bool = False
    table: Group | None = None


def plain_lines(text: str, first: int = 1) -> Iterator[Line]:
    before = ""
    for number, line in enumerate(text.split("\n"), start=first):
        if line := line.strip():
            is_wrapped = (line.endswith(",") or before.endswith(",")) and ":" not in line
            is_item = BULLET.match(line) or is_wrapped
            yield Line(number, line, ITEM if is_item else PLAIN, starts_block=not before)
        before = line


def markdown_lines(text: str) -> Iterator[Line]:
    from markdown_it import MarkdownIt  # slow to import
    from markdown_it.tree import SyntaxTreeNode

    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").parse(text)

    def lines_in(node: Any, depth: int) -> Iterator[Line]:
        number = node.map[0] + 1 if node.type != "root" else 1
        if node.type == "table":
            yield Line(number, "", ITEM, table=_table(node))
        elif node.type == "heading" and "\n" not in _text(node):
            yield Line(number, _text(node), int(node.tag[1]))
        elif node.type in ("paragraph", "heading", "fence", "code_block"):
            lines = list(plain_lines(_text(node), number))
            is_bold = depth == PLAIN and re.match(r"\*\*[^*]+\*\*:? *(\n|$)", _source(node))
            for first in lines[:1]:
                text = first.text.rstrip(":") + ":" if is_bold else first.text
                yield Line(first.number, text, max(depth, first.depth), depth == PLAIN)
            # After a bullet, a line with none may well head the next list.
            yield from (line._replace(starts_block=depth > PLAIN) for line in lines[1:])
        else:
            for child in node.children:
                yield from lines_in(child, depth + (node.type == "list_item"))

    return lines_in(SyntaxTreeNode(tokens), PLAIN)


def _table(node: Any) -> Group:
    rows = [(row.map[0] + 1, list(map(_text, row))) for part in node for row in part]
    header = rows[0][1] if any(rows[0][1]) else None
    return Group((), lambda: ((line, list(cells)) for line, cells in rows[1:]), header)


def _source(node: Any) -> str:
    return node.children[0].content if node.children else ""


def _text(node: Any) -> str:
    """Without emphasis and links."""
    if node.type in ("softbreak", "hardbreak"):
        return "\n"
    return (
        "".join(map(_text, node.children)) if node.children or node.nester_tokens else node.content
    )
