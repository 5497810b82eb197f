"""`namignizer info`."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import click

from namignizer.cli.flags import format_option, model_option
from namignizer.cultures import REALMS
from namignizer.model.labels import LabelSet
from namignizer.sampler import load
from namignizer.serialising import to_json
from namignizer.streams import Results, printable

_MOST_COLUMNS = 6  # more would not fit across a terminal


@click.command()
@model_option
@format_option("text", "json")
def info(model: str | None, output_format: str | None) -> None:
    """Describe a model, and list its origins or other styles.

    \b
    Examples:
      namignizer info
      namignizer info -m elves.safetensors --format json
    """
    results = Results(None, output_format)
    facts = load(model).info()
    if results.format == "json":
        click.echo(to_json(facts))
        return
    settings, held_out = facts["settings"], "none"
    if (loss := facts["held_out_loss"]) is not None:
        held_out = (
            f"{facts['held_out_names']:,} names, loss {loss:.3f}, perplexity {math.exp(loss):.2f}"
        )
        if facts["held_out_is_optimistic"]:
            held_out += " (optimistic: its parent had seen them)"
    lines = {
        "File": f"{facts['path']} (format {facts['format_version']})",
        "Known names": f"{facts['known_names']:,}",
        "Alphabet": repr(facts["alphabet"]),
        "Labels": LabelSet.of(facts["label_values"]),
        "By default": ", ".join(f"{key}={value}" for key, value in facts["default_labels"].items()),
        "Network": f"LSTM {settings['layers']} x {settings['hidden_size']}, "
        f"{facts['parameters']:,} parameters",
        "Started from": facts["started_from"] or "scratch",
        "Held out": held_out,
        "Trained with": f"seed {settings['seed']}, count power {settings['count_power']:g}, "
        f"up to {settings['epochs']} epochs",
    }
    for title, value in lines.items():
        if value:
            click.echo(f"{title:14}{printable(str(value))}")
    tables = [_style_table(facts["styles"])]
    if facts["realms"]:
        tables = [
            _style_table(
                [s for s in facts["styles"] if s["labels"]["origin"] in own], REALMS[realm]
            )
            for realm, own in facts["realms"].items()
        ]
    for line in chain(*tables):
        click.echo(printable(line))


def _style_table(styles: Sequence[dict[str, Any]], heading: str = "") -> Iterator[str]:
    """Yield a table of the number of names in each style. A label with few values goes across."""
    keys = list(dict.fromkeys(key for style in styles for key in style["labels"]))
    values = {key: sorted({s["labels"][key] for s in styles if key in s["labels"]}) for key in keys}
    across = min(keys, key=lambda key: len(values[key])) if len(keys) > 1 else None
    if across and len(values[across]) > _MOST_COLUMNS:
        across = None
    down = [key for key in keys if key != across]

    rows: dict[str, dict[str, int]] = {}
    for style in styles:
        title = ", ".join(style["labels"].get(key, "-") for key in down)
        column = style["labels"].get(across, "-") if across else "names"
        rows.setdefault(title, {})[column] = style["names"]
    rows.pop("-", None)
    columns = sorted({column for row in rows.values() for column in row})
    heading = heading or ", ".join(down)
    width = max(map(len, [heading, *rows]))
    if rows:
        yield ""
        yield f"{heading:{width}}" + "".join(f"  {column:>8}" for column in columns)
    for title, row in sorted(rows.items()):
        cells = ((f"{row[c]:,}" if c in row else "-").rjust(max(8, len(c))) for c in columns)
        yield f"{title:{width}}  " + "  ".join(cells)
