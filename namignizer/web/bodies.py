"""What a request may hold. None of it can name a path: lists are words, and the rest are ids.

The keywords are those of the Python API, which checks their values.
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from namignizer.generating.request import TEMPERATURE, TOP_P
from namignizer.model import bundled
from namignizer.sampler import FLAG_RATE

MAX_GENERATED, MAX_SCORED = 1_000, 10_000
Choice = str | int


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    def keywords(self, *others: str) -> dict[str, Any]:
        """For the library: all but the ids."""
        return self.model_dump(exclude={"model", "upload", *others})


class Generate(Body):
    model: str = bundled.DEFAULT
    n: int = Field(10, le=MAX_GENERATED)
    seed: int | None = None
    temperature: float = TEMPERATURE
    top_p: float = TOP_P
    starts_with: str | None = None
    ends_with: str | None = None
    contains: str | None = None
    pattern: str | None = None
    min_length: int | None = None
    max_length: int | None = None
    gender: str | None = None
    year: int | str | None = None
    like: list[str] | str | None = None
    allow_known: bool = False
    allow_repeats: bool = False
    min_distance: int = 0
    exclude: list[str] | None = None
    block: list[str] | None = None
    labels: dict[str, Choice] | None = None
    kind: str | None = None
    origin: str | None = None
    template: str | None = None
    known_only: bool = False
    syllables: int | str | list[int] | None = None
    distinct: bool = False


class Scoring(Body):
    model: str = bundled.DEFAULT
    flag_rate: float = FLAG_RATE
    block: list[str] | None = None
    only_flagged: bool = False


class Score(Scoring):
    names: list[str | None] = Field(max_length=MAX_SCORED)
    explain: bool = False


class Judge(Body):
    model: str = bundled.DEFAULT
    name: str


class File(Body):
    upload: str
    sheet: list[Choice] | None = None
    encoding: str | None = None


class Screen(Scoring, File):
    name_column: list[Choice] | None = None


class Read(File):
    name_column: list[Choice] | None = None
    count_column: Choice | None = None
    gender_column: Choice | None = None
    year_column: Choice | None = None
    label_column: list[Choice] | None = None


class Train(Read):
    name: str
    replace: bool = False


class Star(Body):
    name: str = Field(min_length=1, max_length=1_000)
