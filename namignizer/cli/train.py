"""`namignizer train`."""

from collections.abc import Sequence
from typing import Any

import click

import namignizer
from namignizer.cli.flags import (
    PATH,
    flags_for,
    with_patterns_expanded,
)
from namignizer.options import TrainOptions


@click.command()
@click.argument("data", nargs=-1, required=True, type=PATH)
@flags_for(TrainOptions)
def train(data: Sequence[str], **options: Any) -> None:
    """Learn from files of names: lists, markdown, tables, workbooks, JSON or YAML; - is stdin.

    Settings that are not given are chosen from the size of the data.

    \b
    Examples:
      namignizer train elves.txt
      namignizer train births.xlsx --sheet Girls --dry-run
      namignizer train cast.csv --label-column People
      namignizer train births.csv -o births.safetensors --preset best --plot curves.png
    """
    namignizer.train(with_patterns_expanded(data), **options)
