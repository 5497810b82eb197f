"""`namignizer.train`: read the names, plan the run, and see it through."""

import os
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path

import numpy as np

from namignizer.checks import check_choice
from namignizer.data_utils import NameData, read_names
from namignizer.data_utils.formats.sources import STDIN, Source, as_sources
from namignizer.data_utils.tables.columns import Choice
from namignizer.errors import OptionError
from namignizer.model.alphabet import Alphabet
from namignizer.model.settings import DEVICES, PRESETS
from namignizer.sampler.sampler import Sampler
from namignizer.training.checkpoints import Checkpoints
from namignizer.training.cluster import Cluster, read_cluster
from namignizer.training.display import Display
from namignizer.training.output import checkpoint_path, claimed
from namignizer.training.plan import (
    Plan,
    checked_defaults,
    given_settings,
    plan_new_run,
    plan_resumed_run,
)
from namignizer.training.plot import check_plot, draw_curves
from namignizer.training.run import Run
from namignizer.training.schedule import Schedule
from namignizer.training.signals import stop_requests
from namignizer.training.start import agreed_settings, untrained_model


def train(
    data: Source | Sequence[Source],
    output: str | os.PathLike[str] | None = None,
    *,
    preset: str = "default",
    start_from: str | os.PathLike[str] = "auto",
    epochs: int | None = None,
    time_limit: float | None = None,
    count_power: float | None = None,
    ascii: bool = False,
    seed: int | None = None,
    resume: bool = False,
    force: bool = False,
    dry_run: bool = False,
    plot: str | os.PathLike[str] | None = None,
    device: str = "auto",
    precision: str | None = None,
    noise: float | None = None,
    scheduled_sampling: float | None = None,
    hidden_size: int | None = None,
    layers: int | None = None,
    dropout: float | None = None,
    learning_rate: float | None = None,
    batch_size: int | None = None,
    max_grad_norm: float | None = None,
    name_column: Choice = None,
    count_column: Choice = None,
    gender_column: Choice = None,
    year_column: Choice = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    verbose: bool = True,
    label_column: Choice | Sequence[Choice] = None,
    default_labels: Mapping[str, str] | None = None,
) -> Sampler | None:
    """Train on a file of names, or several, and save the model. None picks a setting from the data.

    Returns the model, except in a dry run and on a worker that is not the chief.
    """
    chosen = given_settings(
        epochs=epochs,
        time_limit=time_limit,
        count_power=count_power,
        seed=seed,
        precision=precision,
        noise=noise,
        scheduled_sampling=scheduled_sampling,
        hidden_size=hidden_size,
        layers=layers,
        dropout=dropout,
        learning_rate=learning_rate,
        batch_size=batch_size,
        max_grad_norm=max_grad_norm,
    )
    check_choice("preset", preset, PRESETS)
    check_choice("device", device, DEVICES)
    sources = as_sources(data)

    display = Display(verbose)
    names = read_names(
        sources,
        name_column=name_column,
        count_column=count_column,
        gender_column=gender_column,
        year_column=year_column,
        label_column=label_column,
        sheet=sheet,
        encoding=encoding,
        ascii=ascii,
    )
    display.data(names)
    defaults = checked_defaults(names, default_labels)
    if dry_run:
        return None

    output, plot = _output_path(output, sources), None if plot is None else Path(plot)
    cluster = read_cluster()
    if plot and cluster.is_chief:
        check_plot(plot)
        if plot.resolve() == output.resolve():
            raise OptionError("`plot` and `output` name the same file")
    with claimed(output, resume=resume, force=force) if cluster.is_chief else nullcontext():
        if resume and checkpoint_path(output).exists():
            plan = plan_resumed_run(names, checkpoint_path(output), chosen, defaults)
        else:
            plan = plan_new_run(names, preset, start_from, chosen, defaults)
        display.say(plan.explanation)
        _carry_out(names, plan, output, plot, device, cluster, display)
        return Sampler(output) if cluster.is_chief else None


def _carry_out(
    names: NameData,
    plan: Plan,
    output: Path,
    plot: Path | None,
    device: str,
    cluster: Cluster,
    display: Display,
) -> None:
    with stop_requests() as stop:
        # TensorFlow takes seconds to import, so all that can be refused has been by now.
        from namignizer.training.tf.devices import Devices, tensorflow_errors_explained
        from namignizer.training.tf.model import NamignizerModel

        with tensorflow_errors_explained(cluster.workers):
            devices = Devices(device, cluster.workers)
            settings = agreed_settings(names, plan, devices)
            with devices.strategy.scope():
                model = NamignizerModel(Alphabet.of(names.names), settings, names.label_set)
            run = Run(names, model, plan.checkpoint or untrained_model(names, plan, model), devices)
            display.start(run, devices.description)
            checkpoints = Checkpoints(run, output if cluster.is_chief else None)
            with display.epochs(), checkpoints.kept_safe():
                _train_epochs(run, Schedule(run, devices, stop, display.step), checkpoints, display)
    if cluster.is_chief:
        if plot:
            draw_curves(run.record, plot)
        display.finish(run, output)


def _train_epochs(run: Run, schedule: Schedule, checkpoints: Checkpoints, display: Display) -> None:
    from namignizer.training.tf.epoch import run_epoch

    settings = run.model.settings
    while not run.record.finished:
        data = run.training_data
        run_epoch(
            run.model,
            data.names,
            data.counts**settings.count_power,
            run.epoch_size,
            labels=data.labels,
            rng=np.random.default_rng([settings.seed, len(run.record.training_losses)]),
            progress=schedule.before_step,
            on_step=schedule.after_step,
        )
        if schedule.is_stopped:  # a part of an epoch counts for nothing
            return
        run.judge_epoch(schedule.tally.loss, schedule.is_out_of_time)
        checkpoints.after_epoch()
        display.epoch(run, schedule.tally)


def _output_path(output: str | os.PathLike[str] | None, sources: Sequence[Source]) -> Path:
    if output is None:
        stem = "" if sources[0] == STDIN else Path(sources[0]).name.partition(".")[0]
        output = f"{stem or 'names'}.safetensors"
    path = Path(output)
    if os.path.exists(path) and any(s != STDIN and path.samefile(s) for s in sources):  # noqa: PTH110
        raise OptionError(f"`output` {path} would overwrite the names that it is trained on")
    return path
