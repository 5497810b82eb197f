"""Origins beyond today's world, and that fiction stays apart from fact."""

from functools import cache
from itertools import combinations

import pytest
from conftest import cli, error_of, lower

from namignizer.lexicon.lexicon import bundled_lexicon

FANTASY = ["elf", "dwarf", "orc", "halfling", "goblin", "dragon", "demon", "alien"]
NEWEST = ["gnome", "tiefling", "dragonborn", "giant", "fairy", "vampire"]
HISTORY = ["roman", "ancient greek", "ancient egyptian", "anglo-saxon", "medieval english"]
HISTORY += ["victorian", "old norse"]


def compiled(world, origin, n=50):
    return [name.name for name in world.generate(n, seed=0, origin=origin, known_only=True)]


@pytest.mark.parametrize("origin", FANTASY + HISTORY)
def test_each_has_names_of_its_own_and_gives_new_ones(world, origin):
    assert len(compiled(world, origin, 600 if origin in FANTASY else 300)) >= 300
    assert not any(name.known for name in world.generate(50, seed=0, origin=origin))


@pytest.mark.parametrize("origin", [*NEWEST, "cornish", "jamaican"])
def test_the_newest_peoples_are_invented_too(world, origin):
    people = world.generate(20, full=True, origin=origin, seed=0)
    assert all(not each.known and list(each.parts) == ["given", "surname"] for each in people)
    assert {person.gender for person in people} == {"female", "male"}
    assert not people.notes


@cache
def invented_triples(world, origin):
    names = lower(world.generate(200, seed=0, origin=origin))
    return {name[at : at + 3] for name in names for at in range(len(name) - 2)}


@pytest.mark.parametrize("pair", list(combinations(FANTASY, 2)), ids=" ".join)
def test_the_peoples_of_fantasy_sound_unlike_each_other(world, pair, request):
    if pair == ("elf", "dragon"):
        request.applymarker(pytest.mark.xfail(reason="their lessons sound alike", strict=True))
    one, other = (invented_triples(world, origin) for origin in pair)
    assert len(one & other) <= (len(one) + len(other)) / 2 / 4


@pytest.mark.parametrize(
    ("word", "origin"),
    [
        ("elven", "elf"),
        ("Dwarves", "dwarf"),
        ("orcish", "orc"),
        ("viking", "old norse"),
        ("latin", "roman"),
        ("sci-fi", "alien"),
        ("anglo saxon", "anglo-saxon"),
    ],
)
def test_other_words(world, word, origin):
    assert world.generate(3, seed=0, origin=word) == world.generate(3, seed=0, origin=origin)


def test_info_lists_them_under_headings():
    _, today, history, fantasy = cli("info").stdout.split("\n\n")
    assert today.startswith("Today's world") and "\nwelsh " in today
    assert history.startswith("History") and "\nroman " in history
    assert fantasy.startswith("Fantasy") and len(fantasy.splitlines()) == 1 + len(FANTASY + NEWEST)


def test_screening_knows_history_and_no_fantasy(world):
    elves = world.score(compiled(world, "elf"), explain=True)
    assert sum(score.known for score in elves) <= 2  # a town may have the name of one
    assert {each["value"] for s in elves for each in s.labels["origin"]}.isdisjoint(FANTASY)
    assert all(score.known for score in world.score(compiled(world, "roman")))


def test_only_a_fantasy_name_is_taken_to_be_like_others_of_fantasy(world):
    def is_elvish(liked):
        names = lower(world.generate(10, seed=0, like=liked, known_only=True))
        return bundled_lexicon().look_up(names).has(origin="elf")

    assert is_elvish(compiled(world, "elf")[0])
    assert not any(map(is_elvish, ["Ariel", "Elowen", "Faelithiriel"]))


def test_a_closed_stock_is_not_invented_from():
    error = error_of(cli("generate-names", "--origin", "korean", "--kind", "surname"), status=2)
    assert "closed stock" in error and "--known-only" in error
