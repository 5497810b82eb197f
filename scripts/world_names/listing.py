"""What every source of names is read into."""

from enum import Enum, auto
from typing import NamedTuple


class Listing(NamedTuple):
    name: str  # as written
    gender: str = ""
    number: float = 1
    decade: str = ""  # its first year
    own_script: tuple[
        str, ...
    ] = ()  # its forms, where the source pairs them with its Latin spelling


class Figures(Enum):
    """What a source's numbers are good for."""

    COUNTS = auto()  # they are people
    WEIGHTS = auto()  # they are in proportion to people
    ORDER = auto()  # a higher one is commoner, and no more can be said


class Source(NamedTuple):
    listings: list[Listing]
    figures: Figures = Figures.ORDER
    people: float = 0  # that it is the commonest names of, if it does not list them all
    is_vouched_for: bool = False  # each name was chosen as one of its origin, in its own spelling
    has_accents: bool = True


def decade_in(year: int, first_year: int) -> str:
    """A year's decade, or none if the register starts in the second half of that decade."""
    decade = year // 10 * 10
    return str(decade) if first_year - decade <= 5 else ""
