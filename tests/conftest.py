import csv
import gzip
import re
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import namignizer
from namignizer.cli import main

ROOT = Path(__file__).parent.parent
FORMAT_1 = ROOT / "tests" / "format_1"
PLAIN = {"allow_known": True, "allow_repeats": True, "temperature": 1, "top_p": 1}
COMMAND = [sys.executable, "-m", "namignizer"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _commands_hear_signals():
    """A background job ignores SIGINT, nohup ignores SIGHUP, and a child would inherit both.

    A handler is not inherited. So with one that does nothing, only this process stays deaf.
    """
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP.
        if number and signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Whoever starts the tests may have set these, and they change what a command prints.
    for name in ("NAMIGNIZER_MODEL", "FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)


def cli(*arguments, stdin=None):
    """Run a command in this process. A traceback fails the test."""
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def process(*arguments, **options):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)


def error_of(result, status=1):
    """The one line that a refused command ends with."""
    assert result.exit_code == status, result.output
    last = result.stderr.splitlines()[-1]
    assert last.startswith("Error: ")
    assert not re.search(r"`\w+`", re.sub("'.*?'", "", last)), "an option lost its field"
    return last


def lower(names):
    return [name.name.lower() for name in names]


def is_romaji(name):
    """Whether it is made of Japanese syllables, in Hepburn's spelling."""
    consonant = "kk|ss|tt|pp|[kgnhbpmr]y|s?sh|t?ch|t?ts|[kgsztdnhfbpmyrwj]"
    return bool(re.fullmatch(f"(({consonant})?[aiueo]|n|m(?=[bpm]))+", name))


def write(name, content):
    path = Path(name).absolute()
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.fixture(scope="session")
def us_rows():
    with gzip.open(ROOT / "data" / "us_names.csv.gz", "rt", newline="") as file:
        return list(csv.reader(file))[1:]


@pytest.fixture(scope="session")
def us_totals(us_rows):
    """By lower-case name: its births, those of girls, and the sum of their years."""
    births, girls, years = Counter(), Counter(), Counter()
    for name, gender, year, count in us_rows:
        births[name.lower()] += int(count)
        girls[name.lower()] += int(count) * (gender == "F")
        years[name.lower()] += int(count) * int(year)
    return births, girls, years


@pytest.fixture(scope="session")
def small_table(us_rows, tmp_path_factory):
    """A few hundred real names, with counts, genders and decades."""
    path = tmp_path_factory.mktemp("data") / "small.csv"
    rows = [row for row in us_rows if int(row[3]) > 30_000]
    path.write_text("Name,Gender,Year,Count\n" + "".join(",".join(row) + "\n" for row in rows))
    return path


@pytest.fixture(scope="session")
def small(small_table):
    """A two-layer model with labels, trained once for all tests."""
    output = small_table.with_suffix(".safetensors")
    options = {"hidden_size": 24, "layers": 2, "dropout": 0.1, "learning_rate": 0.03}
    return namignizer.train(small_table, output, epochs=6, seed=1, verbose=False, **options)


@pytest.fixture(scope="session")
def abc(tmp_path_factory):
    """A model of three letters, so that all its short names can be listed."""
    folder = tmp_path_factory.mktemp("abc")
    names = "ab abc cab bac baba caca acab bacab cabba abba bca cb ca acca baac"
    (folder / "abc.txt").write_text("\n".join(names.split()))
    return namignizer.train(
        folder / "abc.txt", folder / "abc.safetensors", hidden_size=16, seed=1, verbose=False
    )


@pytest.fixture(scope="session")
def bundled():
    return namignizer.load("us")


@pytest.fixture(scope="session")
def world():
    return namignizer.load("world")


@pytest.fixture(scope="session")
def tiny_model():
    """Makes a model that knows some names, for tests to which its weights do not matter."""

    def knowing(names, **options):
        return namignizer.train(names=names, hidden_size=4, epochs=1, verbose=False, **options)

    return knowing
