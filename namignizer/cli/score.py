"""`namignizer score-a-name`."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import fields
from itertools import repeat, tee
from operator import attrgetter
from typing import Any

import click

from namignizer.cli.formats import write_csv, write_json
from namignizer.cli.options import PATH, file_options, format_option, model_option, text
from namignizer.cli.score_table import write_table
from namignizer.errors import counted, listed
from namignizer.safe_text import printable
from namignizer.sampler.sampler import FLAG_RATE, load
from namignizer.sampler.scoring.scorer import EXPLAINED_FIELDS, VERDICTS, Score

_ROWS_BETWEEN_REPORTS = 50_000


@click.command("score-a-name")
@click.argument("names", nargs=-1, type=text, metavar="[NAME]...")
@model_option
@click.option("--file", type=PATH, metavar="FILE", help="Score each row of a file; - is stdin.")
@file_options
@click.option(
    "--explain", is_flag=True, help="Show each letter's surprise, and what the name reads as."
)
@click.option(
    "--flag-rate",
    default=FLAG_RATE,
    metavar="R",
    help=f"The share of real names that may be called implausible.  [default: {FLAG_RATE}]",
)
@format_option("text", "csv", "json")
def score_a_name(
    names: Sequence[str],
    model: str | None,
    file: str | None,
    explain: bool,
    flag_rate: float,
    output_format: str,
    **reading: Any,
) -> None:
    """Say how name-like each name is.

    The verdict is plausible, unusual, implausible, not-a-name or unscorable. A flag is a reason
    to look, never to turn a person away.

    \b
    Examples:
      namignizer score-a-name Mary "Anna Maria" Mmmhmm
      namignizer score-a-name --explain Gazorbazorb
      namignizer score-a-name --file signups.csv --format csv > scored.csv
    """
    if bool(names) == (file is not None):
        raise click.UsageError("give one or more names, or else --file")
    if file is None and any(value is not None for value in reading.values()):
        raise click.UsageError("--name-column, --sheet and --encoding go with --file")
    sampler = load(model)
    columns = [
        field.name for field in fields(Score) if explain or field.name not in EXPLAINED_FIELDS
    ]

    if file is None:
        scores = sampler.iter_scores(names, flag_rate=flag_rate, explain=explain)
        _write(scores, columns, output_format, [], repeat([]))
        return

    from namignizer.data_utils.tables.name_file import open_name_file  # slow to import

    name_file = open_name_file(file, **reading)
    _report(f"Reading {name_file.title} ({name_file.form}), column {name_file.name_column}")
    split_rows = name_file.names_and_other_cells()
    other_cells: Iterator[list[str]] = repeat([])
    if output_format == "csv":
        split_rows, copy = tee(split_rows)
        other_cells = (cells for _, cells in copy)
    scores = sampler.iter_scores(
        (name for name, _ in split_rows), flag_rate=flag_rate, explain=explain
    )
    _write(_with_progress(scores), columns, output_format, name_file.other_headers(), other_cells)
    if outside := name_file.table.notes:
        lines = listed([str(line) for line, _ in outside], 10)
        _report(f"Left out as titles or footnotes: line {lines}")


def _write(
    scores: Iterator[Score],
    columns: Sequence[str],
    output_format: str,
    other_headers: Sequence[str],
    other_cells: Iterator[list[str]],
) -> None:
    if output_format == "json":
        write_json(columns, scores)
    elif output_format == "csv":
        kept = [f"input_{header}" if header in columns else header for header in other_headers]
        rows = zip(map(attrgetter(*columns), scores), other_cells, strict=False)
        write_csv([*columns, *kept], ((*score, *cells) for score, cells in rows))
    else:
        write_table(scores)


def _with_progress(scores: Iterator[Score]) -> Iterator[Score]:
    """Pass the scores on, with progress and then a count by verdict on standard error."""
    verdicts, rows = Counter[str](), 0
    for rows, score in enumerate(scores, start=1):
        verdicts[score.verdict] += 1
        yield score
        if rows % _ROWS_BETWEEN_REPORTS == 0:
            _report(f"{rows:,} rows so far")
    counts = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in VERDICTS)
    _report(f"Scored {counted(rows, 'row')}: {counts}")


def _report(message: str) -> None:
    sys.stdout.flush()
    click.echo(printable(message), err=True)
