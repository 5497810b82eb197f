"""What is asked of `generate`. Every front end's options are checked here, and only here."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral

from namignizer.checks import check_number, check_switch, check_type, several
from namignizer.errors import OptionError, keyword, quote
from namignizer.generating.constraints import Constraints
from namignizer.model.alphabet import MAX_NAME_LENGTH
from namignizer.word_list import WordList

MAX_NAMES = 1_000_000
MAX_LIKES = 20
MAX_CAST = 1_000  # with `distinct`, each name is compared with all the others
TEMPERATURE, TOP_P = 0.8, 1.0
_CONTRADICTIONS = (
    ("allow_known", "min_distance"),
    ("known_only", "min_distance"),
    ("distinct", "allow_repeats"),
)
_SYLLABLES = re.compile(r"\s*([0-9]{1,2})\s*(?:[-–]\s*([0-9]{1,2})\s*)?")


@dataclass(frozen=True, kw_only=True)
class Request:
    n: int
    seed: int | None
    temperature: float
    top_p: float
    constraints: Constraints
    labels: tuple[tuple[str, str], ...]  # keys and values, as typed
    like: tuple[str, ...]
    allow_known: bool
    allow_repeats: bool
    min_distance: int
    exclude: WordList
    block: WordList
    template: str | None
    known_only: bool
    syllables: range | None
    distinct: bool

    def __post_init__(self) -> None:
        check_number("n", self.n, 1, MAX_NAMES, whole=True)
        if self.seed is not None:
            check_number("seed", self.seed, 0, whole=True)
        check_number("temperature", self.temperature, 0.01, 10)
        check_number("top_p", self.top_p, 0.01, 1)
        check_number("min_distance", self.min_distance, 0, MAX_NAME_LENGTH, whole=True)
        check_type("template", self.template, str)
        for switch in ("allow_known", "allow_repeats", "known_only", "distinct"):
            check_switch(switch, getattr(self, switch))
        for one, other in _CONTRADICTIONS:
            if getattr(self, one) and getattr(self, other):
                raise OptionError.of(
                    "{} and {} contradict each other", keyword(one), keyword(other)
                )
        if self.distinct and self.n > MAX_CAST:
            raise OptionError.of("`distinct` gives up to {:,} names, not {:,}", MAX_CAST, self.n)
        if len(self.like) > MAX_LIKES:
            raise OptionError.of("`like` takes up to {} names, not {:,}", MAX_LIKES, len(self.like))

    def limits(self) -> list[str]:
        """The options that a user could relax, to get more names."""
        return [*self.constraints.given(), *(["syllables"] if self.syllables else [])]

    def for_a_later_slot(self) -> "Request":
        """What is asked of the letters holds for a template's first slot alone."""
        return replace(self, constraints=Constraints(), syllables=None)


def asked_syllables(syllables: int | str | Sequence[int] | None) -> range | None:
    """From 2, "2", "2-3" or (2, 3)."""
    if syllables is None:
        return None
    ends = several("syllables", syllables, Integral, str)
    found = _SYLLABLES.fullmatch("-".join(map(str, ends)))
    if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]):
        raise OptionError.of("`syllables` must look like 2 or 2-3, not {}", quote(str(syllables)))
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def asked_labels(
    labels: Mapping[str, str] | None,
    gender: str | None,
    year: int | str | None,
    kind: str | None,
    origin: str | None,
) -> tuple[tuple[str, str], ...]:
    """`labels`, and the options that are short for one."""
    words = {"gender": gender, "kind": kind, "origin": origin}
    for option, word in words.items():
        check_type(option, word, str)
    check_type("year", year, Integral, str)
    check_type("labels", labels, Mapping)
    for value in (labels or {}).values():
        check_type("labels", value, str, Integral)
    pairs = [*words.items(), ("decade", year), *(labels or {}).items()]
    return tuple((str(key), str(value)) for key, value in pairs if value is not None)
