"""Start-up, generating and scoring, with the bundled model."""

import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import namignizer
from benchmarks.measure import (
    NAMIGNIZER,
    Row,
    against,
    growth,
    process,
    process_seconds,
    seconds_in_turns,
    us_rows,
)
from benchmarks.plain_numpy import PlainNumPy
from namignizer.model import bundled
from namignizer.model.model_file import load

BUNDLED_MODEL = bundled.path_of(bundled.DEFAULT)
GENERATE = (*NAMIGNIZER, "generate-names", "-m", BUNDLED_MODEL)
_COPY_CSV = """
import csv, os, sys
score = "-9.981234,7.361234,99.912345,plausible,,true,mary,female,0.996123,1950,name".split(",")
score += "american,english,0.512345,2".split(",")
assert len(score) + 3 == int(sys.argv[2])
with open(sys.argv[1], newline="") as table, open(os.devnull, "w", newline="") as out:
    csv.writer(out).writerows(row + score for row in csv.reader(table))
"""


def start_up() -> Iterator[Row]:
    rare = "--starts-with th --ends-with wen --min-length 5 --max-length 8 -n 50"
    numpy, plain, thousand, constrained, about = process_seconds(
        (sys.executable, "-c", "import numpy"),
        GENERATE,
        (*GENERATE, "-n", 1000),
        (*GENERATE, *rare.split()),
        (*NAMIGNIZER, "about", "Eleanor"),
        rounds=9,
    )
    yield against("Ten names, whole process", plain, "importing NumPy", numpy)
    yield against("`about`, whole process", about, "importing NumPy", numpy)
    yield against("1,000 names", thousand, "ten", plain)
    yield against("50 names, th…wen, 5 to 8 letters", constrained, "ten plain ones", plain)


def generating() -> Iterator[Row]:
    for model_id in bundled.IDS:
        yield _drawing(model_id)
    for title, options in (("draws", "--allow-known --allow-repeats"), ("new, distinct names", "")):
        usages = (process(*GENERATE, *options.split(), "-n", n) for n in (1_000_000, 100_000))
        yield growth(f"1,000,000 {title}", *usages)


def _drawing(model_id: str) -> Row:
    sampler, plain = namignizer.load(model_id), PlainNumPy(load(bundled.path_of(model_id)))
    as_drawn = {"temperature": 1, "allow_known": True, "allow_repeats": True}
    ours, theirs = seconds_in_turns(
        lambda: [name.name for name in sampler.generate(100_000, **as_drawn)],
        lambda: plain.generate(100_000, np.random.default_rng()),
        rounds=1,
    )
    return _against_plain(f"100,000 draws from `{model_id}`", ours, theirs)


def scoring(folder: Path) -> Iterator[Row]:
    model, rng = load(BUNDLED_MODEL), np.random.default_rng(0)
    sampler, plain = namignizer.load(BUNDLED_MODEL), PlainNumPy(model)
    known = [name for name in model.known_names if name.isascii() and name.isalpha()]
    # One name's start and another's end: few repeats, which would be scored only once.
    pairs = zip(*rng.choice(known, (2, 1_000_000)).tolist(), strict=True)
    made_up = [first[:4] + last[-4:] for first, last in pairs]
    names = [name for name in dict.fromkeys(made_up) if name not in model.known_names][:100_000]
    scores = [score.log_prob for score in sampler.score(names[:1000])]
    np.testing.assert_allclose(plain.log_probs(names[:1000]), scores, atol=1e-3)
    ours, theirs = seconds_in_turns(
        lambda: sampler.score(names), lambda: plain.log_probs(names), rounds=1
    )
    yield _against_plain("Scoring 100,000 distinct unknown names", ours, theirs)

    rows = [f"{number},{name.title()}\n" for number, name in enumerate(made_up)]
    usages = []
    for size in (1_000_000, 100_000):
        path = folder / "sign-ups.csv"
        path.write_text("Id,Name\n" + "".join(rows[:size]))
        options = ("-m", BUNDLED_MODEL, "--file", path, "--format", "csv")
        usages.append(process(*NAMIGNIZER, "score-a-name", *options))
    yield growth("Scoring 1,000,000 rows to CSV", *usages)


def screening(folder: Path) -> Iterator[Row]:
    """Sign-ups drawn by US births, against reading them and writing as many cells with `csv`."""
    names, _, _, births = zip(*us_rows(), strict=True)
    drawn = random.Random(0).choices(names, list(map(int, births)), k=500_000)
    rows = [f"{n},{name},{name.lower()}{n}@example.com\n" for n, name in enumerate(drawn)]
    table, scored = folder / "sign-ups.csv", folder / "scored.csv"
    table.write_text("id,name,email\n" + "".join(rows))
    command = (*NAMIGNIZER, "score-a-name", "--file", table, "--format", "csv")
    with scored.open("wb") as out:
        subprocess.run(command, stdout=out, stderr=subprocess.DEVNULL, check=True)
    width = scored.read_text().partition("\n")[0].count(",") + 1
    plain = (sys.executable, "-c", _COPY_CSV, table, width)
    ours, theirs = process_seconds(command, plain)
    yield against("Screening 500,000 sign-ups to CSV", ours, "plain `csv`", theirs)


def _against_plain(measure: str, ours: float, theirs: float) -> Row:
    return Row(
        measure, f"{ours:.2f} s", f"plain NumPy: {theirs:.1f} s", f"{theirs / ours:.1f}× as fast"
    )
