"""What a run shows on standard error: a progress bar in a terminal, and plain lines always."""

import math
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO, cast

import numpy as np
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from namignizer.alphabet import Alphabet, capitalise
from namignizer.data_utils import NameData
from namignizer.data_utils.name_data import ENOUGH_NAMES, FEWEST_TO_HOLD_OUT_FROM
from namignizer.errors import quote
from namignizer.streams import Messages, printable
from namignizer.training.progress import sample_names
from namignizer.training.run import EpochStats, Run

_MOST_LINES = 25  # a longer run prints only some of its epochs, to fit on a screen


class Display:
    def __init__(self, verbose: bool) -> None:
        self._console = Console(file=cast(TextIO, Messages()), quiet=not verbose, highlight=False)
        self._bar = Progress(
            TextColumn("{task.description}"),
            BarColumn(bar_width=20),
            TimeRemainingColumn(compact=True),
            TextColumn("left  {task.fields[figures]}"),
            console=self._console,
            transient=True,
            redirect_stdout=False,  # or a program that calls `train` would lose its own prints
            redirect_stderr=False,
            disable=not self._console.is_terminal,
            refresh_per_second=4,
        )
        self._task = self._bar.add_task("Starting", total=1, figures="")

    def say(self, text: str, style: str = "") -> None:
        self._console.print(printable(text), style=style, markup=False, emoji=False, soft_wrap=True)

    def data(self, data: NameData) -> None:
        for note in data.notes:
            self.say(note)
        letters = Alphabet.of(data.names).letters
        top = np.argsort(-data.counts, kind="stable")[:5]
        self.say(f"Names: {len(data.names):,} distinct, total count {data.counts.sum():,.12g}")
        self.say(
            "Top names: "
            + ", ".join(f"{capitalise(data.names[i])} ({data.counts[i]:,.12g})" for i in top)
        )
        self.say(f"Alphabet: {len(letters):,} letters, {quote(letters, 100)}")
        self.say(f"Labels: {data.label_set}")
        if len(data.names) < ENOUGH_NAMES:
            warning = (
                "Warning: this is a tiny list. Expect near copies of its names, and names in the "
                "style that training starts from"
            )
            if len(data.names) < FEWEST_TO_HOLD_OUT_FROM:
                warning += ", and scores with no percentile, as no name can be held out"
            self.say(f"{warning}. Forty names work, and a hundred do better.", "yellow")

    def start(self, run: Run, devices: str) -> None:
        settings, held_out = run.model.settings, run.best.held_out
        precision = settings.precision
        if precision == "bfloat16" and "GPU" in devices:
            precision += " (but float32 in the LSTM, as cuDNN has no bfloat16 one)"
        self.say(
            f"LSTM {settings.layers} x {settings.hidden_size} on {devices}, {precision}, "
            f"seed {settings.seed}, {len(held_out.names):,} names held out"
        )
        if held_out.optimistic:
            self.say(
                "The model that this one starts from knows some of those, so held-out figures "
                "and percentiles are optimistic."
            )

    @contextmanager
    def epochs(self) -> Iterator[None]:
        self.say("")
        self.say("        perplexity", "bold")
        self.say("epoch  train  held-out  letters/s  samples", "bold")
        with self._bar:
            yield

    def step(self, run: Run, stats: EpochStats, fraction: float) -> None:
        self._bar.update(
            self._task,
            completed=min(fraction, 0.999),
            description=f"Epoch {run.epoch + 1}/{run.planned_epochs}",
            figures=f"perplexity {stats.perplexity:.2f}  {stats.letters_per_second:,.0f} letters/s",
        )

    def epoch(self, run: Run, stats: EpochStats) -> None:
        history = run.history
        refit_begins, done = run.epoch == 0, len(history.training_losses)
        number = done if refit_begins else run.epoch
        if number % math.ceil(run.planned_epochs / _MOST_LINES) == 0 or history.finished:
            losses = history.held_out_losses[done - 1 :]
            held_out = f"{math.exp(losses[0]):.2f}" if losses else "-"
            self.say(
                f"{number:5}  {stats.perplexity:5.2f}  {held_out:>8}  "
                f"{stats.letters_per_second:9,.0f}  {', '.join(_samples(run))}"
            )
        if refit_begins:
            self.say(f"Epoch {history.best_epoch} was best. Training again, with every name.")
            self._bar.reset(self._task, figures="")

    def finish(self, run: Run, output: Path | None) -> None:
        self.say("")
        if scale := run.model.optimizer.loss_scale:
            dropped = int(scale.dropped_steps)
            self.say(f"Loss scale {scale.get_loss_scale():,.0f}, after {dropped:,} dropped steps")
        loss = run.best.held_out.loss
        figures = f": held-out loss {loss:.3f}, perplexity {math.exp(loss):.2f}" if loss else ""
        if output is None:
            self.say(f"Done{figures}", "green")
            return
        self.say(f"Saved {output}{figures}", "green")
        self.say(f"Next: namignizer generate-names -m {shlex.quote(str(output))}", "bold")


def _samples(run: Run) -> list[str]:
    names = sample_names(run)
    return names[:3] if len("".join(names)) > 36 else names
