"""TensorFlow and Keras, imported without their start-up chatter. Errors are still raised."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from namignizer.errors import TrainingError
from namignizer.streams import plug_closed_streams

__all__ = ["Tensor", "keras", "tf", "uses_cudnn"]

Tensor: TypeAlias = Any


@contextmanager
def _stderr_silenced() -> Iterator[None]:
    """TensorFlow's C++ code logs to descriptor 2 before it reads any setting."""
    plug_closed_streams()
    original = os.dup(2)
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(original, 2)
        os.close(original)


# XLA stays off: it rules out cuDNN on a GPU, and is slower on a CPU.
os.environ["KERAS_BACKEND"] = "tensorflow"
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "1")  # faster, but off by default on some CPUs
os.environ.setdefault("TF_FORCE_GPU_ALLOW_GROWTH", "true")  # take GPU memory as it is needed

try:
    with _stderr_silenced():
        import keras
        import tensorflow as tf
except ImportError as error:
    raise TrainingError(
        f"training needs TensorFlow 2.20 and Keras 3.12 or newer ({str(error)[:200]}). There are "
        "none for Intel Macs, Windows on ARM or the newest Python. Train on another machine, and "
        "use the model here"
    ) from error

if os.environ["TF_CPP_MIN_LOG_LEVEL"] == "3":
    tf.get_logger().setLevel("ERROR")


def uses_cudnn() -> bool:
    """On a GPU, Keras calls cuDNN for an LSTM such as layers.py builds."""
    return bool(tf.config.get_visible_devices("GPU"))
