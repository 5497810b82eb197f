"""No search runs away. Steps are counted where the network takes them, not by the budget."""

import os
import pty
from contextlib import contextmanager, redirect_stderr, suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from namignizer import OptionError, TooFewNamesError
from namignizer.cli import main
from namignizer.model.network import Network

CHOICES = {
    "like": ["Eleanor", "Priya Patel", ["Theo", "Akane", "Olga"]],
    "syllables": [1, 4, "6-7"],
    "min_length": [12, 40],
    "max_length": [3, 60],
    "starts_with": ["xq", "ma"],
    "pattern": ["*q*q*", "?a?a"],
    "origin": ["elf", ["polish", "korean", "roman"]],
    "gender": ["m", "unisex"],
    "temperature": [0.05, 3],
    "top_p": [0.05],
    "min_distance": [4],
    "full": [True],
    "distinct": [True],
    "block": [list("aeiouy")],
}
OPTIONS = st.lists(st.sampled_from(sorted(CHOICES)), min_size=1, max_size=4).flatmap(
    lambda keys: st.fixed_dictionaries({key: st.sampled_from(CHOICES[key]) for key in keys})
)


@contextmanager
def counting_steps():
    steps, step = [], Network.step

    def counted(network, state, parents, letters):
        steps.append(len(letters))
        return step(network, state, parents, letters)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Network, "step", counted)
        yield steps


@pytest.fixture(scope="module")
def plain_steps(world):
    with counting_steps() as steps:
        world.generate(seed=0)
    return sum(steps)


@settings(max_examples=8)
@given(OPTIONS)
@example({"like": "Eleanor", "syllables": 1})
@example({"min_length": 40})
@example({"block": list("aeiouy"), "full": True, "distinct": True})
def test_any_ten_names_take_at_most_ten_plain_searches(world, plain_steps, options):
    with counting_steps() as steps, suppress(TooFewNamesError, OptionError):
        world.generate(seed=0, **options)
    assert sum(steps) <= 10 * plain_steps


@pytest.mark.parametrize(
    "options",
    [
        {"syllables": 6},
        {"like": "Eleanor", "syllables": 1},
        {"n": 40, "min_distance": 3},
        {"n": 300, "syllables": 4},
    ],
    ids=str,
)
def test_a_hard_search_that_keeps_finding_names_goes_on(world, options):
    assert len(world.generate(seed=0, **options)) == options.get("n", 10)


@pytest.mark.parametrize("options", [{"max_length": 3}, {"pattern": "a?a"}], ids=str)
def test_more_syllables_than_letters_are_refused_before_any_draw(bundled, options):
    with counting_steps() as steps, pytest.raises(OptionError, match="syllables"):
        bundled.generate(syllables=5, **options)
    assert sum(steps) < 5


def test_long_work_shows_its_progress_in_a_terminal_only(monkeypatch, capsys):
    monkeypatch.setattr("namignizer.cli.generate._SECONDS_BEFORE_PROGRESS", 0)
    command = ["generate-names", "-m", "us", "-n", "30"]
    main(command, standalone_mode=False)
    assert capsys.readouterr().err == ""
    reading, writing = pty.openpty()
    with os.fdopen(writing, "w") as terminal, redirect_stderr(terminal):
        main(command, standalone_mode=False)
        shown = os.read(reading, 10_000).decode()
    os.close(reading)
    assert shown.startswith("\rFound 0 of 30 names") and shown.endswith(" \r")
