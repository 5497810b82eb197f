"""`namignizer generate-names`."""

import sys
from collections.abc import Sequence
from typing import Any

import click

from namignizer.cli.options import (
    WORD_FILE,
    format_option,
    key_values,
    model_option,
    output_option,
    text,
)
from namignizer.errors import TooFewNamesError
from namignizer.generating.generator import GeneratedName
from namignizer.generating.request import MAX_NAMES, TEMPERATURE, TOP_P
from namignizer.sampler import load
from namignizer.serialising import NAME_FIELDS, write_csv, write_json
from namignizer.streams import Results, printable


@click.command("generate-names")
@model_option
@click.option("-n", default=10, metavar="N", help=f"How many, up to {MAX_NAMES:,}.  [default: 10]")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same names.")
@click.option("--starts-with", type=text, metavar="S", help="The first letters.")
@click.option("--ends-with", type=text, metavar="S", help="The last letters.")
@click.option("--contains", type=text, metavar="S", help="Letters that stand together, anywhere.")
@click.option(
    "--pattern", type=text, metavar="GLOB", help="? is a letter, * any run, [aeiou] one of a set."
)
@click.option("--min-length", type=int, metavar="N", help="The fewest letters.")
@click.option("--max-length", type=int, metavar="N", help="The most letters.")
@click.option("--syllables", metavar="N", help="A number or a range, such as 2 or 2-3.")
@click.option(
    "--template", type=text, metavar="TEXT", help='Full names, such as "{given} {surname}".'
)
@click.option("--kind", type=text, metavar="KIND", help="given, surname or place.")
@click.option(
    "--origin", type=text, metavar="ORIGIN", help="Such as japanese or welsh; info lists them."
)
@click.option("--gender", type=text, metavar="G", help="Such as f, female, girl, m or boy.")
@click.option("--year", metavar="Y", help="A year or a decade, such as 1925 or 1920s.")
@click.option(
    "--label",
    "labels",
    type=text,
    multiple=True,
    callback=key_values,
    metavar="KEY=VALUE",
    help="A value of one of the model's labels, such as people=elf. Repeat for several.",
)
@click.option(
    "--like",
    type=text,
    multiple=True,
    metavar="NAME",
    help="Names that feel like this one. Repeat for several.",
)
@click.option(
    "--temperature",
    default=TEMPERATURE,
    metavar="T",
    help=f"Lower is tamer, higher is wilder.  [default: {TEMPERATURE}]",
)
@click.option(
    "--top-p",
    default=TOP_P,
    metavar="P",
    help=f"Draw each letter from the likeliest that add up to P.  [default: {TOP_P}]",
)
@click.option("--distinct", is_flag=True, help="A cast whose names are easy to tell apart.")
@click.option("--known-only", is_flag=True, help="Real names, the commoner ones more often.")
@click.option("--allow-known", is_flag=True, help="Let in names from the training data.")
@click.option("--allow-repeats", is_flag=True, help="Let a name come more than once.")
@click.option("--min-distance", default=0, metavar="N", help="Keep N edits from every known name.")
@click.option(
    "--exclude",
    type=WORD_FILE,
    multiple=True,
    metavar="FILE",
    help="Leave out the names in this file. Repeat for several.",
)
@click.option(
    "--block",
    type=WORD_FILE,
    multiple=True,
    metavar="FILE",
    help="Leave out names that hold its words. Repeat for several.",
)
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
        names, shortfall = error.found, error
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
