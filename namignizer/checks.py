"""Checks on the values of options, whether they come from a terminal or from Python."""

import math
import os
from collections.abc import Collection, Iterable, Mapping
from numbers import Integral, Real
from typing import Any

from namignizer.errors import OptionError

_TYPE_NAMES: dict[type, str] = {
    str: "text",
    Integral: "a whole number",
    os.PathLike: "a path",
    Mapping: "a dict",
}


def check_number(
    option: str, value: float | None, low: float, high: float = math.inf, *, whole: bool = False
) -> None:
    """Refuse a value outside `low` to `high`. None means that the option was not given."""
    if value is None:
        return
    if isinstance(value, Integral if whole else Real) and low <= value <= high and value < math.inf:
        return
    kind = "a whole number" if whole else "a number"
    bounds = f"of {low:,} or more" if high == math.inf else f"from {low:,} to {high:,}"
    raise OptionError(f"`{option}` must be {kind} {bounds}, not {value!r}")


def several(option: str, value: Any, *kinds: type) -> tuple[Any, ...]:
    """An option that may be repeated, as a tuple. It may be given as None, one, or a list."""
    if value is None:
        return ()
    is_one = isinstance(value, (*kinds, bytes, Mapping)) or not isinstance(value, Iterable)
    values = (value,) if is_one else tuple(value)
    for each in values:
        check_type(option, each, *kinds)
    return values


def check_type(option: str, value: object, *kinds: type) -> None:
    if not isinstance(value, kinds):
        wanted = " or ".join(_TYPE_NAMES[kind] for kind in kinds)
        raise OptionError(f"`{option}` takes {wanted}, not {type(value).__name__}")


def check_choice(option: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise OptionError(f"`{option}` must be one of {', '.join(choices)}, not {value!r}")
