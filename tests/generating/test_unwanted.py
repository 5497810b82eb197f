"""`exclude`, `block` and `no_rude`, and the shortfalls that they cause."""

import pytest

from namignizer import TooFewNamesError

LASZLOS = {"known_only": True, "origin": "hungarian", "gender": "m", "pattern": "laszlo"}
MARY_SMITH = {"known_only": True, "template": "{given} Smith", "pattern": "mary"}


@pytest.mark.parametrize("option", ["block", "exclude"])
@pytest.mark.parametrize(
    ("options", "word"),
    [
        (LASZLOS, "laszlo"),
        ({"known_only": True, "pattern": "laszlo"}, "LÁSZLÓ"),
        ({"known_only": True, "origin": "icelandic", "pattern": "þór"}, "Thor"),
        (MARY_SMITH, "Mary Smith"),
        (MARY_SMITH | {"allow_repeats": True}, "mary  smith"),
    ],
)
def test_a_word_rules_out_a_name_and_the_shortfall_says_so(world, option, options, word):
    assert world.generate(1, **options)
    with pytest.raises(TooFewNamesError, match=f"shorten `{option}`"):
        world.generate(1, **options, **{option: [word]})


@pytest.mark.parametrize("distinct", [False, True])
def test_a_whole_name_is_blocked_and_its_parts_are_not(world, distinct):
    options = {"full": True, "known_only": True, "origin": "korean", "seed": 1}
    [first] = world.generate(1, **options, distinct=distinct)
    others = world.generate(8, **options, distinct=distinct, block=[first.name])
    assert first.name not in map(str, others)


@pytest.mark.parametrize("name", ["dick", "fanny", "gaylord"])
def test_rude_real_names_can_be_left_out(world, name):
    assert world.generate(1, known_only=True, pattern=name)
    with pytest.raises(TooFewNamesError, match="no_rude"):
        world.generate(1, known_only=True, pattern=name, no_rude=True)
    assert world.generate(1, known_only=True, pattern="cassandra", no_rude=True)


def test_spaces_around_a_constraint_are_trimmed(bundled):
    assert bundled.generate(seed=1, starts_with=" ma ") == bundled.generate(
        seed=1, starts_with="ma"
    )


def test_names_like_a_womans_double_name_are_womens(world):
    names = world.generate(20, like="Mary Ann", known_only=True, seed=1)
    assert {name.gender for name in names} == {"female"}
