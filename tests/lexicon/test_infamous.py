"""An infamous name's other spellings go with it, and the ordinary names near it stay."""

import pytest

from namignizer import TooFewNamesError
from namignizer.lexicon.lexicon import bundled_lexicon

SPELLINGS = """adolph adolphe adólf aadolf sadam kadafi khadafi qaddafi gadhafi hittler himler
    eichman putina trotskaya rasputina"""
ORDINARY = "adolfo adolphus judah jude lennon lennyn stalling capon goehring heidrich damer brevik"


def is_drawn(world, name):
    """By a pattern that fits little else, and yet does not spell it out."""
    pattern = f"{name[:2]}?{name[3:]}"
    kinds = bundled_lexicon().look_up([name]).values("kind")
    origins = bundled_lexicon().look_up([name]).where(kind=kinds[0]).values("origin")
    try:
        found = world.generate(
            50, known_only=True, pattern=pattern, kind=kinds[0], origin=origins[0]
        )
    except TooFewNamesError as error:
        found = error.found
    return name in [each.name.lower() for each in found]


@pytest.mark.parametrize("name", SPELLINGS.split())
def test_another_spelling_is_not_drawn(world, name):
    assert not is_drawn(world, name)


@pytest.mark.parametrize("name", ORDINARY.split())
def test_an_ordinary_name_is(world, name):
    assert is_drawn(world, name)


def test_spellings_that_nobody_bears_are_ruled_out_for_inventions():
    assert {"adolff", "hansadolph", "trotski", "stalina"} <= set(bundled_lexicon().infamous)


def test_another_spelling_comes_when_it_is_spelled_out(world):
    assert str(world.generate(1, known_only=True, pattern="Adolph")[0]) == "Adolph"
