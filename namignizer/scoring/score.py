"""What scoring returns."""

from dataclasses import dataclass, field
from typing import Any

from namignizer.model.typed_names import NOT_A_NAME, UNSCORABLE

PLAUSIBLE, UNUSUAL, IMPLAUSIBLE = "plausible", "unusual", "implausible"
VERDICTS = (PLAUSIBLE, UNUSUAL, IMPLAUSIBLE, NOT_A_NAME, UNSCORABLE)
FLAGGED = (IMPLAUSIBLE, NOT_A_NAME)
SEVERITY = {PLAUSIBLE: 0, UNUSUAL: 1, UNSCORABLE: 2, IMPLAUSIBLE: 3, NOT_A_NAME: 4}
EXPLAINED_FIELDS = ("letters", "labels")  # those that only `explain` fills
END_LETTER = "end"


@dataclass(frozen=True, slots=True)
class LetterScore:
    """One letter of a scored name, and how well the model foresaw it."""

    letter: str  # or "end"
    surprise: float  # minus the natural log of its probability
    expected: tuple[str, ...]  # the likeliest letters at this point


@dataclass(frozen=True, slots=True, kw_only=True)
class Score:
    """How name-like one name is. The guide's "Output fields" gives the meaning of each."""

    name: str  # as given
    log_prob: float | None = None
    perplexity: float | None = None
    percentile: float | None = None
    verdict: str
    reason: str | None = None
    known: bool = False
    scored_as: str | None = None
    gender: str | None = None
    gender_confidence: float | None = None
    year: int | None = None
    letters: tuple[LetterScore, ...] | None = None
    column: str | None = None  # of the file that it came from
    # For each label, its likeliest values as {"value", "probability"}.
    labels: dict[str, list[dict[str, Any]]] | None = field(default=None, hash=False)
    year_origin: str | None = None  # whose births `year` is of
    origin: str | None = None
    origin_confidence: float | None = None
