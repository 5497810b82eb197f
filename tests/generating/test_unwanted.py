"""`exclude`, `block` and `rude`, and the shortfalls that they cause."""

import pytest
from conftest import cli, error_of, lower

from namignizer import TooFewNamesError
from namignizer.cultures.rudeness import is_obscene
from namignizer.lexicon.lexicon import bundled_lexicon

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


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("dick", {}),
        ("fanny", {}),
        ("gaylord", {}),
        ("cocks", {"kind": "surname"}),
        ("fick", {"kind": "surname", "origin": "german"}),
        ("troia", {"kind": "surname", "origin": "italian"}),
    ],
)
def test_a_rude_real_name_comes_only_when_it_is_asked_for(world, name, labels):
    assert world.generate(1, known_only=True, pattern=name, **labels)
    unspelled = {
        "known_only": True,
        "pattern": "".join(f"[{letter}{letter}]" for letter in name),
        **labels,
    }
    with pytest.raises(TooFewNamesError, match="try `rude`"):
        world.generate(1, **unspelled)
    assert lower(world.generate(1, **unspelled, rude=True)) == [name]


def test_the_flags_for_rude_names():
    command = ["generate-names", "--known-only", "-n", 1, "--pattern", "gay?ord"]
    assert cli(*command, "--rude").stdout == "Gaylord\n"
    assert "try --rude" in error_of(cli(*command, "--no-rude"))
    assert "try --rude" in error_of(cli(*command))


@pytest.mark.parametrize(
    ("origin", "names"),
    [
        ("japanese", "yamashita fukuda kinoshita"),
        ("american", "benedict mcmanus hancock dickinson"),
        ("dutch", "kok"),
        ("italian", "regina"),
        ("portuguese", "pinto"),
    ],
)
def test_a_word_inside_a_real_name_does_not_make_it_rude(world, origin, names):
    for name in names.split():
        pattern = "".join(f"[{letter}{letter}]" for letter in name)
        assert world.generate(1, known_only=True, origin=origin, kind="surname", pattern=pattern)


def test_real_parts_may_meet_in_a_rude_word(world):
    people = {"known_only": True, "origin": "japanese", "template": "{given} Tanaka"}
    assert world.generate(1, **people, pattern="hiroshi")[0].name == "Hiroshi Tanaka"


@pytest.mark.parametrize(
    ("origin", "name"),
    [
        ("german", "arschloch"),
        ("polish", "skurwicz"),
        ("finnish", "vittula"),
        ("russian", "pizdanov"),
        ("mexican", "mierdaz"),
        ("brazilian", "caralho"),
        ("japanese", "chinpo"),
        ("greek", "malakas"),
    ],
)
def test_inventions_are_checked_in_their_origins_language(world, origin, name):
    assert is_obscene(name, origin) and not is_obscene(name, "elf")
    with pytest.raises(TooFewNamesError, match="obscene"):
        world.generate(1, origin=origin, kind="surname", pattern=name)


def test_the_other_languages_lists_spare_nearly_all_real_names():
    lexicon = bundled_lexicon()
    for origin in ("german", "italian", "turkish", "japanese", "indian", "vietnamese"):
        names = lexicon.names.at(lexicon.entries.where(origin=origin).places())[::3]
        held = [name for name in names if is_obscene(name, origin) and not is_obscene(name)]
        assert len(held) < len(names) / 100, origin


def test_spaces_around_a_constraint_are_trimmed(bundled):
    assert bundled.generate(seed=1, starts_with=" ma ") == bundled.generate(
        seed=1, starts_with="ma"
    )


def test_names_like_a_womans_double_name_are_womens(world):
    names = world.generate(20, like="Mary Ann", known_only=True, seed=1)
    assert {name.gender for name in names} == {"female"}
