"""What a request may hold. None of it can name a path: lists are words, and the rest are ids.

The keywords follow from the library's options, which check their values.
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field, create_model

from namignizer.checks import WordFiles, declared
from namignizer.model import bundled
from namignizer.options import FileOptions, GenerateOptions, ReadOptions, ScoreOptions

MAX_GENERATED, MAX_SCORED = 1_000, 10_000  # names, so that no request holds the server for long


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    def keywords(self, options: type) -> dict[str, Any]:
        return {name: getattr(self, name) for name in declared(options)}


def _body_with(options: type) -> Any:
    fields: dict[str, Any] = {
        name: (list[str] | None if isinstance(option, WordFiles) else kind, default)
        for name, (kind, option, default) in declared(options).items()
    }
    return create_model("Options", __base__=Body, **fields)


_GenerateFields: Any = _body_with(GenerateOptions)
_ScoreFields: Any = _body_with(ScoreOptions)
_FileFields: Any = _body_with(FileOptions)
_ReadFields: Any = _body_with(ReadOptions)


def controls_for(options: type) -> dict[str, dict[str, Any]]:
    """What the page needs to offer each option: its sort, its help and its default."""
    return {
        name: {"sort": type(option).__name__, "help": option.help, "default": default}
        for name, (_, option, default) in declared(options).items()
    }


class Generate(_GenerateFields):
    model: str = bundled.DEFAULT


class Score(_ScoreFields):
    model: str = bundled.DEFAULT
    names: list[str | None] = Field(max_length=MAX_SCORED)


class OneName(Body):
    model: str = bundled.DEFAULT
    name: str


class Judge(OneName):
    allow: list[str] | None = None


class File(_FileFields):
    upload: str


class Screen(_ScoreFields, File):
    model: str = bundled.DEFAULT


class Read(_ReadFields):
    upload: str


class Train(Read):
    name: str
    replace: bool = False
    add_to: str | None = None  # a model, whose own list is kept
    added_labels: dict[str, str] = Field({}, max_length=100)  # for added names that have none


class Star(Body):
    name: str = Field(min_length=1, max_length=1_000)
    origin: str | None = Field(None, max_length=1_000)
    gender: str | None = Field(None, max_length=1_000)
    parts: dict[str, str] | None = Field(None, max_length=100)
