"""TensorFlow and Keras, imported without their start-up chatter. Errors are still raised."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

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


os.environ["KERAS_BACKEND"] = "tensorflow"
os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "1")  # faster, but off by default on some CPUs
os.environ.setdefault("TF_FORCE_GPU_ALLOW_GROWTH", "true")  # take GPU memory as it is needed

with _stderr_silenced():
    import keras
    import tensorflow as tf
    from keras.src.backend.tensorflow.rnn import cudnn_ok

if os.environ["TF_CPP_MIN_LOG_LEVEL"] == "3":
    tf.get_logger().setLevel("ERROR")


def uses_cudnn(lstm: Any) -> bool:
    """Keras's own test: a GPU is visible, and the layer meets cuDNN's conditions."""
    cell = lstm.cell
    return bool(cudnn_ok(cell.activation, cell.recurrent_activation, lstm.unroll, cell.use_bias))
