import json
import os
import re
import subprocess
import sys

import pytest
from conftest import COMMAND, cli, process, write

import namignizer


@pytest.mark.parametrize(
    "arguments", ["generate-names --like Ida", "score-a-name Ida", "info", "train a.txt --dry-run"]
)
def test_only_training_imports_tensorflow_and_only_serving_fastapi(arguments):
    write("a.txt", "Ida\n")
    command = [sys.executable, "-X", "importtime", "-m", "namignizer", *arguments.split()]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "numpy" in imported
    assert not imported & {"tensorflow", "keras", "fastapi", "uvicorn"}


def test_piped_names_are_ten_capitalised_lines_and_nothing_else():
    result = cli("generate-names")
    assert re.fullmatch(r"(([A-Z][a-z]+)+\n){10}", result.stdout)  # McKenne has two capitals.
    assert result.stderr == ""


def test_formats_agree():
    command = ["generate-names", "--seed", 3, "--allow-known", "--format"]
    records = json.loads(cli(*command, "json").stdout)
    assert [record["name"] for record in records] == cli(*command, "text").stdout.split()
    assert {record.pop("parts") for record in records} == {None}
    rows = [",".join(json.dumps(value).strip('"') for value in r.values()) for r in records]
    lines = [",".join(records[0]), *(row.replace("null", "") for row in rows)]
    assert cli(*command, "csv").stdout.split() == lines


def test_the_environment_names_the_model(abc, monkeypatch):
    monkeypatch.setenv("NAMIGNIZER_MODEL", str(abc.path))
    assert json.loads(cli("info", "--format", "json").stdout)["alphabet"] == "abc"
    assert "Known names   15\n" in cli("info").stdout


def test_version():
    assert namignizer.__version__ in cli("--version").stdout


def test_a_c_locale_changes_nothing():
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = process("score-a-name", "José", "李明", env=os.environ | locale)
    assert result.stdout == cli("score-a-name", "José", "李明").stdout


def test_a_closed_pipe_ends_quietly():
    command = [*COMMAND, "generate-names"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert child.stderr.read() == b""
    assert child.returncode == 0
