"""Asking which of several sheets or columns is meant, with the flags that would answer."""

import shlex
from collections.abc import Mapping, Sequence

from namignizer.errors import Question, quote

_MOST_LISTED = 12


def question(
    problem: str,
    option: str,
    choices: Mapping[str, str],
    *,
    all_of: Sequence[str] = (),
    hint: str = "",
) -> Question:
    """`choices` describes each value. `all_of` has the values that would read them all."""
    listing = "; ".join(list(choices.values())[:_MOST_LISTED])
    if len(choices) > _MOST_LISTED:
        listing += f"; and {len(choices) - _MOST_LISTED} more"
    message = f"{problem}. Choose with `{option}`{f' ({hint})' if hint else ''}: {listing}"
    if 1 < len(all_of) <= _MOST_LISTED:
        flags = " ".join(f"`{option}` {shlex.quote(value.replace('`', ''))}" for value in all_of)
        message += f". To read them all: {flags}"
    return Question(message, problem, choices)


def preview(cells: Sequence[str]) -> str:
    return ", ".join(quote(cell, 20) for cell in cells)
