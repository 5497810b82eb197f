"""`namignizer info`."""

import math

import click

from namignizer.cli.options import format_option, model_option
from namignizer.model.labels.label_set import LabelSet
from namignizer.safe_text import printable
from namignizer.sampler.sampler import load
from namignizer.sampler.serialising import to_json


@click.command()
@model_option
@format_option("text", "json")
def info(model: str | None, output_format: str) -> None:
    """Describe a model.

    \b
    Examples:
      namignizer info
      namignizer info -m elves.safetensors --format json
    """
    facts = load(model).info()
    if output_format == "json":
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
