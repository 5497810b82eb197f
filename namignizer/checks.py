"""Checks on the values of options, whether they come from a terminal or from Python."""

import math
import os
from collections.abc import Collection, Iterable, Mapping
from numbers import Integral, Real
from typing import Any

from namignizer.errors import OptionError, keyword

_TYPE_NAMES: dict[type, str] = {
    str: "text",
    Integral: "a whole number",
    os.PathLike: "a path",
    Mapping: "a dict",
}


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
    """None passes, as an option that was not given."""
    if value is not None and not isinstance(value, kinds):
        wanted = " or ".join(_TYPE_NAMES[kind] for kind in kinds)
        raise OptionError.of("{} takes {}, not {}", keyword(option), wanted, type(value).__name__)


def check_switch(option: str, value: object) -> None:
    """The text "no" would count as true."""
    if isinstance(value, Iterable):
        raise OptionError.of(
            "{} takes True or False, not {}", keyword(option), type(value).__name__
        )


def several(option: str, value: Any, *kinds: type) -> tuple[Any, ...]:
    """An option that may be repeated, as a tuple. It may be given as None, as one, or as a list."""
    is_one = isinstance(value, (*kinds, bytes)) or is_table(value)
    values = (value,) if is_one or not isinstance(value, Iterable) else tuple(value)
    for each in values:
        check_type(option, each, *kinds)
    return tuple(each for each in values if each is not None)


def is_table(value: object) -> bool:
    """A data frame, of any library. Looped over, it gives its headers and not its rows."""
    return hasattr(value, "columns")


def is_missing(value: object) -> bool:
    """A data frame's missing value is a blank, and must not turn into the name Nan."""
    return not isinstance(value, str) and str(value) in ("None", "nan", "NaN", "NaT", "<NA>")
