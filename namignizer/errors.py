"""What a user can get wrong. Each message is one line that names the cause and the way out."""

import math
from collections.abc import Collection, Sequence
from numbers import Integral, Real
from typing import Any


class NamignizerError(Exception):
    """The base of every error that Namignizer raises on purpose."""


class OptionError(NamignizerError, ValueError):
    """An option is out of range, or contradicts another option or the model."""


class DataError(NamignizerError, ValueError):
    """A file of names cannot be read, or can be read in more than one way."""


class NoRowsError(DataError):
    """A file is empty, or has only a header."""


class ColumnError(DataError):
    """It is not clear which column of a file is which."""


class ModelFileError(NamignizerError):
    """A model file or checkpoint cannot be read or written."""


class TrainingError(NamignizerError):
    """A training run cannot start or cannot go on."""


class TrainingDiverged(TrainingError):
    """The loss or the weights grew without bound."""


class TrainingInterrupted(TrainingError):
    """A run was stopped by Ctrl-C or SIGTERM, and can be resumed."""


class TooFewNamesError(NamignizerError):
    """Fewer names were found than were asked for. `found` holds them."""

    def __init__(self, message: str, found: Sequence[Any] = ()) -> None:
        super().__init__(message)
        self.found = list(found)


def quote(text: str, limit: int = 40) -> str:
    """A user's text, made short and safe to put in a message."""
    return repr(text if len(text) <= limit else text[:limit] + "…")


def counted(number: int, noun: str) -> str:
    """Such as "1 row" and "2,000 rows"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(items: Sequence[str], most: int) -> str:
    """The first few, and a mark if there are more."""
    shown = ", ".join(items[:most])
    return f"{shown}, …" if len(items) > most else shown


def check_number(
    flag: str, value: float | None, low: float, high: float = math.inf, *, whole: bool = False
) -> None:
    """Refuse a value outside `low` to `high`. None means that the option was not given."""
    if value is None:
        return
    if isinstance(value, Integral if whole else Real) and low <= value <= high and value < math.inf:
        return
    kind = "a whole number" if whole else "a number"
    bounds = f"of {low:,} or more" if high == math.inf else f"from {low:,} to {high:,}"
    raise OptionError(f"{flag} must be {kind} {bounds}, not {value!r}")


def check_choice(flag: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise OptionError(f"{flag} must be one of {', '.join(choices)}, not {value!r}")
