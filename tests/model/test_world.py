"""The bundled model of the world's names, against the table of real names."""

import csv
import gzip
import json
import re
from collections import defaultdict

import numpy as np
import pytest
from conftest import ROOT, cli, error_of, is_romaji, lower


def share(test, names):
    return np.mean([bool(test(name)) for name in lower(names)])


@pytest.fixture(scope="module")
def groups():
    found = defaultdict(set)
    with gzip.open(ROOT / "data" / "world_names.csv.gz", "rt", encoding="utf-8") as file:
        for name, kind, origin, *_ in csv.reader(file):
            found[kind, origin].add(name.lower())
    return found


def test_it_is_the_default_and_gives_american_given_names(world):
    names = cli("generate-names", "-n", 200, "--seed", 1).stdout.split("\n")[:-1]
    asked = world.generate(200, seed=1, kind="given", origin="american")
    assert names == [name.name for name in asked]
    assert all(name.isascii() and name.isalpha() for name in names)


def test_a_letter_that_a_style_lacks_comes_when_asked_for(world):
    assert share(lambda name: name.endswith("é"), world.generate(5, seed=0, ends_with="É")) == 1


def test_info_counts_the_names_of_each_origin_and_kind(world, groups):
    styles = world.info()["styles"]
    counts = {tuple(style["labels"].values()): style["names"] for style in styles}
    assert len({key[1] for key in counts if len(key) == 2}) == 94
    for key in [("given", "irish"), ("place", "welsh"), ("surname", "polish")]:
        assert counts[key] == len(groups[key])
    assert re.search(
        rf"\nwelsh +{counts['given', 'welsh']} +{counts['place', 'welsh']} +\d+\n",
        cli("info").stdout,
    )


@pytest.mark.parametrize("options", [{}, {"starts_with": "k", "min_length": 6}, {"ends_with": "a"}])
def test_japanese_names_are_romaji(world, options):
    names = world.generate(200, seed=0, origin="japanese", **options)
    assert share(is_romaji, names) >= 0.95


def test_surnames_keep_to_their_kind_and_gender(world):
    def names(**labels):
        return world.generate(200, seed=0, **labels)

    def is_a_daughter(name):
        return name.endswith("dóttir")

    assert share(lambda n: n.endswith(("son", "dóttir")), names(origin="icelandic")) <= 0.01
    women = {"kind": "surname", "gender": "f"}
    icelandic = names(origin="icelandic", **women)
    real = world.generate(300, seed=0, origin="icelandic", known_only=True, **women)
    # The others are family names, such as Blöndal, which either gender bears.
    assert share(lambda n: n.endswith("son"), icelandic) == 0
    assert share(is_a_daughter, icelandic) >= share(is_a_daughter, real) - 0.05
    assert share(lambda n: n.endswith("a"), names(origin="russian", **women)) >= 0.85


def test_names_are_new_to_every_origin(world, groups):
    names = lower(world.generate(300, seed=0, origin="italian"))
    assert all(group.isdisjoint(names) for group in groups.values())


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ({"origin": "Norse"}, {"origin": "old norse"}),
        ({"origin": "old-norse", "kind": "first"}, {"origin": "old norse"}),
        ({"origin": "JAPAN", "kind": "towns"}, {"labels": {"origin": "japanese", "kind": "place"}}),
        ({"kind": "last"}, {"kind": "surname", "origin": "american"}),
    ],
)
def test_other_words(world, typed, meant):
    assert world.generate(3, seed=0, **typed) == world.generate(3, seed=0, **meant)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--origin japanes", "nearest are japanese"),
        ("--kind river", "kind (given, place, surname)"),
        ("--origin burmese --kind surname", "its kind can be given, place"),
        ("--origin zulu --year 1950", "none has a year"),
        ("--origin english --kind place --gender f", "none has a gender"),
        ("--origin irish --label origin=welsh", "not irish and welsh"),
        ("-m us --origin irish", "no label 'origin'"),
    ],
)
def test_what_it_has_too_little_of_is_refused(arguments, cause):
    assert cause in error_of(cli("generate-names", *arguments.split()), status=2)


def test_a_likeness_does_not_ask_a_style_for_a_decade_that_it_lacks(world):
    assert len(world.generate(3, seed=0, like="Eleanor", origin="irish")) == 3


def test_full_names_are_scored_word_by_word_unless_known_whole(world):
    full, whole = world.score(["Mary-Jane Xkqzvbw Jr.", "Ó Briain"])
    assert (full.verdict, full.scored_as) == ("implausible", "mary jane xkqzvbw")
    assert (whole.known, whole.scored_as) == (True, "ó briain")


def test_an_accent_never_lowers_a_percentile(world):
    accented, plain = world.score(["Ọláyínká", "Olayinka"])
    assert accented.percentile >= plain.percentile and accented.verdict == "plausible"


def test_explain_reads_an_origin():
    result = cli("score-a-name", "--explain", "--format", "json", "Llanfairwen", "Kowalewiczka")
    welsh, polish = (score["labels"]["origin"][0]["value"] for score in json.loads(result.stdout))
    assert (welsh, polish) == ("welsh", "polish")
