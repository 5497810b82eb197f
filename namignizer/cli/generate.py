"""`namignizer generate-names`."""

import sys
from collections.abc import Sequence
from typing import Any, cast

import click

from namignizer.cli.flags import (
    flags_for,
    format_option,
    model_option,
    output_option,
)
from namignizer.errors import TooFewNamesError
from namignizer.generating.generator import GeneratedName, Names
from namignizer.options import GenerateOptions
from namignizer.sampler import load
from namignizer.serialising import NAME_FIELDS, write_csv, write_json
from namignizer.streams import Results, printable, say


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
      namignizer generate-names --origin polish --template "{given} {surname}" --distinct
      namignizer generate-names --like Eleanor --known-only --syllables 2-3
      namignizer generate-names -m elves.safetensors -n 50 --ends-with wen
      namignizer generate-names -m cast.safetensors --label people=elf --gender f
    """
    sampler = load(model)
    results = Results(output, output_format, [sampler.path, *options["exclude"], *options["block"]])
    try:
        names, shortfall = sampler.generate(**options), None
    except TooFewNamesError as error:
        names, shortfall = cast(Names, error.found), error
    for note in names.notes:
        say(note)
    with results.printing():
        _write(names, results.format)
    if shortfall:
        raise shortfall


def _write(names: Sequence[GeneratedName], output_format: str) -> None:
    if output_format == "json":
        write_json(sys.stdout, NAME_FIELDS, names)
    elif output_format == "csv":
        write_csv(sys.stdout, NAME_FIELDS, ((name, []) for name in names))
    else:
        is_terminal = sys.stdout.isatty()
        for name in names:
            sys.stdout.write(printable(name.name) + (_mark(name) if is_terminal else "") + "\n")


def _mark(name: GeneratedName) -> str:
    if name.count is not None and name.count > 1:
        return f"  (known, {name.count:,.12g})"
    return "  (known)" if name.known else ""
