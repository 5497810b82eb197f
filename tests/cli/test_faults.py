"""Streams that close, files that must not be lost, and errors that must name their cause."""

import csv
import io
import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import click
import pytest
from conftest import COMMAND, ROOT, cli, error_of, write
from hypothesis import given
from hypothesis import strategies as st
from packaging.requirements import Requirement

import namignizer
from namignizer.cli import main
from namignizer.serialising import csv_lines

TINY = "--hidden-size 8 --epochs 1"


def shell(line):
    """With `n` for the command."""
    script = f'n() {{ "{sys.executable}" -m namignizer "$@"; }}; set -o pipefail; {line}'
    return subprocess.run(["bash", "-c", script], capture_output=True, text=True, timeout=120)


def with_a_broken_stderr(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, *arguments.split()]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=writer, text=True, timeout=120)
    os.close(writer)
    return result


def test_losing_stderr_loses_no_rows():
    write("big.txt", "Mary\n" * 60_000)
    command = "score-a-name -m us --file big.txt --format csv"
    for result in (with_a_broken_stderr(command), shell(f"n {command} 2>&-")):
        assert (result.returncode, result.stdout.count("\n")) == (0, 60_001)
    assert with_a_broken_stderr("score-a-name --file missing.txt").returncode == 1


def test_losing_a_stream_loses_no_training_run():
    write("a.txt", "Al\nBo\n")
    assert with_a_broken_stderr(f"train a.txt -o one {TINY}").returncode == 0
    assert shell(f"n train a.txt -o two {TINY} <&- >&- 2>&-").returncode == 0
    assert [namignizer.load(name).info()["known_names"] for name in ("one", "two")] == [2, 2]


@pytest.mark.parametrize(
    "line", ["generate-names >&-", "score-a-name Al >&-", "info >&-", "train - <&-"]
)
def test_a_closed_stream_that_is_needed_is_one_line(line):
    result = shell(f"n {line}")
    assert result.returncode == 1 and result.stderr.count("\n") == 1 and "closed" in result.stderr


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("z", "train z -o z --force"),
        ("z.lock", "train z.lock -o z"),
        ("z.checkpoint", "train z.checkpoint -o z --force"),
        ("z.lock", "train other.txt --from z.lock -o z"),
        ("n.svg", "train n.svg --plot n.svg"),
        ("n.svg", "train link --plot n.svg"),
        ("a.csv", "score-a-name --file a.csv -o a.csv"),
        ("a.csv", "score-a-name Al --block link -o a.csv"),
        ("a.csv", "generate-names --exclude a.csv -o a.csv"),
    ],
)
def test_no_file_that_is_read_is_written(name, command):
    write("other.txt", "Cy\n")
    Path("link").hardlink_to(write(name, "Al\nBo\n"))
    assert "that this run reads" in error_of(cli(*command.split()), status=2)
    assert Path(name).read_text() == "Al\nBo\n"


def test_standard_input_counts_as_a_file_that_is_read():
    write("z", "Al\n")
    assert "that this run reads" in shell("n train - -o z --force < z").stderr


@given(st.lists(st.text('a;,\t\n "=+-@＝＋－＠', max_size=6), min_size=2, max_size=3))
def test_no_cell_is_a_formula_whatever_the_separator(cells):
    [line] = csv_lines([cells])
    for separator in ",;\t":
        for row in csv.reader(io.StringIO(line, newline=""), delimiter=separator):
            assert not [cell for cell in row if cell.lstrip().startswith(tuple("=+-@＝＋－＠"))]


def test_marks_of_direction_are_escaped():
    assert "Al\\u200f\\u061c\\u200e" in cli("score-a-name", "Al\u200f\u061c\u200e").stdout


def test_a_csv_file_opens_right_in_excel_and_a_pipe_gets_no_mark():
    piped = cli("score-a-name", "José", "--format", "csv").stdout_bytes
    assert piped.startswith(b"name,") and cli("score-a-name", "José", "-o", "a.csv").stdout == ""
    assert Path("a.csv").read_bytes() == b"\xef\xbb\xbf" + piped
    cli("generate-names", "-o", "a.json")
    assert len(json.loads(Path("a.json").read_text("utf-8"))) == 10
    assert cli("generate-names", "-n", 0, "-o", "a.json").exit_code == 2
    assert Path("a.json").stat().st_size > 100


def test_on_windows_a_pattern_is_not_expanded_but_files_are(monkeypatch, capsys):
    write("sam.csv", "Al\n")
    write("sue.csv", "Bo\n")
    monkeypatch.setattr(click.core, "os", type("Windows", (), vars(os) | {"name": "nt"}))
    for arguments in ("generate-names --pattern s* -n 3", "train s*.csv --dry-run"):
        monkeypatch.setattr(sys, "argv", ["namignizer", *arguments.split()])
        main(standalone_mode=False)
    printed = capsys.readouterr()
    assert [name[0] for name in printed.out.split()] == ["S"] * 3 and "2 distinct" in printed.err


@pytest.mark.parametrize(
    ("platform", "machine", "python", "has_wheels"),
    [
        ("linux", "x86_64", "3.11", True),
        ("linux", "aarch64", "3.14", True),
        ("darwin", "arm64", "3.13", True),
        ("win32", "AMD64", "3.12", True),
        ("darwin", "x86_64", "3.12", False),
        ("win32", "ARM64", "3.12", False),
        ("linux", "x86_64", "3.15", False),
    ],
)
def test_tensorflow_is_required_only_where_it_exists(platform, machine, python, has_wheels):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    system = {"sys_platform": platform, "platform_machine": machine, "python_version": python}
    listed = map(Requirement, project["dependencies"])
    needed = {each.name for each in listed if not each.marker or each.marker.evaluate(system)}
    assert needed & {"tensorflow", "keras"} == ({"tensorflow", "keras"} if has_wheels else set())


def test_without_tensorflow_train_says_what_it_lacks():
    write("a.txt", "Al\n")
    hidden = "import sys; sys.modules['tensorflow'] = None; from namignizer.cli import main; main()"
    command = [sys.executable, "-c", hidden, "train", "a.txt"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.stderr.splitlines()[-1].startswith("Error: training needs TensorFlow")
    assert result.returncode == 1 and [path.name for path in Path.cwd().iterdir()] == ["a.txt"]


def test_an_unreadable_model_is_not_called_missing(abc, monkeypatch):
    def denied(*_):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "open", denied)  # root, as which CI may run, can read anything
    assert "Permission denied" in error_of(cli("info", "-m", abc.path))


def test_too_intricate_names_the_options_that_were_given(monkeypatch):
    monkeypatch.setattr("namignizer.generating.automaton.MAX_TRANSITIONS", 1000)
    line = error_of(cli("generate-names", "--contains", "annabel", "--ends-with", "a"), status=2)
    assert "--contains" in line and "--ends-with" in line and "--pattern" not in line


def test_a_very_long_start_gives_names_or_the_limit(world):
    start = "qxñþ" * 24
    assert world.generate(1, starts_with=start, seed=0)[0].name.lower().startswith(start)
    assert "at most 100" in error_of(cli("generate-names", "--starts-with", "ab" * 60), status=2)
