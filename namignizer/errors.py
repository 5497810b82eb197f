"""What a user can get wrong. Each message is one line that names the cause and the way out.

A message names an option as Python does, and keeps it as a field for a front end to respell.
"""

from collections.abc import Iterable, Mapping, Sequence
from string import Formatter
from typing import Any, NamedTuple, Self


class Piece(NamedTuple):
    text: str
    option: str | None = None  # the keyword argument that the text stands for
    is_aside: bool = False  # it is for a terminal alone


class Message(str):
    """Text that knows where it names options. An f-string would forget that: use `phrase`."""

    pieces: tuple[Piece, ...] = ()

    @classmethod
    def of(cls, *pieces: Piece) -> "Message":
        message = cls("".join(piece.text for piece in pieces))
        message.pieces = tuple(piece for piece in pieces if piece.text)
        return message


def phrase(wording: str, *values: object) -> str:
    """Format a `Message`. The wording must be a literal, with its options in backticks."""
    pieces: list[Piece] = []
    remaining = iter(values)
    for text, field, specification, _ in Formatter().parse(wording):
        for place, part in enumerate(text.split("`")):
            pieces += pieces_of(keyword(part) if place % 2 else part)
        if field is not None:
            value = next(remaining)
            pieces += pieces_of(value if isinstance(value, str) else f"{value:{specification}}")
    return Message.of(*pieces)


def keyword(option: str) -> str:
    return Message.of(Piece(f"`{option}`", option))


def aside(text: str, option: str) -> str:
    return Message.of(Piece(text, option, is_aside=True))


def detail(text: str) -> str:
    """The same text, marked as more than the page need say."""
    return Message.of(*(piece._replace(is_aside=True) for piece in pieces_of(text)))


def joined(separator: str, texts: Iterable[str]) -> str:
    pieces = [piece for text in texts for piece in (Piece(separator), *pieces_of(text))]
    return Message.of(*pieces[1:])


def pieces_of(text: str) -> tuple[Piece, ...]:
    return text.pieces if isinstance(text, Message) else (Piece(text),)


def spelled(text: str, spellings: Mapping[str, str]) -> str:
    return "".join(spellings.get(piece.option or "", piece.text) for piece in pieces_of(text))


class NamignizerError(Exception):
    """The base of every error that Namignizer raises on purpose."""

    @classmethod
    def of(cls, wording: str, *values: object) -> Self:
        """Make the error, with `phrase(wording, *values)` as its message."""
        return cls(phrase(wording, *values))

    @property
    def message(self) -> str:
        """The error's text, which unlike `str(error)` still knows where it names options."""
        return self.args[0] if self.args and isinstance(self.args[0], Message) else str(self)

    @property
    def option(self) -> str | None:
        """The first keyword argument that the message names, such as "min_length", if any."""
        return next((piece.option for piece in pieces_of(self.message) if piece.option), None)

    def spelled(self, spellings: Mapping[str, str]) -> str:
        """The message with other names for its options, such as {"n": "-n"}."""
        return spelled(self.message, spellings)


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
        self.found = found if isinstance(found, list) else list(found)


def quote(text: str, limit: int = 40) -> str:
    """A user's text, made short and safe to put in a message."""
    short = text if len(text) <= limit else text[:limit] + "…"
    return repr(short)


def counted(number: int, noun: str) -> str:
    """A number with its noun, such as "1 row" or "2,000 rows"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def nearest(text: str, choices: Sequence[str], likeness: float = 0.5) -> list[str]:
    """The few choices that may have been meant."""
    from difflib import get_close_matches  # slow to import, and needed only for a mistake

    text = text[:100]
    holding = [choice for choice in choices if len(text) > 2 and f" {text}" in f" {choice}"]
    return list(dict.fromkeys(get_close_matches(text, choices, 5, likeness) + holding))[:5]


def listed(items: Sequence[str], most: int) -> str:
    """Join the first few items with commas, and add an ellipsis if there are more."""
    shown = ", ".join(items[:most])
    return f"{shown}, …" if len(items) > most else shown
