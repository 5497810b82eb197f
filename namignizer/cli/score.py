"""`namignizer score-a-name`."""

import sys
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import click

from namignizer.checks import declared
from namignizer.cli.flags import (
    PATH,
    flags_for,
    format_option,
    model_option,
    output_option,
    text,
)
from namignizer.cli.score_table import write_table
from namignizer.options import FileOptions, ScoreOptions
from namignizer.sampler import load
from namignizer.scoring.score import Score
from namignizer.serialising import score_fields, write_csv, write_json
from namignizer.streams import Results, say

_ROWS_BETWEEN_REPORTS = 50_000


@click.command("score-a-name")
@click.argument("names", nargs=-1, type=text, metavar="[NAME]...")
@model_option
@click.option("--file", type=PATH, metavar="FILE", help="Score each row of a file; - is stdin.")
@flags_for(FileOptions)
@flags_for(ScoreOptions)
@format_option("text", "csv", "json")
@output_option
def score_a_name(
    names: Sequence[str],
    model: str | None,
    file: str | None,
    output_format: str | None,
    output: str | None,
    **options: Any,
) -> None:
    """Say how name-like each name is.

    The verdict is plausible, unusual, implausible, not-a-name or unscorable. A flag is a reason
    to look, never to turn a person away.

    \b
    Examples:
      namignizer score-a-name Mary "Anna Maria" Mmmhmm
      namignizer score-a-name --explain Gazorbazorb
      namignizer score-a-name --file signups.csv -o scored.csv
      namignizer score-a-name --file all.csv --only-flagged --allow staff.txt
    """
    reading = {name: options.pop(name) for name in declared(FileOptions)}
    explain = options["explain"]
    if bool(names) == (file is not None):
        raise click.UsageError("give one or more names, or else --file")
    if file is None and any(value not in (None, ()) for value in reading.values()):
        raise click.UsageError("--name-column, --sheet, --header-row and --encoding go with --file")
    sampler = load(model)
    results = Results(
        output, output_format, [sampler.path, file, *options["block"], *options["allow"]]
    )
    if file is None:
        scores = sampler.iter_scores(names, **options)
        with results.printing():
            _write(((score, []) for score in scores), [], explain, results.format)
        return

    from namignizer.scoring.file_scores import FileScores  # the reader is slow to import

    scored = FileScores(file, FileOptions(**reading))
    parts = scored.parts(sampler.score, ScoreOptions(**options))

    def with_progress() -> Iterator[list[tuple[Score, list[str]]]]:
        reported = 0
        for part in parts:
            yield part
            if scored.rows_read >= reported + _ROWS_BETWEEN_REPORTS:
                reported = scored.rows_read
                _report(f"{reported:,} rows so far")

    _report(f"Reading {scored}")
    rows = chain.from_iterable(with_progress())
    with results.printing():
        _write(rows, scored.other_headers, explain, results.format)
    for line in scored.summary():
        _report(line)


def _write(
    rows: Iterator[tuple[Score, list[str]]],  # from a file, with its row's number and other cells
    other_headers: Sequence[str],
    explain: bool,
    output_format: str,
) -> None:
    if output_format == "csv":
        write_csv(sys.stdout, score_fields(explain), rows, other_headers)
    elif output_format == "json":
        write_json(sys.stdout, score_fields(explain), rows)
    else:
        write_table(rows)


def _report(message: str) -> None:
    if sys.stdout:
        sys.stdout.flush()
    say(message)
