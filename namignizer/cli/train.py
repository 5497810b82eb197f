"""`namignizer train`."""

from collections.abc import Sequence
from typing import Any

import click

import namignizer
from namignizer.cli.options import PATH, file_options, key_values, text, with_patterns_expanded
from namignizer.model.settings import DEVICES, PRECISIONS, PRESETS


@click.command()
@click.argument("data", nargs=-1, required=True, type=PATH)
@click.option(
    "-o",
    "--output",
    type=PATH,
    metavar="MODEL",
    help="Where to save.  [default: DATA's name with .safetensors, in this folder]",
)
@click.option(
    "--preset",
    type=click.Choice(PRESETS),
    default="default",
    help="Trade time for quality.  [default: default]",
)
@click.option(
    "--from",
    "start_from",
    default="auto",
    metavar="auto|scratch|us|world|MODEL",
    help="What to start from; auto takes the bundled model where that helps.  [default: auto]",
)
@click.option("--epochs", type=int, metavar="N", help="The most passes over the names.")
@click.option("--time-limit", type=float, metavar="SECONDS", help="The most time spent training.")
@click.option(
    "--count-power",
    type=float,
    metavar="P",
    help="1 follows the counts, 0 treats names alike.  [default: 0.5]",
)
@click.option("--ascii", is_flag=True, help="Fold names to the 26 letters.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same model.")
@click.option("--resume", is_flag=True, help="Go on with a run that was stopped.")
@click.option("--force", is_flag=True, help="Replace an existing model.")
@click.option("--dry-run", is_flag=True, help="Say what was read, and stop.")
@click.option(
    "--plot", type=PATH, metavar="FILE", help="Draw the learning curves: png, svg or pdf."
)
@file_options
@click.option("--count-column", type=text, metavar="C", help="The column of counts, or none.")
@click.option("--gender-column", type=text, metavar="C", help="The column of genders, or none.")
@click.option("--year-column", type=text, metavar="C", help="The column of years, or none.")
@click.option(
    "--label-column",
    type=text,
    multiple=True,
    metavar="C",
    help="A column to learn as a label, such as People. Repeat for several.",
)
@click.option(
    "--default-label",
    "default_labels",
    type=text,
    multiple=True,
    callback=key_values,
    metavar="KEY=VALUE",
    help="What the model generates when not asked for this label. Repeat for several.",
)
@click.option("--hidden-size", type=int, metavar="N", help="Units in each LSTM layer.")
@click.option("--layers", type=int, metavar="N", help="LSTM layers.")
@click.option("--dropout", type=float, metavar="P", help="The share of outputs dropped.")
@click.option("--learning-rate", type=float, metavar="R", help="The rate at its peak.")
@click.option("--batch-size", type=int, metavar="N", help="Names in a step, over all devices.")
@click.option("--max-grad-norm", type=float, metavar="G", help="Clip gradients to this norm.")
@click.option("--noise", type=float, metavar="STD", help="Gaussian noise on the embeddings.")
@click.option(
    "--scheduled-sampling",
    type=float,
    metavar="P",
    help="By the end, feed the model its own guess this often.",
)
@click.option(
    "--device", type=click.Choice(DEVICES), default="auto", help="Where to train.  [default: auto]"
)
@click.option(
    "--precision", type=click.Choice(PRECISIONS), help="Of the arithmetic.  [default: float32]"
)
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
