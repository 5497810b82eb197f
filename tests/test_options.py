"""An option is declared once, and every way to give it follows from that."""

import inspect
from dataclasses import dataclass
from typing import Annotated

import click
import mypy.api
import pytest
from click.testing import CliRunner
from conftest import ROOT, write
from pydantic import ValidationError

from namignizer import OptionError
from namignizer.checks import Options, Whole, WordFiles, Words, takes
from namignizer.cli.flags import flags_for
from namignizer.web.bodies import _body_with


@dataclass(frozen=True, kw_only=True)
class Herd(Options):
    most_goats: Annotated[int, Whole("How many goats.", 1, 9)] = 3
    avoid: Annotated[Words | None, WordFiles("Words to avoid.")] = None


@takes(Herd)
def goats(options: Herd) -> int:
    return options.most_goats


def test_a_declaration_gives_a_checked_keyword():
    assert str(inspect.signature(goats)).startswith("(*, most_goats: int = 3, avoid: ")
    assert (goats(), goats(most_goats=5)) == (3, 5)
    with pytest.raises(OptionError, match="`most_goats` must be a whole number from 1 to 9"):
        goats(most_goats=10)


def test_a_declaration_gives_a_flag():
    command = click.command("herd")(flags_for(Herd)(lambda **given: print(goats(**given))))
    assert CliRunner().invoke(command, ["--most-goats", "7"]).stdout == "7\n"
    assert "How many goats.  [default: 3]" in CliRunner().invoke(command, ["--help"]).stdout


def test_a_declaration_gives_a_body_that_names_no_path():
    body = _body_with(Herd)
    assert body(avoid=["wolf"]).keywords(Herd) == {"most_goats": 3, "avoid": ["wolf"]}
    for wrong in ({"most_goats": "3"}, {"avoid": "wolves.txt"}):
        with pytest.raises(ValidationError):
            body(**wrong)


def test_mypy_reads_the_signature_of_generate(monkeypatch):
    calls = ["generate(5, seed=1)[0].name", "generate(sede=1)", "generate(top_p='1')"]
    lines = "".join(f"namignizer.load().{call}\n" for call in calls)
    program = write("program.py", "import namignizer\n" + lines)
    monkeypatch.chdir(ROOT)  # for its settings and its cache
    report = mypy.api.run([str(program)])[0].splitlines()
    assert [line.split(":")[1] for line in report if ": error:" in line] == ["3", "4"]
