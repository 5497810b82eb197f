"""`namignizer about`."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from shutil import get_terminal_size
from typing import Any

import click

from namignizer.cli.flags import format_option, model_option, text
from namignizer.errors import counted
from namignizer.sampler import load
from namignizer.serialising import to_json
from namignizer.streams import Results, printable

_BARS = "·▁▂▃▄▅▆▇█"
_MOST_USES = 10  # besides those that have years
_LISTS = {
    "other_spellings": "Other spellings",
    "nicknames": "Nicknames",
    "short_for": "Short for",
    "nearest": "Nearest known",
}


@click.command()
@click.argument("names", nargs=-1, required=True, type=text, metavar="NAME...")
@model_option
@click.option("--origin", type=text, metavar="ORIGIN", help="Only its uses in this origin.")
@format_option("text", "json")
def about(
    names: Sequence[str], model: str | None, origin: str | None, output_format: str | None
) -> None:
    """Tell who bears a name, where and when. It gives no meanings, having no source for them.

    \b
    Examples:
      namignizer about Eleanor
      namignizer about Maria --origin spanish
      namignizer about Nguyen "O'Brien" --format json
    """
    results = Results(None, output_format)
    sampler = load(model)
    found = [sampler.about(name, origin) for name in names]
    if results.format == "json":
        click.echo(to_json(found))
    else:
        click.echo("\n\n".join("\n".join(map(printable, _lines(facts))) for facts in found))


def _lines(facts: dict[str, Any]) -> Iterator[str]:
    uses = [use for at, use in enumerate(facts["uses"]) if at < _MOST_USES or use["decades"]]
    others = [use for use in facts["uses"] if use not in uses]
    known = "" if uses else "not known in that origin, " if facts["known"] else "not a known name, "
    yield f"{facts['name'].strip()}: {known}{counted(facts['syllables'], 'syllable')}"
    if uses:
        yield ""
        yield from _table(uses)
    if others:
        yield from _wrapped("Also", [" ".join(reversed(use["labels"].values())) for use in others])
    if written := [use for use in uses if use["written"]]:
        yield ""
    for place, use in enumerate(written):
        forms = ", ".join(use["written"])
        whose = " ".join(reversed(use["labels"].values()))
        yield from _wrapped("" if place else "Written", [f"{whose}: {forms}"])
    if dated := [use for use in uses if use["decades"]]:
        yield ""
        yield from map(_chart, dated)
    if any(facts[key] for key in _LISTS):
        yield ""
    for key, title in _LISTS.items():
        yield from _wrapped(title, facts[key])
    if uses:
        yield ""
        with_figures = [
            use for use in uses if use["rank"] or use["count"] or use["decades"]
        ] or uses[:1]
        yield from _sources(
            with_figures, has_nicknames=bool(facts["nicknames"] or facts["short_for"])
        )


def _table(uses: Sequence[dict[str, Any]]) -> Iterator[str]:
    labels = list(dict.fromkeys(label for use in uses for label in use["labels"]))
    rows = [[*labels, "spelling", "gender", "rank now", "all-time rank", "counted"]]
    for use in uses:
        genders = sorted(use["genders"].items(), key=lambda pair: -pair[1])
        about = "~" if use["rank_is_estimated"] else ""
        rows.append(
            [
                *(use["labels"].get(label, "-") for label in labels),
                use["spelling"],
                "{} {:.0%}".format(*genders[0]) if genders else "-",
                _rank_now(use),
                f"{about}{use['rank']:,}" if use["rank"] else "-",
                f"{use['count']:,.12g}" if use["count"] else "-",
            ]
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for *words, rank, count in rows:
        cells = [*map(str.ljust, words, widths), rank.rjust(widths[-2]), count.rjust(widths[-1])]
        yield "  ".join(cells)


def _rank_now(use: dict[str, Any]) -> str:
    about = "~" if use["latest_decade"] in use["estimated_decades"] else ""
    rank = use["latest_rank"] and f"{about}{use['latest_rank']:,} in the {use['latest_decade']}"
    return ", ".join(filter(None, [rank, use["trend"]])) or "-"


def _chart(use: dict[str, Any]) -> str:
    """A bar for each decade, by the name's share of its births."""
    shares, title = use["decades"], use["labels"].get("origin", "By decade").capitalize()
    peak, decades = max(shares, key=shares.get), list(shares)
    bars = "".join(_BARS[math.ceil(8 * share / shares[peak])] for share in shares.values())
    one_in = f"1 in {float(f'{1 / shares[peak]:.2g}'):,.0f}"
    about = "~" if peak in use["estimated_decades"] else ""
    return f"{title:17}{decades[0]} {bars} {decades[-1]}  peak in the {peak}: {about}{one_in}"


def _sources(uses: Sequence[dict[str, Any]], has_nicknames: bool) -> Iterator[str]:
    by_source: dict[str, list[str]] = {}
    for use in uses:
        origin = use["labels"].get("origin", "") if use["source"] else ""
        by_source.setdefault(use["source"] or "the model's own list", []).append(origin)
    if has_nicknames:
        by_source["the Python package nicknames"] = ["nicknames"]
    for place, (source, origins) in enumerate(by_source.items()):
        whose = ", ".join(dict.fromkeys(filter(None, origins)))
        yield from _wrapped("" if place else "Sources", [f"{whose}: {source}" if whose else source])
    if any(use["estimated_decades"] or (use["rank"] and use["rank_is_estimated"]) for use in uses):
        yield from _wrapped("", ["A figure with ~ is an estimate."])


def _wrapped(title: str, items: Sequence[str]) -> list[str]:
    width = min(max(get_terminal_size().columns, 40), 100)
    line = ", ".join(items)
    return textwrap.wrap(line, width, initial_indent=f"{title:17}", subsequent_indent=" " * 19)
