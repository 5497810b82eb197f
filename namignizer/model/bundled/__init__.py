"""The models that come with the package. An id stays, but a release may train its model again."""

import os
from pathlib import Path

IDS = ("world", "us")
DEFAULT = "world"


def path_of(model_id: str) -> Path:
    return Path(__file__).with_name(f"{model_id}.safetensors")


def locate(model: str | os.PathLike[str]) -> Path:
    """A file of that name, or else the bundled model with that id."""
    model_id = os.fspath(model).lower()
    return path_of(model_id) if model_id in IDS and not Path(model).is_file() else Path(model)


def title_of(path: Path) -> str:
    """A bundled model's id, or else the file's name, which must not pass for an id."""
    for model_id in IDS:
        if path.resolve() == path_of(model_id).resolve():
            return model_id
    return f"./{path.name}" if path.name in IDS else path.name
