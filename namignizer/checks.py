"""The kinds of option that options.py declares, and how each checks a value."""

import inspect
import math
import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import wraps
from numbers import Integral, Real
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, get_args

from namignizer.errors import OptionError, keyword, quote

_TYPE_NAMES: dict[type, str] = {
    str: "text",
    Integral: "a whole number",
    os.PathLike: "a path",
    Mapping: "a dict",
}
_SPAN = re.compile(r"\s*([0-9]{1,7})\s*(?:[-–]\s*([0-9]{1,7})\s*)?")
_WHOLE_NUMBER = re.compile(r"\s*[+-]?[0-9]{1,100}\s*")
_FILE_NAME = re.compile(r".*\.(txt|csv|tsv|json|xlsx?|ods|gz)", re.IGNORECASE)

# A file of words, or a list in which each path is a file and each string is a word.
Words = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


class Option:
    """An option's help and check. It needs `flags` only if they do not follow from its name."""

    is_repeatable = False

    def __init__(self, help: str, metavar: str = "", flags: Sequence[str] = ()) -> None:
        self.help, self.metavar, self.flags = help, metavar, flags

    def checked(self, name: str, value: Any) -> Any:
        """The value in the one form that the library reads."""
        return value


class Switch(Option):
    def checked(self, name: str, value: Any) -> bool:
        if isinstance(value, Iterable):  # the text "no" would count as true
            given = type(value).__name__
            raise OptionError.of("{} takes True or False, not {}", keyword(name), given)
        return bool(value)


class Number(Option):
    def __init__(self, help: str, metavar: str, low: float, high: float) -> None:
        super().__init__(help, metavar)
        self.low, self.high = low, high

    def checked(self, name: str, value: Any) -> Any:
        check_number(name, value, self.low, self.high, whole=isinstance(self, Whole))
        return value


class Whole(Number):
    def __init__(self, help: str, low: int, high: float = math.inf, flags: Sequence[str] = ()):
        super().__init__(help, "N", low, high)
        self.flags = flags


class Seed(Option):
    def checked(self, name: str, value: Any) -> int:
        """The seed as a number. A word is hashed, to the same number on every machine."""
        if isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value):
            value = int(value)
        elif isinstance(value, str) and value.strip():
            from hashlib import sha256  # slow to import

            word = unicodedata.normalize("NFC", value.strip())
            return int(sha256(word.encode(errors="replace")).hexdigest(), 16)
        if not isinstance(value, Integral) or int(value) < 0:
            wrong = keyword(name), f"{value!r:.40}"
            raise OptionError.of("{} must be a word, or a whole number from 0, not {}", *wrong)
        return int(value)


class Span(Option):
    def __init__(self, help: str, metavar: str, high: int) -> None:
        super().__init__(help, metavar)
        self.high = high

    def checked(self, name: str, value: Any) -> range:
        """The range that is meant by 2, "2", "2-3" or (2, 3)."""
        if isinstance(value, range) and value:
            value = value[0], value[-1]
        found = _SPAN.fullmatch("-".join(map(str, several(name, value, Integral, str))))
        if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]) <= self.high:
            typed = quote(str(value))
            raise OptionError.of("{} must look like 2 or 2-3, not {}", keyword(name), typed)
        return range(int(found[1]), int(found[2] or found[1]) + 1)


class OneOf(Option):
    def __init__(self, help: str, choices: Sequence[str]) -> None:
        super().__init__(help)
        self.choices = choices

    def checked(self, name: str, value: Any) -> str:
        check_choice(name, value, self.choices)
        return value


class Text(Option):
    def __init__(
        self, help: str, metavar: str, kinds: Sequence[type] = (str,), flags: Sequence[str] = ()
    ) -> None:
        super().__init__(help, metavar, flags)
        self.kinds = kinds

    def checked(self, name: str, value: Any) -> Any:
        check_type(name, value, *self.kinds)
        return value


class File(Text):
    def __init__(self, help: str, metavar: str = "FILE", flags: Sequence[str] = ()) -> None:
        super().__init__(help, metavar, (str, os.PathLike), flags)


class Letters(Text):
    """Letters that a name must have. They take the place of {} in a glob."""

    def __init__(self, help: str, metavar: str = "S", *, glob: str) -> None:
        super().__init__(help, metavar)
        self.glob = glob

    def checked(self, name: str, value: Any) -> str:
        return super().checked(name, value).strip()


class Several(Text):
    is_repeatable = True

    def __init__(
        self, help: str, metavar: str, kinds: Sequence[type] = (str,), most: float = math.inf
    ) -> None:
        super().__init__(help, metavar, kinds)
        self.most = most

    def checked(self, name: str, value: Any) -> tuple[Any, ...]:
        values = several(name, value, *self.kinds)
        if len(values) > self.most:
            raise OptionError.of(
                "{} takes up to {} names, not {:,}", keyword(name), self.most, len(values)
            )
        return values


