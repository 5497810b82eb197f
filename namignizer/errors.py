"""What a user can get wrong. Each message is one line that names the cause and the way out.

A message names an option as Python does, in backticks. A front end spells those its own way.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any

_OPTION = re.compile(r"`(\w+)`")


class NamignizerError(Exception):
    """The base of every error that Namignizer raises on purpose."""

    @property
    def option(self) -> str | None:
        """The first keyword argument that the message names, such as "min_length", if any."""
        found = _OPTION.search(str(self))
        return found[1] if found else None

    def spelled(self, spellings: Mapping[str, str]) -> str:
        """The message with other names for its options, such as {"n": "-n"}."""
        return _OPTION.sub(lambda found: spellings.get(found[1], found[0]), str(self))


class OptionError(NamignizerError, ValueError):
    """An option is out of range, or contradicts another option or the model."""


class DataError(NamignizerError, ValueError):
    """A file of names cannot be read, or can be read in more than one way."""


class NoRowsError(DataError):
    """A file is empty, or has only a header."""


class Question(DataError):
    """A file can be read in several ways, and `option` says which.

    `choices` has a description of each value that the option could take.
    """

    def __init__(
        self, message: str, problem: str = "", choices: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.problem = problem  # the message without the answers
        self.choices = dict(choices or {})


class ModelFileError(NamignizerError):
    """A model file or checkpoint cannot be read or written."""


class TrainingError(NamignizerError):
    """A training run cannot start or cannot go on."""


class TrainingDiverged(TrainingError):
    """The loss or the weights grew without bound."""


class TrainingInterrupted(TrainingError):
    """A run was stopped by Ctrl-C, SIGTERM or its `progress` callback.

    `model` is the best `Sampler` so far, or None if no epoch had ended.
    """

    model: Any = None


class TooFewNamesError(NamignizerError):
    """Fewer names were found than were asked for. `found` holds them."""

    def __init__(self, message: str, found: Sequence[Any] = ()) -> None:
        super().__init__(message)
        self.found = list(found)


def quote(text: str, limit: int = 40) -> str:
    """A user's text, made short and safe to put in a message."""
    short = text if len(text) <= limit else text[:limit] + "…"
    return repr(short).replace("`", r"\x60")  # so that it cannot pass for an option


def counted(number: int, noun: str) -> str:
    """Such as "1 row" and "2,000 rows"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def nearest(text: str, choices: Sequence[str]) -> list[str]:
    """The few choices that may have been meant."""
    from difflib import get_close_matches  # slow to import, and needed only for a mistake

    text = text[:100]
    holding = [choice for choice in choices if len(text) > 2 and text in choice]
    return list(dict.fromkeys(get_close_matches(text, choices, 5, 0.5) + holding))[:5]


def listed(items: Sequence[str], most: int) -> str:
    """The first few, and a mark if there are more."""
    shown = ", ".join(items[:most])
    return f"{shown}, …" if len(items) > most else shown
