"""The bundled lexicon's real names, against what is known of them and against its table."""

import csv
import gzip
import json
import tomllib
from collections import Counter, defaultdict

import numpy as np
import pytest
from conftest import ROOT, cli, error_of, lower

from namignizer.cultures import culture, cultures, origin_called
from namignizer.errors import OptionError, TooFewNamesError

RELEASED = json.loads((ROOT / "tests" / "released_groups.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def table():
    """By origin and kind, the rows."""
    groups = defaultdict(list)
    with gzip.open(ROOT / "data" / "world_names.csv.gz", "rt", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            groups[row["origin"], row["kind"]].append(row)
    return groups


def real(world, n=10, **options):
    """As many as there are, up to n."""
    try:
        names = world.generate(n, seed=0, known_only=True, **options)
    except TooFewNamesError as error:
        names = error.found
    return [name.name for name in names]


@pytest.mark.parametrize(
    ("origin", "surname"),
    [
        ("chinese", "Wang"),
        ("korean", "Kim"),
        ("vietnamese", "Nguyễn"),
        ("brazilian", "Silva"),
        ("polish", "Nowak"),
        ("english", "Smith"),
        ("german", "Müller"),
        ("indian", "Singh"),
        ("french", "Martin"),
    ],
)
def test_a_common_surname_comes_often(world, origin, surname):
    drawn = Counter(real(world, 5_000, origin=origin, kind="surname", allow_repeats=True))
    assert surname in dict(drawn.most_common(8))


def test_sixty_origins_can_give_a_whole_person(table):
    whole = [
        origin
        for origin, kind in table
        if kind == "surname" and {row["gender"] for row in table[origin, "given"]} >= {"F", "M"}
    ]
    assert len(whole) >= 60


@pytest.mark.parametrize("origin", RELEASED)
def test_what_a_release_answered_is_still_answered(world, origin):
    for group in RELEASED[origin]["groups"]:
        kind, *genders = group.split()
        for gender in genders or [None]:
            assert real(world, 1, origin=origin, kind=kind, gender=gender)
        assert world.generate(1, seed=0, origin=origin, kind=kind, gender=gender, temperature=1)
    for word in RELEASED[origin]["words"]:
        assert real(world, 1, origin=word, kind=kind)


@pytest.mark.parametrize(
    ("origin", "kind", "typed", "written"),
    [
        ("french", "given", "Elodie", "Élodie"),
        ("polish", "given", "Lukasz", "Łukasz"),
        ("turkish", "given", "Ibrahim", "İbrahim"),
        ("arabic", "given", "Ibrahim", "Ibrahim"),
        ("russian", "given", "Olga", "Olga"),
        ("korean", "given", "Junhyeok", "Junhyeok"),
        ("romanian", "given", "Stefan", "Ștefan"),
        ("spanish", "surname", "Garcia", "García"),
        ("american", "surname", "Oconnor", "O'Connor"),
        ("dutch", "surname", "vanderberg", "van der Berg"),
        ("russian", "surname", "Rasputin", "Rasputin"),
    ],
)
def test_the_plain_spelling_finds_a_name_as_it_is_written(world, origin, kind, typed, written):
    assert real(world, origin=origin, kind=kind, pattern=typed) == [written]
    assert world.score(typed)[0].known


@pytest.mark.parametrize(
    ("origin", "kind", "stranger"),
    [("indian", "given", "Liam"), ("french", "surname", "Jones"), ("spanish", "given", "Yassine")],
)
def test_a_name_of_another_origin_is_left_out(table, origin, kind, stranger):
    assert stranger not in {row["name"] for row in table[origin, kind]}


def test_an_infamous_name_comes_only_when_spelled_out_and_is_never_flagged(world):
    names = real(world, 200, origin="russian", kind="surname", starts_with="Ras")
    assert names and "Rasputin" not in names
    assert {score.verdict for score in world.score(["Rasputin", "Hitler"])} == {"plausible"}


@pytest.mark.parametrize(
    ("origin", "man", "woman"),
    [
        ("polish", "Kowalski", "Kowalska"),
        ("polish", "Nowak", "Nowak"),
        ("czech", "Novák", "Nováková"),
        ("czech", "Vlček", "Vlčková"),
        ("czech", "Svoboda", "Svobodová"),
        ("czech", "Černý", "Černá"),
        ("russian", "Tolstoy", "Tolstaya"),
        ("ukrainian", "Kovalskyi", "Kovalska"),
        ("greek", "Papadopoulos", "Papadopoulou"),
        ("lithuanian", "Kazlauskas", "Kazlauskienė"),
        ("latvian", "Bērziņš", "Bērziņa"),
        ("icelandic", "Jónsson", "Jónsdóttir"),
    ],
)
def test_a_womans_surname_is_made_from_a_mans(origin, man, woman):
    assert culture(origin).feminine(man) == woman


def test_no_mans_surname_has_a_womans_ending(table):
    men = [row["name"] for row in table["ukrainian", "surname"] if row["gender"] == "M"]
    assert men and not [name for name in men if name.endswith("ska")]


def test_a_count_is_people_or_nothing(world, table):
    martins = sum(
        int(row["count"] or 0) for row in table["french", "given"] if row["name"] == "Martin"
    )
    counts = [
        world.generate(1, known_only=True, origin="french", kind=kind, pattern="Martin")[0].count
        for kind in ("given", "surname")
    ]
    assert counts == [martins, None]


@pytest.mark.parametrize("origin", ["french", "scottish"])
def test_a_range_of_years_is_the_decades_that_it_touches(world, table, origin):
    births = Counter()
    for row in table[origin, "given"]:
        births[row["name"]] += int(row["count"] or 0) * (row["year"] in ("1970", "1980"))
    names = world.generate(50, seed=0, known_only=True, origin=origin, year="1975-1982")
    assert [name.count for name in names] == [births[name.name] for name in names]


def test_an_origin_with_no_years_names_those_that_have_them():
    error = error_of(cli("generate-names", "--origin", "zulu", "--year", 1950), status=2)
    assert "american, brazilian, chinese" in error


def test_twenty_five_origins_have_fifty_names_for_each_decade_and_gender(table):
    def has_them_all(rows):
        sizes = Counter((row["year"], row["gender"]) for row in rows)
        return all(sizes[str(year), g] >= 49 for year in range(1920, 2030, 10) for g in "FM")

    dated = {origin for (origin, kind), rows in table.items() if has_them_all(rows)}
    needed = """english german italian spanish mexican brazilian dutch swedish polish russian
        turkish japanese korean chinese indian"""
    assert len(dated) >= 25 and set(needed.split()) <= dated


@pytest.mark.parametrize(
    ("origin", "old", "young"),
    [
        ("german", "Ursula", "Mia"),
        ("english", "Maureen", "Amelia"),
        ("swedish", "Birgitta", "Alice"),
        ("japanese", "Kazuko", "Yui"),
        ("hebrew", "Shoshana", "Noa"),
    ],
)
def test_a_grandmother_and_a_girl_have_other_names(world, origin, old, young):
    women = {"origin": origin, "gender": "f", "allow_repeats": True}
    grandmothers, girls = (Counter(real(world, 2000, year=year, **women)) for year in (1940, 2010))
    assert grandmothers[old] > 2 * girls[old] + 3 and girls[young] > 2 * grandmothers[young] + 3


def test_an_estimated_decade_steers_inventions(world):
    def invented(year):
        names = world.generate(40, origin="german", gender="f", year=year, seed=0)
        assert not names.notes and not any(name.known for name in names)
        return lower(names)

    old, young = invented(1930), invented(2010)
    germanic = ("gard", "hild", "hilde", "traud", "traut", "trud", "burg", "lore", "gund", "gunde")
    assert sum(n.endswith(germanic) for n in old) > sum(n.endswith(germanic) for n in young) + 5


def test_each_group_is_large_or_its_entry_says_why_not(world):
    groups = {
        "female": ({"kind": "given", "gender": "female"}, 500),
        "male": ({"kind": "given", "gender": "male"}, 500),
        "surname": ({"kind": "surname"}, 1000),
        "place": ({"kind": "place"}, 500),
    }
    for origin in world.lexicon.realms["today"]:
        sizes = {
            group: np.count_nonzero(world.lexicon.typical_weights(origin=origin, **labels))
            for group, (labels, _) in groups.items()
        }
        thin = {group for group, (_, fewest) in groups.items() if sizes[group] < fewest}
        assert thin == set(culture(origin).fewer), origin


@pytest.mark.parametrize(
    ("origin", "kind", "right", "wrong"),
    [
        ("spanish", "given", "María del Carmen", "María Carmen"),
        ("spanish", "given", "María de los Ángeles", "María Ángeles"),
        ("maori", "place", "Taupō", "Taupo"),
        ("american", "given", "William", "Willliam"),
        ("american", "given", "Christopher", "Chrsitopher"),
    ],
)
def test_a_name_has_its_real_form_and_no_slip_beside_it(table, origin, kind, right, wrong):
    names = {row["name"] for row in table[origin, kind]}
    assert right in names and wrong not in names


@pytest.mark.parametrize(
    ("typed", "nearest"),
    [
        ("African", "yoruba, igbo"),
        ("Pakistani", "indian"),
        ("troll", "orc"),
        ("japanes", "japanese"),
    ],
)
def test_an_origin_that_we_lack_gets_the_nearest_as_a_suggestion(world, typed, nearest):
    with pytest.raises(OptionError, match=f"the nearest are {nearest}") as refusal:
        world.generate(origin=typed)
    assert "american" not in str(refusal.value)


def test_every_suggestion_is_an_origin_and_is_for_a_word_that_is_none():
    path = ROOT / "namignizer" / "cultures" / "nearest_origins.toml"
    for origins, words in tomllib.loads(path.read_text("utf-8")).items():
        assert set(origins.split(", ")) <= set(cultures())
        assert not [word for word in words.split(", ") if origin_called(word)]


@pytest.mark.parametrize("origin", ["american", "french"])
def test_each_gender_has_a_fifth_of_a_unisex_name(world, table, origin):
    girls, all_births = Counter(), Counter()
    for row in table[origin, "given"]:
        all_births[row["name"]] += int(row["weight"])
        girls[row["name"]] += int(row["weight"]) * (row["gender"] == "F")
    unisex = {name for name in all_births if 0.2 <= girls[name] / all_births[name] <= 0.8}
    names = real(world, 10, origin=origin, gender="unisex")
    assert len(names) == min(len(unisex), 10) > 5 and set(names) <= unisex


def test_unisex_inventions_read_as_neither_gender(world):
    def confidence(gender):
        names = [name.name for name in world.generate(50, seed=0, gender=gender)]
        return sorted(score.gender_confidence or 0 for score in world.score(names))[25]

    assert confidence("unisex") < 0.85 < confidence("f")


def test_a_nigerian_is_wholly_of_one_people(world, table):
    def peoples(name, kind):
        own = culture("nigerian").peoples
        return {each for each in own if name in {row["name"] for row in table[each, kind]}}

    pairs = [n.split("|") for n in real(world, 12, origin="nigerian", template="{given}|{surname}")]
    shared = [peoples(given, "given") & peoples(surname, "surname") for given, surname in pairs]
    assert all(shared) and set().union(*shared) == {"yoruba", "igbo", "hausa"}


@pytest.mark.parametrize(("typed", "is_noted"), [("syrian", True), ("Egypt", False)])
def test_a_wider_origin_stands_in_only_with_a_note(typed, is_noted):
    result = cli("generate-names", "--known-only", "--origin", typed)
    assert ("arabic stands in" in result.stderr) == is_noted
    assert len(result.stdout.splitlines()) == 10


def test_only_near_origins_are_suggested(world):
    with pytest.raises(OptionError) as refusal:
        world.generate(origin="klingon")
    assert "nearest" not in str(refusal.value)