class Pairs(Option):
    is_repeatable = True

    def checked(self, name: str, value: Any) -> Mapping[str, str]:
        check_type(name, value, Mapping)
        for each in value.values():
            check_type(name, each, str, Integral)
        return value


class WordFiles(Option):
    is_repeatable = True

    def checked(self, name: str, value: Any) -> tuple[str | os.PathLike[str], ...]:
        items = several(name, Path(value) if isinstance(value, str) else value, str, os.PathLike)
        words = [item for item in items if isinstance(item, str)]
        if words and all(map(_FILE_NAME.fullmatch, words)):
            wrong = keyword(name), quote(words[0])
            raise OptionError.of("{} takes the text in a list as words: give {} as a Path", *wrong)
        return items


class Declared(NamedTuple):
    type: Any
    option: Option
    default: Any


def declared(options: Any) -> dict[str, Declared]:
    """By name, the fields of a class that are annotated with an `Option`."""
    annotated = [field for field in fields(options) if hasattr(field.type, "__metadata__")]
    return {
        field.name: Declared._make([*get_args(field.type), field.default]) for field in annotated
    }


@dataclass(frozen=True)
class Options:
    """Options that are checked as they are made. None turns off one that is off by default."""

    def __post_init__(self) -> None:
        for name, (_, option, default) in declared(type(self)).items():
            value = getattr(self, name)
            is_off = value is None and not default
            object.__setattr__(self, name, default if is_off else option.checked(name, value))

    def given(self, *classes: type[Option]) -> dict[str, Any]:
        """The options of these classes that have a value."""
        own = [
            name for name, each in declared(type(self)).items() if isinstance(each.option, classes)
        ]
        return {name: getattr(self, name) for name in own if getattr(self, name) not in (None, "")}


Arguments = ParamSpec("Arguments")
Checked = TypeVar("Checked")
Owner = TypeVar("Owner")
Result = TypeVar("Result")


def takes(
    options: Callable[Arguments, Checked],
) -> Callable[[Callable[[Checked], Result]], Callable[Arguments, Result]]:
    """Let callers pass the fields of `options`, which the function gets as one object."""
    return lambda function: _with_keywords_of(options, function)


def method_takes(
    options: Callable[Arguments, Checked],
) -> Callable[
    [Callable[[Owner, Checked], Result]], Callable[Concatenate[Owner, Arguments], Result]
]:
    return lambda method: _with_keywords_of(options, method)


def _with_keywords_of(options: Callable[..., Any], function: Callable[..., Any]) -> Any:
    signature = inspect.signature(function)
    *own, _ = signature.parameters.values()  # `self`, if it is a method

    @wraps(function)
    def with_keywords(*arguments: Any, **keywords: Any) -> Any:
        return function(*arguments[: len(own)], options(*arguments[len(own) :], **keywords))

    theirs = [
        each.replace(annotation=known.type) if (known := declared(options).get(name)) else each
        for name, each in inspect.signature(options).parameters.items()
    ]
    with_keywords.__signature__ = signature.replace(parameters=[*own, *theirs])  # type: ignore[attr-defined]
    return with_keywords


def check_number(
    option: str, value: object, low: float, high: float = math.inf, *, whole: bool = False
) -> None:
    is_number = isinstance(value, Integral if whole else Real)
    number: Any = value
    if is_number and low <= number <= high and number < math.inf:
        return
    kind = "a whole number" if whole else "a number"
    bounds = f"of {low:,} or more" if high == math.inf else f"from {low:,} to {high:,}"
    raise OptionError.of(
        "{} must be {} {}, not {}", keyword(option), kind, bounds, f"{value!r:.40}"
    )


def check_choice(option: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise OptionError.of(
            "{} must be one of {}, not {}", keyword(option), ", ".join(choices), f"{value!r:.40}"
        )


def check_type(option: str, value: object, *kinds: type) -> None:
    """Refuse a value of any other type. None passes, as an option that was not given."""
    if value is not None and not isinstance(value, kinds):
        wanted = " or ".join(_TYPE_NAMES[kind] for kind in kinds)
        raise OptionError.of("{} takes {}, not {}", keyword(option), wanted, type(value).__name__)


def several(option: str, value: Any, *kinds: type) -> tuple[Any, ...]:
    """An option that may be repeated, as a tuple. It may be given as None, as one, or as a list."""
    is_one = isinstance(value, (*kinds, bytes)) or is_table(value)
    values = (value,) if is_one or not isinstance(value, Iterable) else tuple(value)
    for each in values:
        check_type(option, each, *kinds)
    return tuple(each for each in values if each is not None)


def is_table(value: object) -> bool:
    """Whether it is a data frame, of any library. A loop over one gives headers, not rows."""
    return hasattr(value, "columns")


def is_missing(value: object) -> bool:
    """Whether it is a data frame's missing value, which must not turn into the name Nan."""
    return not isinstance(value, str) and str(value) in ("None", "nan", "NaN", "NaT", "<NA>")
