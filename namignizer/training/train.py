"""`namignizer.train`: read the names, plan the run, and see it through."""

from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from namignizer.alphabet import Alphabet
from namignizer.checks import takes
from namignizer.data_utils import NameData
from namignizer.data_utils.read import read_sources
from namignizer.errors import OptionError
from namignizer.options import TrainOptions
from namignizer.readers.sources import InMemory, as_sources
from namignizer.sampler import Sampler
from namignizer.streams import path_to_write
from namignizer.training.cluster import Cluster, meet, read_cluster
from namignizer.training.display import Display
from namignizer.training.output import (
    Checkpoints,
    checkpoint_path,
    claimed,
    output_path,
    refuse_to_lose_inputs,
)
from namignizer.training.plan import (
    Plan,
    agreed_settings,
    checked_defaults,
    plan_new_run,
    plan_resumed_run,
    untrained_model,
)
from namignizer.training.plot import check_plot, draw_curves
from namignizer.training.progress import Callback, ProgressReporter
from namignizer.training.run import EpochStats, Run
from namignizer.training.schedule import Schedule
from namignizer.training.signals import stop_requests
from namignizer.training.weighing import weigh


@dataclass(frozen=True, kw_only=True)
class _Training(TrainOptions):
    """The options of `train`, with the three that have no flag."""

    verbose: bool = True
    names: Iterable[Any] | None = None
    progress: Callback | None = None


@takes(_Training)
def train(options: _Training) -> Sampler | None:
    """Train on `data`, a file or several, or on `names`, and return the model.

    `names` is a list of strings or of dicts, a dict of counts, or a data frame. With those and no
    `output`, nothing is written. `progress` is given a `Progress` after each step, and cancels the
    run by returning True. The other options are those of `namignizer train`, and None picks a
    setting from the data. Returns None in a dry run, and on a worker that is not the chief.
    """
    names, progress, plot, resume = options.names, options.progress, options.plot, options.resume
    if progress is not None and not callable(progress):
        raise OptionError.of("`progress` takes a function")
    sources = as_sources("data", options.data)
    if bool(sources) == (names is not None):
        raise OptionError.of("give either `data`, which is one or more files, or else `names`")

    display = Display(options.verbose)
    name_data = read_sources(sources or InMemory.of(names), options)
    display.data(name_data)
    defaults = checked_defaults(name_data, options.default_labels)
    if options.dry_run:
        return None

    cluster, output = read_cluster(), output_path(options.output, sources)
    refuse_to_lose_inputs(sources, options.start_from, output, plot)
    if resume and output is None:
        raise OptionError.of("`resume` needs the `output` of the run that was stopped")
    own_output = output if cluster.is_chief else None
    if plot is not None and cluster.is_chief:
        check_plot(path_to_write("plot", plot), output)
    with claimed(own_output, resume=resume, force=options.force) if own_output else nullcontext():
        if resume and output and checkpoint_path(output).exists():
            plan = plan_resumed_run(name_data, checkpoint_path(output), options.settings, defaults)
        else:
            plan = plan_new_run(
                name_data, options.preset, options.start_from, options.settings, defaults
            )
        display.say(plan.explanation)
        run = _run_plan(name_data, plan, own_output, options.device, cluster, display, progress)
        if not cluster.is_chief:
            return None
        if plot is not None:
            draw_curves(run.history, Path(plot))
        display.finish(run, output)
        return Sampler(output or run.best)


def _run_plan(
    data: NameData,
    plan: Plan,
    output: Path | None,
    device: str,
    cluster: Cluster,
    display: Display,
    progress: Callback | None,
) -> Run:
    reporter = ProgressReporter(progress)

    def report(run: Run, stats: EpochStats, share: float) -> bool:
        display.step(run, stats, share)
        return reporter.step(run, stats, share)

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
    while not run.history.finished:
        data = run.training_data
        weights, labels = weigh(data, settings.count_power, run.best.default_labels)
        run_epoch(
            run.model,
            data.names,
            weights,
            run.epoch_size,
            labels=labels,
            rng=np.random.default_rng([settings.seed, len(run.history.training_losses)]),
            progress=schedule.before_step,
            on_step=schedule.after_step,
        )
        if schedule.is_stopped:  # a part of an epoch counts for nothing
            return
        run.judge_epoch(schedule.stats.loss, schedule.is_out_of_time)
        checkpoints.after_epoch()
        display.epoch(run, schedule.stats)
