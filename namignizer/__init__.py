"""Learns what names look like, letter by letter, then invents new ones and scores given ones."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from namignizer.errors import (
    DataError,
    ModelFileError,
    NamignizerError,
    OptionError,
    TooFewNamesError,
    TrainingError,
    TrainingInterrupted,
)
from namignizer.generating.results import GeneratedName
from namignizer.sampler import Sampler, load
from namignizer.scoring.score import LetterScore, Score

if TYPE_CHECKING:
    from namignizer.replacing.tables import replace_names
    from namignizer.training.progress import Progress
    from namignizer.training.train import train

__version__ = "1.1.0"
__all__ = [
    "DataError",
    "GeneratedName",
    "LetterScore",
    "ModelFileError",
    "NamignizerError",
    "OptionError",
    "Progress",
    "Sampler",
    "Score",
    "TooFewNamesError",
    "TrainingError",
    "TrainingInterrupted",
    "load",
    "replace_names",
    "train",
]


def __getattr__(name: str) -> Any:
    """Import on first use what generating and scoring do not need, so that they start quickly."""
    if name == "train":
        return import_module("namignizer.training.train").train
    if name == "replace_names":
        return import_module("namignizer.replacing.tables").replace_names
    if name == "Progress":
        return import_module("namignizer.training.progress").Progress
    if name in ("data_utils", "training"):
        return import_module(f"namignizer.{name}")
    raise AttributeError(f"module 'namignizer' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__", "data_utils", "training"]
