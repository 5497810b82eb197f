"""Test loss against Kneser-Ney, and time against plain Keras."""

import shlex
import statistics
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import namignizer
from benchmarks import keras_fit, kneser_ney
from benchmarks.measure import NAMIGNIZER, US_NAMES, Row, process, seconds_in_turns, us_rows
from namignizer.data_utils import Alphabet, namignizer_iterator, read_names
from namignizer.training.recipes import settings_for

Lists = list[tuple[Path, Path]]  # names to train on, and names to test on


def training(
    folder: Path, lists: Lists | None, runs: list[str] | None, seeds: int, target: float | None
) -> Iterator[Row]:
    if lists is None:  # the bundled model has seen these names, so it must not be the parent
        lists = _samples_of_us_names(folder)
        runs = [f"--from scratch {run}" for run in runs or ["--preset fast", "--preset default"]]
    fit_seconds = None
    for index, (train_path, test_path) in enumerate(lists):
        train, test = read_names(train_path).names, read_names(test_path).names
        title, markov = train_path.name.partition(".")[0], kneser_ney.best_loss(train, test)
        if index == 0 and target != 0:
            target = target or markov
            fit_seconds, reached = keras_fit.seconds_to_pass(target, train, test)
            yield Row(
                f"{title}: Keras `fit` to pass {target:.3f}",
                "",
                f"{reached:.3f} in {fit_seconds:.0f} s",
            )
        for run in runs or [""]:
            results = [_train(folder, train_path, test, run, seed) for seed in range(seeds)]
            loss, seconds, megabytes = map(statistics.median, zip(*results, strict=True))
            yield Row(
                f"{title} ({len(train):,} names), {f'`{run}`' if run else 'no flags'}",
                f"loss {loss:.3f}, {seconds:.0f} s, {megabytes:.0f} MB",
                f"Kneser-Ney: {markov:.3f}",
                f"{seconds / fit_seconds:.2f}× `fit`'s time" if fit_seconds else "",
            )


def input_pipeline() -> Iterator[Row]:
    """With the smallest network and labelled data, where the pipeline's share is greatest."""
    from namignizer.training import NamignizerModel, run_epoch

    data = read_names(US_NAMES)
    settings = settings_for(len(data.names), "fast")
    model = NamignizerModel(Alphabet.of(data.names), settings, data.label_set)
    names, size, labels = (
        (data.names, data.counts),
        len(data.names) // settings.batch_size,
        data.labels,
    )
    run_epoch(model, *names, 1)  # compiles the step
    pipeline, epoch = seconds_in_turns(
        lambda: list(namignizer_iterator(*names, settings.batch_size, 16, size, labels=labels)),
        lambda: run_epoch(model, *names, size, labels=labels),
        rounds=1,
    )
    yield Row(
        "An epoch's batches alone",
        f"{pipeline:.2f} s",
        f"the whole epoch: {epoch:.1f} s",
        f"{pipeline / epoch:.1%} of the time",
    )


def _train(
    folder: Path, train: Path, test: list[str], run: str, seed: int
) -> tuple[float, float, float]:
    model = folder / "model.safetensors"
    usage = process(
        *NAMIGNIZER, "train", train, "-o", model, "--force", "--seed", seed, *shlex.split(run)
    )
    # A test name with a letter that the training names lack is folded, or else cannot be scored.
    scored = [s for s in namignizer.load(model).score(test) if s.log_prob and s.scored_as]
    loss = -sum(s.log_prob or 0 for s in scored) / sum(len(s.scored_as or "") + 1 for s in scored)
    return loss, *usage


def _samples_of_us_names(folder: Path) -> Lists:
    recent = sorted({name for name, _, decade, _ in us_rows() if decade == "2020"})
    names = np.random.default_rng(0).permutation(recent)
    lists = []
    for title, size in (("us-large", 26_500), ("us-small", 500)):
        train, test = folder / f"{title}.train.txt", folder / f"{title}.test.txt"
        train.write_text("\n".join(names[:size]))
        test.write_text("\n".join(names[-3000:]))
        lists.append((train, test))
    return lists
