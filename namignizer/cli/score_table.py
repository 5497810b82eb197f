"""Scores for people to read: a table, and with --explain a bar chart under each name."""

import math
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from unicodedata import combining, east_asian_width

import click

from namignizer.scoring.score import END_LETTER, FLAGGED, VERDICTS, LetterScore, Score
from namignizer.serialising import once_each
from namignizer.streams import printable

_COLOURS = dict(zip(VERDICTS, ("green", "yellow", "red", "red", "cyan"), strict=True))
_LONGEST_SHOWN = 60  # letters, so that a pasted paragraph does not flood the table
_BLOCKS_PER_NAT = 3


def write_table(rows: Iterator[tuple[Score, list[str]]]) -> None:
    """Print the scores. A flagged one from a file is shown with its row's number."""
    first = list(islice(rows, 200))
    width = min(24, max([4, *(_width(_shown(score.name)) for score, _ in first)]))
    write = _line_writer()
    header = f"{'name':{width}}  verdict      percentile  perplexity  log-prob  reads as"
    write(click.style(header, bold=True))
    row_of = once_each(lambda score: _row(score, width))
    for score, row in chain(first, rows):
        write(row_of(score) + (f" (row {row[0]})" if row and score.verdict in FLAGGED else ""))
        for label, values in (score.labels or {}).items():
            shares = ", ".join(f"{each['value']} {each['probability']:.0%}" for each in values)
            write(printable(f"  {label}: {shares}"))
        if score.letters:
            for line in _chart(score.letters):
                write(line)


def _line_writer() -> Callable[[str], object]:
    """A function that prints a coloured line, without the colours where they are not wanted."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        return lambda line: sys.stdout.write(click.unstyle(line) + "\n")

    # An older Windows console would show the codes as text, and rich knows how to colour one.
    # It is slow to import, so a pipe does without it.
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True)
    return lambda line: console.print(Text.from_ansi(line))


def _row(score: Score, width: int) -> str:
    name = _shown(score.name)
    gender = score.gender and f"{score.gender} {score.gender_confidence:.0%}"
    era = f"{(score.year_origin or '').title()} {score.year}s".lstrip() if score.year else ""
    origin = score.origin and f"{score.origin.title()} {score.origin_confidence:.0%}"
    reads_as = printable(", ".join(filter(None, [origin, gender, era])))
    folded = score.scored_as not in (None, score.name.strip().lower())
    notes = [score.reason, folded and f"scored as {score.scored_as}"]
    notes += ["known"] if score.known and not score.reason else []
    cells = [
        name + " " * (width - _width(name)),
        click.style(f"{score.verdict:11}", fg=_COLOURS[score.verdict]),
        _number(score.percentile, 10, 1),
        _number(score.perplexity, 10, 2),
        _number(score.log_prob, 8, 2),
        f"{reads_as or '-':41}",
        printable("; ".join(note for note in notes if note)),
    ]
    return "  ".join(cells).rstrip()


def _chart(letters: Sequence[LetterScore]) -> Iterator[str]:
    worst = max(letters, key=lambda letter: letter.surprise)
    for letter in letters:
        colour = "green" if letter.surprise < 2.5 else "yellow" if letter.surprise < 5 else "red"
        bar = "█" * min(max(1, round(letter.surprise * _BLOCKS_PER_NAT)), 36)
        expected = ", ".join(map(_letter, letter.expected))
        note = f"  expected {expected}" if letter is worst else ""
        label = _letter(letter.letter)
        padding = " " * (7 - _width(label))
        yield f"{padding}{label} {letter.surprise:5.2f} {click.style(bar, fg=colour)}{note}"
    yield ""


def _letter(letter: str) -> str:
    return {END_LETTER: "(end)", " ": "(space)"}.get(letter) or printable(letter)


def _number(value: float | None, width: int, decimals: int) -> str:
    if value is None:
        return f"{'-':>{width}}"
    return f"{value:{width}.{decimals}{'f' if math.fabs(value) < 1e6 else 'e'}}"


def _shown(name: str) -> str:
    if len(name) > _LONGEST_SHOWN:
        name = name[:_LONGEST_SHOWN] + "…"
    return printable(name)


def _width(shown: str) -> int:
    """How many cells of a terminal the text takes."""
    if shown.isascii():
        return len(shown)
    return sum(1 + (east_asian_width(letter) in "WF") - bool(combining(letter)) for letter in shown)
