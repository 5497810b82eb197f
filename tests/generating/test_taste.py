"""What `world` was taught, against the table of lessons."""

import csv
import gzip
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest
from conftest import ROOT, lower
from faker import Faker
from hypothesis import given
from hypothesis import strategies as st

from namignizer import Sampler
from namignizer.cultures import cultures
from namignizer.faker_provider import NameProvider
from namignizer.generating.critic import LONGEST_RUN, Comparison, Critic, hashed_runs
from namignizer.generating.rank import commonest_names
from namignizer.model import model_file

GROUPS = [("polish", "given", "male"), ("yoruba", "surname", ""), ("irish", "place", "")]


@pytest.fixture(scope="module")
def lessons():
    """By group and name: the share of its readers who kept it."""
    found = defaultdict(dict)
    with gzip.open(ROOT / "data" / "lessons.csv.gz", "rt", encoding="utf-8") as file:
        rows = csv.reader(file)
        next(rows)
        for origin, kind, gender, name, _, _, readers, kept in rows:
            found[origin, kind, gender][name] = int(kept) / int(readers)
    return found


@pytest.fixture(scope="module")
def saved(world):
    return model_file.load(world.path)


def labels_of(group):
    return {
        key: value for key, value in zip(("origin", "kind", "gender"), group, strict=True) if value
    }


def critic_for(world, labels, is_tuned=True):
    lexicon = world.lexicon
    style = lexicon.labels.styles_in(labels)
    comparison = Comparison(commonest_names(lexicon, labels), lexicon.alphabet, lexicon, style)
    return Critic(comparison, labels, is_tuned)


def test_every_group_that_is_invented_has_lessons_and_none_is_a_real_name(world, lessons):
    entries = cultures()
    for style in world.lexicon.entries.styles():
        is_closed = style["kind"] in entries[style["origin"]].closed
        assert is_closed != any(group[:2] == (style["origin"], style["kind"]) for group in lessons)
    assert set(world.lexicon.names).isdisjoint(name for own in lessons.values() for name in own)


@pytest.mark.parametrize("group", GROUPS, ids=" ".join)
def test_it_gives_names_that_readers_kept_and_its_own_but_none_that_they_dropped(
    world, lessons, group
):
    marks = [
        lessons[group].get(name) for name in lower(world.generate(500, seed=0, **labels_of(group)))
    ]
    assert marks[:20].count(1) >= 10 and marks.count(None) >= 25 and marks.count(0) <= 10


@pytest.mark.parametrize("group", GROUPS, ids=" ".join)
def test_seeds_give_different_names(world, group):
    names = [lower(world.generate(20, seed=seed, **labels_of(group))) for seed in range(5)]
    assert len(set().union(*names)) >= 70


def test_scoring_and_training_know_nothing_of_the_lessons(world, saved, lessons):
    names = list(lessons[GROUPS[0]])[:50]
    scores = world.score(names)
    assert scores == Sampler(replace(saved, tuned_weights={})).score(names)
    assert set(saved.known_names).isdisjoint(names)


def test_a_verdict_holds_for_its_own_gender_and_for_the_tuned_network_alone(world, lessons):
    own = lessons["polish", "given", "male"]
    kept, dropped = ([name for name in own if own[name] == mark][:100] for mark in (1, 0))

    def share_liked(names, is_tuned=True, **labels):
        critic = critic_for(world, {"origin": "polish", "kind": "given", **labels}, is_tuned)
        return np.mean(critic.quick_log_odds(names, np.full(len(names), -30.0)) > 2)

    assert share_liked(kept, gender="male") > 0.9 and share_liked(kept) > 0.9
    assert share_liked(dropped, gender="male") == 0
    assert share_liked(kept, gender="female") < 0.1 > share_liked(kept, is_tuned=False)


def test_the_runs_know_a_groups_endings_in_names_that_nobody_marked(world):
    def liking(name, kind):
        labels = {"origin": "english", "kind": kind}
        critic = critic_for(world, labels)
        critic._of_measures = dict.fromkeys(critic._of_measures, 0)
        return critic.quick_log_odds([name], np.zeros(1))[0]

    stems = ["quar", "zel", "yox", "jum", "vesp"]
    towns, others = (
        [liking(f"{stem}combe", kind) for stem in stems] for kind in ("place", "given")
    )
    assert np.mean(towns) > np.mean(others)


@given(st.lists(st.text("abé ", min_size=1, max_size=7), min_size=1, max_size=6))
def test_runs_share_a_place_exactly_when_they_are_the_same_letters(names):
    found = list(hashed_runs(names, ["elf"]))
    runs = [
        (owner, text[at : at + length])
        for length in range(2, LONGEST_RUN + 1)
        for owner, text in enumerate(f"^{name}$" for name in names)
        for at in range(len(text) - length + 1)
    ]
    owners, places = np.hstack(found).tolist()
    assert owners == [owner for owner, _ in runs]
    pairs = {(run, place) for (_, run), place in zip(runs, places, strict=True)}
    assert len(pairs) == len({run for _, run in runs}) == len(set(places))


BADLY = {"origin": "english", "gender": "m", "seed": 0}


def test_a_group_that_reads_badly_says_so_and_points_to_real_names(world):
    [note] = world.generate(1, **BADLY).notes
    assert "Invented English given names often sound wrong" in note and "known_only" in note
    assert not world.generate(1, known_only=True, **BADLY).notes
    assert not world.generate(1, origin="english", kind="place").notes


def test_a_person_has_a_real_given_name_where_invented_ones_read_badly(world):
    def are_real(part, **options):
        people = world.generate(10, full=True, **BADLY | options)
        return {person.parts[part].lower() in world.lexicon.names for person in people}

    assert (are_real("given"), are_real("surname")) == ({True}, {False})
    assert not world.generate(full=True, **BADLY).notes
    for options in ({"origin": "elf"}, {"min_distance": 1}, {"starts_with": "zq"}):
        assert are_real("given", **options) == {False}

    fake = Faker("en_GB")
    fake.add_provider(NameProvider)
    assert fake.first_name_male(origin="english", invent=True).lower() not in world.lexicon.names


def test_a_copy_of_an_earlier_world_gives_listed_names_for_a_style_that_it_lacks(saved):
    gnomes = saved.labels.ids_of({"origin": "gnome", "kind": "given"})
    others = tuple(saved.labels.all_hidden if c == gnomes else c for c in saved.labels.combinations)
    earlier = Sampler(replace(saved, labels=replace(saved.labels, combinations=others)))
    names = earlier.generate(origin="gnome", seed=0)
    assert all(name.known for name in names) and "has not learned gnome" in names.notes[0]
