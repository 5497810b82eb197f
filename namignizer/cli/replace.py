"""`namignizer replace-names`."""

from typing import Any

import click

from namignizer.cli.flags import PATH, flags_by_keyword, flags_for
from namignizer.errors import spelled
from namignizer.options import ReplaceOptions
from namignizer.streams import STDIN, say


@click.command("replace-names")
@click.argument("file", type=PATH, metavar="FILE")
@flags_for(ReplaceOptions)
def replace_names(file: str, output: str | None, **options: Any) -> None:
    """Copy a table, with its people's names replaced.

    Each person gets another name of the same gender, origin and script. Other columns are copied
    as they are, and can still identify a person.

    \b
    Examples:
      namignizer replace-names customers.csv -o safe.csv
      namignizer replace-names orders.csv --mapping names.csv -o safe-orders.csv
    """
    from namignizer.replacing import tables  # the reader is slow to import

    for note in tables.replace_names(file, output or STDIN, **options).notes:
        say(spelled(note, flags_by_keyword(replace_names)))
