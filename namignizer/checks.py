"""Checks on the values of options, whether they come from a terminal or from Python."""

import math
from collections.abc import Collection
from numbers import Integral, Real

from namignizer.errors import OptionError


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


def check_choice(option: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise OptionError(f"`{option}` must be one of {', '.join(choices)}, not {value!r}")
