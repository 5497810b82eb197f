"""The table of scores, in a terminal and out of one."""

import os
import pty
import subprocess
import sys
from contextlib import suppress

import click
import pytest
from conftest import COMMAND, cli

# One line is wider than the terminal, and one name looks like rich's markup.
SCORE = ["score-a-name", "-m", "us", "--explain", "Mary", "Mmmhmm", "[red]Bo :smile:", "李明"]


def in_a_terminal(**environment):
    screen, terminal = pty.openpty()
    with subprocess.Popen([*COMMAND, *SCORE], stdout=terminal, env=os.environ | environment):
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # Linux ends with an error, where others end with no bytes.
            while part := os.read(screen, 10_000):
                shown += part
    os.close(screen)
    return shown.decode().replace("\r\n", "\n")


def test_a_terminal_gets_the_same_table_in_colour():
    shown = in_a_terminal(TERM="xterm", COLUMNS="40")
    assert "\x1b[32mplausible" in shown and "\x1b[31mimplausible" in shown
    assert click.unstyle(shown) == cli(*SCORE).stdout


@pytest.mark.parametrize("environment", [{"TERM": "dumb"}, {"TERM": "xterm", "NO_COLOR": "1"}])
def test_a_terminal_that_takes_no_escape_codes_gets_none(environment):
    assert in_a_terminal(**environment) == cli(*SCORE).stdout


def test_a_piped_table_does_not_wait_for_rich_to_load():
    command = [sys.executable, "-X", "importtime", "-m", "namignizer", *SCORE]
    log = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported and "rich" not in imported
