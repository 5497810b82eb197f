"""From names to a trained model. Start at train.py.

Importing this package loads no TensorFlow: the names that need it are imported on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from namignizer.model.settings import Settings

if TYPE_CHECKING:
    from namignizer.training.tf.epoch import run_epoch
    from namignizer.training.tf.loss_scale import DynamicLossScaleManager
    from namignizer.training.tf.model import NamignizerModel

__all__ = ["DynamicLossScaleManager", "NamignizerModel", "Settings", "run_epoch"]
_MODULES = {
    "DynamicLossScaleManager": "loss_scale",
    "NamignizerModel": "model",
    "run_epoch": "epoch",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'namignizer.training' has no attribute {name!r}")
    return getattr(import_module(f"namignizer.training.tf.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
