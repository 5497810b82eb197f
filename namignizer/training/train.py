"""`namignizer.train`: read the names, plan the run, and see it through."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import numpy as np

from namignizer.checks import check_choice, check_switch, check_type
from namignizer.data_utils import NameData, read_names
from namignizer.data_utils.formats.memory import InMemory
from namignizer.data_utils.formats.sources import as_sources
from namignizer.data_utils.tables.columns import Choice
from namignizer.errors import OptionError
from namignizer.model.alphabet import Alphabet
from namignizer.model.settings import DEVICES, PRESETS
from namignizer.sampler import Sampler
from namignizer.streams import AnyPath
from namignizer.training.checkpoints import Checkpoints
from namignizer.training.cluster import Cluster, read_cluster
from namignizer.training.display import Display
from namignizer.training.output import checkpoint_path, claimed, output_path, refuse_to_lose_inputs
from namignizer.training.plan import (
    Plan,
    checked_defaults,
    given_settings,
    plan_new_run,
    plan_resumed_run,
)
from namignizer.training.plot import check_plot, draw_curves
from namignizer.training.progress import Callback, ProgressReporter
from namignizer.training.rendezvous import meet
from namignizer.training.run import Run
from namignizer.training.schedule import Schedule
from namignizer.training.signals import stop_requests
from namignizer.training.start import agreed_settings, untrained_model
from namignizer.training.tally import Tally
from namignizer.training.weighing import weigh


def train(
    data: AnyPath | Sequence[AnyPath] | None = None,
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
    name_column: Choice | Sequence[Choice] = None,
    count_column: Choice = None,
    gender_column: Choice = None,
    year_column: Choice = None,
    sheet: Choice | Sequence[Choice] = None,
    encoding: str | None = None,
    verbose: bool = True,
    label_column: Choice | Sequence[Choice] = None,
    default_labels: Mapping[str, str] | None = None,
    names: Iterable[Any] | None = None,
    progress: Callback | None = None,
) -> Sampler | None:
    """Train on `data`, a file or several, or on `names`, and return the model.

    `names` is a list of strings or of dicts, a dict of counts, or a data frame. With those and no
    `output`, nothing is written. `progress` is given a `Progress` after each step, and cancels the
    run by returning True. The other options are those of `namignizer train`, and None picks a
    setting from the data. Returns None in a dry run, and on a worker that is not the chief.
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
    for option, path in {"output": output, "start_from": start_from, "plot": plot}.items():
        check_type(option, path, str, os.PathLike)
    for option, switch in {"resume": resume, "force": force, "dry_run": dry_run}.items():
        check_switch(option, switch)
    if progress is not None and not callable(progress):
        raise OptionError.of("`progress` takes a function")
    sources = as_sources("data", data)
    if bool(sources) == (names is not None):
        raise OptionError.of("give either `data`, which is one or more files, or else `names`")

    display = Display(verbose)
    name_data = read_names(
        sources or InMemory.of(names),
        name_column=name_column,
        count_column=count_column,
        gender_column=gender_column,
        year_column=year_column,
        label_column=label_column,
        sheet=sheet,
        encoding=encoding,
        ascii=ascii,
    )
    display.data(name_data)
    defaults = checked_defaults(name_data, default_labels)
    if dry_run:
        return None

    cluster, output = read_cluster(), output_path(output, sources)
    refuse_to_lose_inputs(sources, start_from, output, plot)
    if resume and output is None:
        raise OptionError.of("`resume` needs the `output` of the run that was stopped")
    own_output = output if cluster.is_chief else None
    if plot is not None and cluster.is_chief:
        check_plot(Path(plot), output)
    with claimed(own_output, resume=resume, force=force) if own_output else nullcontext():
        if resume and output and checkpoint_path(output).exists():
            plan = plan_resumed_run(name_data, checkpoint_path(output), chosen, defaults)
        else:
            plan = plan_new_run(name_data, preset, start_from, chosen, defaults)
        display.say(plan.explanation)
        run = _carry_out(name_data, plan, own_output, device, cluster, display, progress)
        if not cluster.is_chief:
            return None
        if plot is not None:
            draw_curves(run.record, Path(plot))
        display.finish(run, output)
        return Sampler(output or run.best)


def _carry_out(
    data: NameData,
    plan: Plan,
    output: Path | None,
    device: str,
    cluster: Cluster,
    display: Display,
    progress: Callback | None,
) -> Run:
    reporter = ProgressReporter(progress)

    def report(run: Run, tally: Tally, share: float) -> bool:
        display.step(run, tally, share)
        return reporter.step(run, tally, share)

    with stop_requests() as stop:
        # TensorFlow takes seconds to import, so all that can be refused has been by now.
        from namignizer.training.tf.devices import Devices, tensorflow_errors_explained
        from namignizer.training.tf.model import NamignizerModel

        with tensorflow_errors_explained(cluster.workers):
            if cluster.workers > 1:
                display.say(f"Waiting for all {cluster.workers} workers")
                meet(cluster, stop)
            devices = Devices(device, cluster.workers)
            stop.listen()  # again, since with several workers TensorFlow takes SIGTERM for itself
            settings = agreed_settings(data, plan, devices)
            with devices.strategy.scope():
                model = NamignizerModel(Alphabet.of(data.names), settings, data.label_set)
            run = Run(data, model, plan.checkpoint or untrained_model(data, plan, model), devices)
            display.start(run, devices.description)
            checkpoints = Checkpoints(run, output)
            with display.epochs(), checkpoints.kept_safe():
                _train_epochs(run, Schedule(run, devices, stop, report), checkpoints, display)
    return run


def _train_epochs(run: Run, schedule: Schedule, checkpoints: Checkpoints, display: Display) -> None:
    from namignizer.training.tf.epoch import run_epoch

    settings = run.model.settings
    while not run.record.finished:
        data = run.training_data
        weights, labels = weigh(data, settings.count_power, run.best.default_labels)
        run_epoch(
            run.model,
            data.names,
            weights,
            run.epoch_size,
            labels=labels,
            rng=np.random.default_rng([settings.seed, len(run.record.training_losses)]),
            progress=schedule.before_step,
            on_step=schedule.after_step,
        )
        if schedule.is_stopped:  # a part of an epoch counts for nothing
            return
        run.judge_epoch(schedule.tally.loss, schedule.is_out_of_time)
        checkpoints.after_epoch()
        display.epoch(run, schedule.tally)
