"""Asking which of several sheets or columns is meant, with the flags that would answer."""

import shlex
from collections.abc import Mapping, Sequence

from namignizer.errors import Question, joined, keyword, phrase, quote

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
    hint = f" ({hint})" if hint else ""
    message = phrase("{}. Choose with {}{}: {}", problem, keyword(option), hint, listing)
    if 1 < len(all_of) <= _MOST_LISTED:
        flags = joined(
            " ", (phrase("{} {}", keyword(option), shlex.quote(value)) for value in all_of)
        )
        message = phrase("{}. To read them all: {}", message, flags)
    return Question(message, problem, choices)


def preview(cells: Sequence[str]) -> str:
    return ", ".join(quote(cell, 20) for cell in cells)
