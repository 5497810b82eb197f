"""`namignizer generate-names`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, cast

import click

from namignizer.cli.flags import (
    flags_by_keyword,
    flags_for,
    format_option,
    model_option,
    output_option,
)
from namignizer.errors import TooFewNamesError, joined, spelled
from namignizer.generating.pipeline import Progress
from namignizer.generating.results import GeneratedName, Names
from namignizer.options import GenerateOptions
from namignizer.sampler import load
from namignizer.serialising import name_fields, write_json, write_names_csv
from namignizer.streams import Messages, Results, printable, say

_SECONDS_BEFORE_PROGRESS = 1  # so that a quick request shows no flicker


@click.command("generate-names")
@model_option
@flags_for(GenerateOptions)
@format_option("text", "csv", "json")
@output_option
def generate_names(
    model: str | None, output_format: str | None, output: str | None, **options: Any
) -> None:
    """Invent names that are new and distinct.

    \b
    Examples:
      namignizer generate-names -n 20
      namignizer generate-names --origin icelandic --gender f
      namignizer generate-names --origin welsh --kind place
      namignizer generate-names --full --origin polish --origin yoruba --distinct
      namignizer generate-names --like Eleanor --known-only --syllables 2-3
      namignizer generate-names -m elves.safetensors -n 50 --ends-with wen
      namignizer generate-names -m cast.safetensors --label people=elf --gender f
    """
    sampler = load(model)
    results = Results(output, output_format, [sampler.path, *options["exclude"], *options["block"]])
    shortfall = None
    with _progress(options["n"]) as progress:
        try:
            names = sampler.generate(**options, progress=progress)
        except TooFewNamesError as error:
            names, shortfall = cast(Names, error.found), error.message
    for note in names.notes:
        say(spelled(note, flags_by_keyword(generate_names)))
    if shortfall and not names and output:
        raise TooFewNamesError.of("{}. Nothing was written to {}", shortfall, output)
    where = results.fall_short() if shortfall else ""
    with results.printing():
        _write(names, results.format)
    if shortfall:
        raise TooFewNamesError(joined(". ", filter(None, [shortfall, where])))


@contextmanager
def _progress(wanted: int) -> Iterator[Progress]:
    """Show a count in a terminal once the work turns out to be long, and wipe it at the end."""
    messages, line, due = Messages(), "", monotonic() + _SECONDS_BEFORE_PROGRESS

    def show(given: int) -> None:
        nonlocal line, due
        if monotonic() > due and messages.isatty():
            line, due = f"Found {given:,} of {wanted:,} names…", monotonic() + 0.1
            messages.write(f"\r{line}")

    try:
        yield show
    finally:
        if line:
            messages.write(f"\r{' ' * len(line)}\r")


def _write(names: Names, output_format: str) -> None:
    if output_format == "json":
        write_json(sys.stdout, name_fields(names.table), ((name, []) for name in names))
    elif output_format == "csv":
        write_names_csv(sys.stdout, names.table)
    elif sys.stdout.isatty():
        for name in names:
            sys.stdout.write(printable(name.name) + _mark(name) + "\n")
    else:
        sys.stdout.write("".join([printable(name) + "\n" for name in names.table.name]))


def _mark(name: GeneratedName) -> str:
    facts = [name.latin != name.name and name.latin, name.birth_year and f"born {name.birth_year}"]
    facts += [name.known and "known", (name.count or 0) > 1 and f"{name.count:,.12g}"]
    return f"  ({', '.join(map(str, filter(None, facts)))})" if any(facts) else ""
