"""The learning curves as a picture."""

import os
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from namignizer.errors import OptionError, TrainingError
from namignizer.streams import replacing
from namignizer.training.run import History

_SUFFIXES = (".png", ".svg", ".pdf")


def check_plot(path: Path, output: Path | None) -> None:
    """Refuse a plot that could not be written, before any time is spent on training."""
    if path.suffix.lower() not in _SUFFIXES:
        raise OptionError.of("`plot` must end in one of {}", ", ".join(_SUFFIXES))
    if output and path.resolve() == output.resolve():
        raise OptionError.of("`plot` and `output` name the same file")
    if path.is_dir() or not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise TrainingError(f"cannot write the plot {path}")
    if not find_spec("matplotlib"):
        raise TrainingError.of("`plot` needs matplotlib: install Namignizer with its plot extra")


def draw_curves(history: History, path: Path) -> None:
    from matplotlib.figure import Figure  # optional, and slow to import
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(7, 4), dpi=120, layout="constrained")
    axes = figure.subplots()
    split = history.refit_after or len(history.training_losses)
    curves = {
        "training (with dropout)": history.training_losses[:split],
        "held-out": history.held_out_losses,
        "training again, with every name": history.training_losses[split:],
    }
    for label, losses in curves.items():
        if losses:
            axes.plot(np.arange(len(losses)) + 1, np.exp(losses), ".-", label=label)
    if history.held_out_losses:
        best = np.exp(min(history.held_out_losses))
        axes.plot(history.best_epoch, best, "k*", markersize=11, label=f"best held-out: {best:.2f}")
    axes.set(title="Learning curves", xlabel="epoch", ylabel="perplexity (lower is better)")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.legend(frameon=False)
    try:
        with replacing(path) as file:
            figure.savefig(file, format=path.suffix[1:].lower())
    except OSError as error:
        raise TrainingError(f"the model is saved, but not {path}: {error.strerror}") from error
