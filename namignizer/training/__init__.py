"""The only importer of TensorFlow. run.py calls epoch.py, which calls step.py, on model.py."""

from namignizer.model.settings import Settings
from namignizer.training.epoch import run_epoch
from namignizer.training.loss_scale import DynamicLossScaleManager
from namignizer.training.model import NamignizerModel

__all__ = ["DynamicLossScaleManager", "NamignizerModel", "Settings", "run_epoch"]
