"""Start-up, generating and scoring, with the bundled model."""

import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import namignizer
from benchmarks.measure import NAMIGNIZER, Row, growth, process, seconds_in_turns
from benchmarks.plain_numpy import PlainNumPy
from namignizer.model import bundled
from namignizer.model.model_file import load

BUNDLED_MODEL = bundled.path_of(bundled.DEFAULT)
GENERATE = (*NAMIGNIZER, "generate-names", "-m", BUNDLED_MODEL)


def start_up() -> Iterator[Row]:
    rare = "--starts-with th --ends-with wen --min-length 5 --max-length 8 -n 50"
    commands = [(sys.executable, "-c", "import numpy"), GENERATE, (*GENERATE, *rare.split())]
    timings = [[process(*command).seconds for command in commands] for _ in range(15)]
    numpy, plain, constrained = map(statistics.median, zip(*timings, strict=True))
    yield Row(
        "`generate-names`, whole process",
        f"{plain:.2f} s",
        f"importing NumPy: {numpy:.2f} s",
        f"{plain / numpy:.1f}× the time",
    )
    yield Row(
        "50 names, th…wen, 5 to 8 letters",
        f"{constrained:.2f} s",
        f"no constraint: {plain:.2f} s",
        f"{constrained / plain:.1f}× the time",
    )


def generating() -> Iterator[Row]:
    sampler, plain = namignizer.load(BUNDLED_MODEL), PlainNumPy(load(BUNDLED_MODEL))
    ours, theirs = seconds_in_turns(
        lambda: sampler.generate(100_000, temperature=1, allow_known=True, allow_repeats=True),
        lambda: plain.generate(100_000, np.random.default_rng()),
    )
    yield _against_plain("100,000 draws", ours, theirs)
    for title, options in (("draws", "--allow-known --allow-repeats"), ("new, distinct names", "")):
        usages = (process(*GENERATE, *options.split(), "-n", n) for n in (1_000_000, 100_000))
        yield growth(f"1,000,000 {title}", *usages)


def scoring(folder: Path) -> Iterator[Row]:
    model, rng = load(BUNDLED_MODEL), np.random.default_rng(0)
    sampler, plain = namignizer.load(BUNDLED_MODEL), PlainNumPy(model)
    names = rng.permutation(list(model.known_names))[:100_000].tolist()
    scores = [score.log_prob for score in sampler.score(names[:1000])]
    np.testing.assert_allclose(plain.log_probs(names[:1000]), scores, atol=1e-3)
    ours, theirs = seconds_in_turns(lambda: sampler.score(names), lambda: plain.log_probs(names))
    yield _against_plain("Scoring 100,000 distinct names", ours, theirs)

    # One name's start and another's end: few repeats, which would be scored only once.
    starts, ends = rng.choice(names, (2, 1_000_000)).tolist()
    rows = [
        f"{n},{a[:4].title()}{b[-4:]}\n" for n, (a, b) in enumerate(zip(starts, ends, strict=True))
    ]
    usages = []
    for size in (1_000_000, 100_000):
        path = folder / "sign-ups.csv"
        path.write_text("Id,Name\n" + "".join(rows[:size]))
        options = ("-m", BUNDLED_MODEL, "--file", path, "--format", "csv")
        usages.append(process(*NAMIGNIZER, "score-a-name", *options))
    yield growth("Scoring 1,000,000 rows to CSV", *usages)


def _against_plain(measure: str, ours: float, theirs: float) -> Row:
    return Row(
        measure, f"{ours:.2f} s", f"plain NumPy: {theirs:.1f} s", f"{theirs / ours:.1f}× as fast"
    )
