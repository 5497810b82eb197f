"""Which of a file's groups hold names: those asked for, or else those that can be told to."""

from collections.abc import Sequence

from namignizer.alphabet import is_spelled_as_name, normalise
from namignizer.data_utils.entries import is_sentence
from namignizer.data_utils.formats.groups import filled
from namignizer.data_utils.headers import gender_in, header_words, is_name_header
from namignizer.data_utils.tables.questions import preview, question
from namignizer.data_utils.tables.table import Table
from namignizer.data_utils.values import is_number
from namignizer.errors import Question, quote

_NOT_OF_NAMES = """about appearance author authors contents credits description keywords license
    licence links meaning meanings meta metadata mood moods notes personality quirks readme
    references rules source sources tags tips todo traits usage"""


def title_of(table: Table) -> str:
    return ".".join(table.group.path) or "name"


def choose(tables: Sequence[Table], wanted: Sequence[str], is_workbook: bool) -> list[Table]:
    """Lists under keys and headings are all read. Sheets may be years or drafts, so it asks."""
    noun = "sheet" if is_workbook else "list"
    if wanted and (len(tables) > 1 or tables[0].group.path):
        return list(dict.fromkeys(t for text in wanted for t in _called(text, tables, noun)))
    shown = [table for table in tables if not table.group.is_hidden] or list(tables)
    likely = [table for table in shown if not _is_aside(table, is_workbook)] or shown
    unnamed = [table for table in likely if not table.is_list and not _has_names_header(table)]
    if not is_workbook and any(not t.is_list and _has_names_header(t) for t in likely):
        return [table for table in likely if table not in unnamed]
    is_mixed = bool(unnamed) and len({tuple(table.header) for table in likely}) > 1
    if len(likely) > 1 and (is_workbook or is_mixed):
        raise _which(f"it has several {noun}s", tables, likely)
    return likely


def _called(text: str, tables: Sequence[Table], noun: str) -> list[Table]:
    """By its title, by its number, or by any heading or key above it."""
    wanted = text.strip().casefold()
    found = (
        [table for table in tables if title_of(table).strip().casefold() == wanted]
        or [table for number, table in enumerate(tables, 1) if str(number) == wanted]
        or [table for table in tables if wanted in [key.casefold() for key in table.group.path]]
    )
    if not found:
        raise _which(f"it has no {noun} {quote(text)}", tables, [])
    return found


def _which(problem: str, tables: Sequence[Table], likely: Sequence[Table]) -> Question:
    choices = {}
    for number, table in enumerate(tables, 1):
        cells = [cell for row in [table.header, *table.sample[:3]] for cell in filled(row)]
        choices[str(number)] = f"{number} {quote(title_of(table))} ({preview(cells[:3])})"
    return question(problem, "sheet", choices, all_of=[str(tables.index(t) + 1) for t in likely])


def _has_names_header(table: Table) -> bool:
    return any(is_name_header(cell.rpartition(".")[2]) or gender_in(cell) for cell in table.header)


def _is_aside(table: Table, is_sheet: bool) -> bool:
    """Whether it is a cover, a read-me, or a list of something else."""
    titles = [header_words(title) for title in table.group.path]
    if any(0 < len(words) < 3 and words[-1] in _NOT_OF_NAMES.split() for words in titles[-2:]):
        return not (is_sheet and _has_names_header(table))
    text = [cell for row in table.sample[:40] for cell in filled(row) if not is_number(cell)]
    if not is_sheet or _has_names_header(table):
        return table.is_list and not text
    names = [cell for cell in text if is_spelled_as_name(normalise(cell)) and not is_sentence(cell)]
    return len([name for name in names if name.count(" ") < 2]) <= len(text) / 2
