"""`replace-names`: the people change, and nothing else does."""

import csv
import io
import os
import re
import stat
from pathlib import Path

import pytest
from conftest import cli, error_of, write
from hypothesis import given, settings
from hypothesis import strategies as st

import namignizer
from namignizer.alphabet import script_of


@pytest.fixture(autouse=True)
def one_world(world, monkeypatch):
    """Loading it again for each small table would take most of these tests' time."""
    monkeypatch.setattr("namignizer.replacing.tables.load", lambda _: world)


def replaced(*names, **options):
    table = io.StringIO()
    csv.writer(table).writerows([["id", "name"], *enumerate(names)])
    copy = namignizer.replace_names(write("people.csv", table.getvalue()), **{"seed": 1} | options)
    return [row[1] for row in copy[1:]]


def test_every_other_cell_is_as_it_was():
    lines = ["Customers", "", "id;Name;phone;note", "007;Ann Lee;+49 123;=1+1", '8;;-x;"a;b"']
    result = cli("replace-names", write("in.csv", "\n".join(lines) + "\n"), "-o", "out.csv")
    copy = Path("out.csv").read_text("utf-8-sig").splitlines()
    number, name, *rest = copy.pop(3).split(";")
    assert (number, rest) == ("007", ["+49 123", "=1+1"]) and not {"Ann", "Lee"} & {*name.split()}
    assert copy == [*lines[:3], lines[4]]
    assert "column 2 'Name'" in result.stderr and "may still identify" in result.stderr


def test_two_thousand_people_stay_two_thousand(world):
    origins = ["korean", "german", "polish", "spanish"]
    people = world.generate(2000, full=True, known_only=True, origin=origins, seed=1)
    new = replaced(*(person.name for person in people), people[0].name.upper())
    assert new.pop() == new[0].upper()
    assert len(set(new)) == 2000 and not set(new) & {person.name for person in people}
    pairs = list(zip(people, world.score(new), strict=True))
    assert sum(score.gender == person.gender for person, score in pairs) > 1900
    assert sum(score.origin == person.origin for person, score in pairs) > 1600


def test_a_family_too_large_for_the_list_of_given_names(world):
    givens = world.generate(3000, known_only=True, gender="f", seed=1)
    table = "first,last,sex\n" + "".join(f"{each.name},Wiśniewska,F\n" for each in givens)
    rows = namignizer.replace_names(write("family.csv", table), seed=1)[1:]
    assert len({row[0] for row in rows}) == 3000 and len({row[1] for row in rows}) == 1


def test_relatives_stay_related():
    jan, anna, other, ivan, maria, ann, bo = replaced(
        "Jan Kowalski", "Anna Kowalska", "Anna Nowak", "Сергей Кузнецов",
        "Кузнецова Мария Петровна", "Ann Smith-Jones", "Bob Jones",
    )  # fmt: skip
    assert jan.split()[1][:-1] == anna.split()[1][:-1] and anna.endswith("a") != jan.endswith("a")
    assert other.split()[1] != anna.split()[1]
    assert maria.split()[0][:5] == ivan.split()[1][:5] and maria.endswith("на")
    assert ann.partition("-")[2] == bo.split()[1]


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("BRANDNER, Ilse", r"[A-ZÄÖÜ]+, [A-Z]\w+"),
        ("Dr. John Q. Smith Jr.", r"Dr\. \w+ [A-PR-Z]\. \w+ Jr\."),
        ("  mary  jones", r"  [a-z]+  [a-z']+"),
        ("Siti binti Ahmad", r"\w+ binti \w+"),
        ("Pieter van der Berg", r"\w+ \w+"),
        ("Kim Min Jun", r"\w+ \w+"),
        ("佐藤さくら様", r"\w{2,}様"),
        ("n/a", "n/a"),
    ],
)
def test_a_cell_keeps_its_form(name, pattern):
    [new] = replaced(name)
    assert re.fullmatch(pattern, new) and (new != name or name == "n/a")


def test_a_name_keeps_its_script():
    names = ["王伟", "김민준", "محمد علي", "प्रिया शर्मा", "অমিত দাস", "Ελένη Παππά", "נועה כהן"]
    assert list(map(script_of, replaced(*names))) == list(map(script_of, names))


def test_a_gender_column_outweighs_the_name(world):
    table = "name,gender\n" + "".join(f"Robin {x},F\n" for x in ["Smith", "Jones", "Hood", "Day"])
    rows = namignizer.replace_names(write("in.csv", table), seed=1)[1:]
    assert {score.gender for score in world.score(row[0] for row in rows)} == {"female"}


def test_a_full_name_beside_its_parts_is_replaced_with_them():
    table = "first_name,last_name,full_name,Company name\nAnn,Lee,Ann Lee,Acme\n"
    copy = namignizer.replace_names(write("in.csv", table))
    first, last, full, company = copy[1]
    assert full == f"{first} {last}" != "Ann Lee" and company == "Acme"
    assert "Not replaced: column 4 'Company name'." in copy.notes


def test_a_mapping_makes_files_and_runs_agree():
    [ann, jan] = replaced("Ann Lee", "Jan Kowalski", mapping="names.csv", seed=None)
    Path("names.csv").chmod(0o644)
    table = write("orders.csv", "Surname,Forename\nKowalska,Ewa\nLEE,Ann\n")
    _, ewa, again = namignizer.replace_names(table, mapping="names.csv")
    assert again == [ann.split()[1].upper(), ann.split()[0]]
    assert ewa[0][:-1] == jan.split()[1][:-1]
    assert len(Path("names.csv").read_text("utf-8").splitlines()) == 4
    assert os.name == "nt" or stat.S_IMODE(Path("names.csv").stat().st_mode) == 0o600


def test_without_a_mapping_the_new_name_says_nothing_of_the_old():
    assert replaced("Uwe Fuchs", "Uwe Koch", seed=None) != replaced(
        "Uwe Fuchs", "Uwe Koch", seed=None
    )
    assert replaced("Uwe Fuchs") == replaced("Jürgen Krüger")
    assert [path.name for path in Path().iterdir()] == ["people.csv"]


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ("-o in.csv", "would overwrite"),
        ("--mapping in.csv", "would overwrite"),
        ("--mapping same.csv -o same.csv", "different files"),
        ("--mapping other.csv -o out.csv", "it is no mapping"),
        ("--mapping cut.csv -o out.csv", "row 2 of the mapping is damaged"),
        ("--mapping no/folder.csv -o out.csv", "cannot write"),
    ],
)
def test_nothing_is_lost(arguments, problem):
    write("in.csv", "name\nAnn Lee\n")
    write("other.csv", "name\nBo\n")
    write("cut.csv", "given,surname,new_given,new_surname,family\nAnn,Lee,Jo\n")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = cli("replace-names", "in.csv", *arguments.split())
    assert problem in error_of(result, result.exit_code or 1)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@settings(max_examples=25)
@given(st.lists(st.text("Jo anÖ,.-'王伟Ив1ሰ", max_size=14), min_size=1, max_size=30))
def test_any_cells_are_replaced_alike_in_a_later_run(names):
    Path("names.csv").unlink(missing_ok=True)
    options = {"mapping": "names.csv", "name_column": "name", "encoding": "utf-8"}
    first = replaced(*names, **options)
    assert replaced(*names, **options, seed=2) == first
