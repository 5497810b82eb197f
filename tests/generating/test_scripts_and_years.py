"""--script, birth years, --rank and --also-in."""

import csv
import io
import json
from collections import Counter, defaultdict
from statistics import fmean

import pytest
from conftest import cli, error_of

from namignizer import TooFewNamesError
from namignizer.alphabet import script_of

REAL_PEOPLE = {"full": True, "known_only": True, "seed": 1}


@pytest.mark.parametrize(
    ("origin", "script", "words"),
    [
        ("japanese", "CJK", 1),
        ("chinese", "CJK", 1),
        ("korean", "HANGUL", 1),
        ("russian", "CYRILLIC", 3),
        ("indian", "DEVANAGARI", 2),
        ("thai", "THAI", 2),
        ("german", "LATIN", 2),
    ],
)
def test_people_come_in_one_script_and_keep_their_latin_spelling(world, origin, script, words):
    people = world.generate(1000, origin=origin, script="native", **REAL_PEOPLE)
    assert {script_of(x) for each in people for x in each.name if x.isalpha()} == {script}
    assert Counter(len(each.name.split()) for each in people).most_common(1)[0][0] == words
    assert {script_of(each.latin) for each in people} == {"LATIN"}
    assert len({each.name for each in people}) == 1000


def test_two_spellings_of_one_name_do_not_make_a_repeat(world):
    names = world.generate(120, origin="korean", kind="surname", known_only=True, script="native")
    assert len({each.name for each in names}) == 120


@pytest.mark.parametrize(
    ("origin", "gender", "expected"),
    [
        ("russian", "m", "Ivanovich Иванович,Ilyich Ильич,Yuryevich Юрьевич,Igorevich Игоревич"),
        ("russian", "f", "Mikhailovna Михайловна,Ilyinichna Ильинична,Sergeyevna Сергеевна"),
        ("ukrainian", "m", "Vasylovych Васильович,Andriiovych Андрійович,Petrovych Петрович"),
        ("ukrainian", "f", "Vasylivna Василівна,Andriivna Андріївна,Mykolaivna Миколаївна"),
    ],
)
def test_patronymics_in_cyrillic(world, origin, gender, expected):
    people = world.generate(3000, origin=origin, gender=gender, script="native", **REAL_PEOPLE)
    found = {f"{each.latin.split()[1]} {each.parts['patronymic']}" for each in people}
    assert set(expected.split(",")) <= found


def test_an_invention_is_written_only_by_a_sure_rule(world):
    [name] = world.generate(1, origin="serbian", starts_with="ljub", script="native", seed=1)
    assert name.name.startswith("Љуб") and name.latin.startswith("Ljub")
    refused = cli("generate-names", "--origin", "japanese", "--script", "native")
    assert "choose --known-only" in error_of(refused, 2)
    mixed = ["--origin", "russian", "--template", "{given} the Great", "--known-only"]
    assert "mix scripts" in error_of(cli("generate-names", *mixed, "--script", "native"), 2)


@pytest.mark.parametrize(
    ("origin", "name", "expected"),
    [
        ("german", "müller", "Mueller"),
        ("finnish", "mäkinen", "Makinen"),
        ("danish", "møller", "Moeller"),
    ],
)
def test_ascii_follows_each_cultures_habit(world, origin, name, expected):
    asked = {"origin": origin, "kind": "surname", "known_only": True, "script": "ascii"}
    assert world.generate(1, pattern=name, **asked)[0].name == expected
    assert all(each.name.isascii() for each in world.generate(300, **asked))


def test_the_ursulas_are_old_and_the_mias_young(world):
    asked = {"origin": "german", "year": "1940-2005", "allow_repeats": True, **REAL_PEOPLE}
    people, years = world.generate(33_000, **asked), defaultdict(list)
    for person in people:
        years[person.parts["given"]].append(person.birth_year)
    assert fmean(years["Ursula"]) < 1955 and fmean(years["Mia"]) > 1995
    by_year = Counter(person.birth_year for person in people)
    assert set(by_year) == set(range(1940, 2006))
    assert min(by_year.values()) > 400 and max(by_year.values()) < 600
    assert [x.birth_year for x in world.generate(9, **asked)] == [x.birth_year for x in people[:9]]


@pytest.mark.parametrize(
    ("year", "years"), [(1987, [1987]), ("1950s", range(1950, 1960)), ("2020s", range(2020, 2026))]
)
def test_inventions_have_birth_years_too(world, year, years):
    assert {name.birth_year for name in world.generate(100, year=year, seed=1)} == set(years)


def test_the_new_fields_come_last_and_only_with_their_options():
    command = ["generate-names", "--full", "--known-only", "--origin", "korean", "--format"]
    printed = cli(*command, "csv", "--script", "native", "--year", "1990").stdout
    assert next(csv.reader(io.StringIO(printed)))[-3:] == ["given", "latin", "birth_year"]
    assert list(json.loads(cli(*command, "json").stdout)[0])[-1] == "parts"


@pytest.mark.parametrize(("year", "decade"), [(None, "2020"), (1955, "1950")])
def test_ranks_are_those_of_the_births(world, us_rows, year, decade):
    rows = [row for row in us_rows if row[1:3] == ["F", decade]]
    commonest = [row[0] for row in sorted(rows, key=lambda row: -int(row[3]))]
    found = world.generate(21, rank="50-70", gender="f", year=year)
    assert {name.name for name in found} == set(commonest[49:70])


def test_also_in_keeps_names_that_are_at_home_in_both(world):
    asked = {"origin": "spanish", "also_in": "english", "rank": (1, 500), "gender": "f", "seed": 1}
    names = world.generate(40, **asked)
    assert all(world.about(name.name, origin="english")["uses"] for name in names)
    assert not all(
        world.about(name.name, origin="english")["uses"]
        for name in world.generate(40, **asked | {"also_in": None})
    )
    assert "past fifty" in names.notes[0]
    assert "--also-in: there is no origin" in error_of(cli("generate-names", "--also-in", "x"), 2)


def test_a_search_ends_where_two_parts_could_only_be_the_same(tiny_model):
    with pytest.raises(TooFewNamesError):
        tiny_model(["ann"] * 9).generate(
            template="{name} {name}", known_only=True, allow_repeats=True
        )
