"""Whole people, in their culture's form."""

import csv
import io
import itertools
import json
import pickle
import re
from collections import Counter
from dataclasses import asdict

import pytest
from conftest import cli, error_of
from hypothesis import given, settings
from hypothesis import strategies as st

import namignizer
from namignizer import GeneratedName, OptionError, TooFewNamesError
from namignizer.cultures import culture
from namignizer.lexicon.lexicon import bundled_lexicon
from namignizer.model.network import Network


def people(world, origin, n=300, **options):
    return world.generate(n, full=True, origin=origin, seed=0, **{"known_only": True} | options)


@pytest.mark.parametrize(
    ("origin", "forms"),
    [
        *((origin, {"surname given"}) for origin in ["chinese", "korean", "japanese", "hungarian"]),
        ("vietnamese", {"surname middle given"}),
        ("mexican", {"given surname surname_2"}),
        ("brazilian", {"given surname surname_2", "given surname"}),
        ("ukrainian", {"given patronymic surname"}),
        ("old norse", {"given patronymic"}),
        ("roman", {"praenomen surname given", "surname given"}),
        ("dwarf", {"given surname"}),
    ],
)
def test_forms(world, origin, forms):
    found = people(world, origin, 30)
    assert {" ".join(each.parts) for each in found} == forms
    assert all(each.name == " ".join(each.parts.values()) and each.known for each in found)
    assert Counter(each.gender for each in found) == {"female": 15, "male": 15}


def test_every_origin_with_given_names_has_a_form(world):
    lexicon = bundled_lexicon()
    for origin in lexicon.entries.where(kind="given").values("origin"):
        for form in culture(origin).forms:
            kinds = {"given", "surname", "place"}.intersection(re.findall(r"{(\w+)}", form.text))
            assert all(lexicon.entries.has(origin=origin, kind=kind) for kind in kinds), origin


@pytest.mark.parametrize(
    ("origin", "names"),
    [
        ("russian", "ivan ivanovich ivanovna"),
        ("russian", "sergey sergeyevich sergeyevna"),
        ("russian", "vasily vasilyevich vasilyevna"),
        ("russian", "dmitry dmitriyevich dmitriyevna"),
        ("russian", "pavel pavlovich pavlovna"),
        ("russian", "ilya ilyich ilyinichna"),
        ("russian", "nikita nikitich nikitichna"),
        ("russian", "igor igorevich igorevna"),
        ("ukrainian", "petro petrovych petrivna"),
        ("ukrainian", "serhii serhiiovych serhiivna"),
        ("ukrainian", "mykola mykolaiovych mykolaivna"),
        ("ukrainian", "vasyl vasylovych vasylivna"),
        ("icelandic", "sigurður sigurðsson sigurðardóttir"),
        ("icelandic", "magnús magnússon magnúsdóttir"),
        ("icelandic", "örn arnarson arnardóttir"),
        ("old norse", "eiríkr eiríksson eiríksdóttir"),
        ("old norse", "sturla sturluson sturludóttir"),
        ("old norse", "björn bjarnarson bjarnardóttir"),
    ],
)
def test_patronymics(origin, names):
    father, *made = names.split()
    assert [culture(origin).patronymic.of(father, each) for each in (False, True)] == made


def test_icelandic_patronymics_by_rule_are_those_that_people_bear(world):
    fathers = world.generate(400, origin="icelandic", gender="m", known_only=True, seed=0)
    commonest = [each.name.lower() for each in fathers[:60]]
    made = [culture("icelandic").patronymic.of(father, False) for father in commonest]
    assert sum(name in bundled_lexicon().names for name in made if name) >= 50


@pytest.mark.parametrize("known_only", [True, False])
@pytest.mark.parametrize(
    ("origin", "of_women", "of_men"),
    [
        ("polish", "(ska|cka)$", "(ski|cki)$"),
        ("czech", "á$", "(ý|ek)$"),
        ("russian", "vna .*[oe]va$", "ich |[oe]v$"),
        ("greek", "poulou$", "(?<!ou)s$"),
        ("lithuanian", "ienė$", "s$"),
        ("irish", " (Ní|Nic) ", " (Ó|Mac) "),
        ("icelandic", "dóttir$", "son$"),
    ],
)
def test_parts_agree(world, origin, of_women, of_men, known_only):
    found = people(world, origin, 300 if known_only else 20, known_only=known_only)
    women = {each.gender for each in found if re.search(of_women, each.name)}
    men = {each.gender for each in found if re.search(of_men, each.name)}
    assert women <= {"female"} and men <= {"male"} and ((women and men) or not known_only)


@pytest.mark.parametrize(
    ("man", "woman"),
    [
        ("Ó Briain", "Ní Bhriain"),
        ("Ó hAodha", "Ní Aodha"),
        ("Ó Néill", "Ní Néill"),
        ("Mac Mathúna", "Nic Mhathúna"),
        ("Mac Cárthaigh", "Nic Cárthaigh"),
    ],
)
def test_irish_womens_surnames(man, woman):
    assert culture("irish").feminine(man) == woman


def test_an_invented_irish_surname_keeps_its_capitals_and_is_no_bare_prefix(world):
    names = list(
        map(str, world.generate(30, origin="irish", kind="surname", pattern="ó h*", seed=0))
    )
    assert all(re.match("Ó h[AEIOUÁÉÍÓÚ]", name) for name in names)
    names = world.generate(10, origin="irish", kind="surname", pattern="mac a?", seed=0)
    assert "mac an" not in [name.name.lower() for name in names]


def test_real_parts_are_of_one_community(world):
    found = [each.parts | {"gender": each.gender} for each in people(world, "indian", 3000)]

    def beside(slot, names, other):
        return {each[other] for each in found if each[slot] in names.split()}

    assert beside("surname", "Kaur Devi", "gender") == {"female"}
    assert beside("surname", "Singh Kumar", "gender") == {"male"}
    assert "Khan" in beside("given", "Mohammad Fatima Imran", "surname")
    assert not {"Sharma", "Singh", "Das"} & beside("given", "Mohammad Fatima Imran", "surname")
    assert not {"Rajesh", "Sunita", "Lakshmi"} & beside("surname", "Khan Kaur Ansari", "given")


def test_an_invented_korean_has_a_real_surname(world):
    found = people(world, "korean", 20, known_only=False)
    real = set(map(str, world.generate(100, origin="korean", kind="surname", known_only=True)))
    assert sum(each.parts["surname"] in real for each in found) >= 19
    assert not any(world.about(each.parts["given"])["known"] or each.known for each in found)


def test_letters_are_asked_of_the_given_name(world):
    found = people(world, "japanese", 20, starts_with="k")
    assert {each.parts["given"][0] for each in found} == {"K"} != {e.name[0] for e in found}


@pytest.mark.parametrize("full", [False, True])
def test_origins_take_turns(world, full):
    found = world.generate(6, origin=["polish", "Japan"], full=full, known_only=True, seed=0)
    assert [each.origin for each in found] == ["polish", "japanese"] * 3


def test_a_flag_that_is_given_twice_keeps_the_last_and_says_so():
    result = cli("generate-names", "--known-only", "-n", 5, "-n", 2)
    assert len(result.stdout.split()) == 2 and "-n is given 2 times" in result.stderr
    assert not cli("generate-names", "--known-only", "--origin", "elf", "--origin", "orc").stderr


@pytest.mark.parametrize(
    ("liked", "origin", "gender"),
    [
        ("Mary Johnson", "american", "female"),
        ("Kim Minjun", "korean", "male"),
        ("Akane Tanaka", "japanese", "female"),
    ],
)
def test_like_takes_a_whole_name(world, liked, origin, gender):
    found = world.generate(5, like=liked, known_only=True, seed=0)
    assert {(each.origin, each.gender, len(each.parts)) for each in found} == {(origin, gender, 2)}
    bearer = {"female": "a woman", "male": "a man"}[gender]
    assert f" {origin.title()} whole name for {bearer}" in " ".join(found.notes)


def test_what_like_takes_for_one_given_name(world):
    found = world.generate(5, like="Mary Ann", known_only=True, seed=0)
    assert {(each.gender, each.parts) for each in found} == {("female", None)}
    assert " given name" in world.generate(1, like="Elrond", known_only=True).notes[0]
    assert {each.origin for each in world.generate(3, like="Seoyeon", full=True)} == {"korean"}


def test_csv_has_a_column_for_each_slot():
    command = ["generate-names", "--full", "--known-only", "--seed", 1, "-n", 4]
    command += ["--origin", "russian", "--origin", "spanish", "--format"]
    rows = list(csv.DictReader(io.StringIO(cli(*command, "csv").stdout)))
    slots = ["given", "patronymic", "surname", "surname_2"]
    fields = ["name", "log_prob", "known", "syllables", "count", "gender", "origin"]
    assert list(rows[0]) == fields + slots
    for row, record in zip(rows, json.loads(cli(*command, "json").stdout), strict=True):
        assert record["parts"] == {slot: row[slot] for slot in slots if row[slot]}
        assert (row["name"], row["gender"]) == (record["name"], record["gender"])


def test_a_single_name_has_its_gender(world, us_totals):
    births, girls, _ = us_totals
    for each in world.generate(50, known_only=True, seed=0):
        name = each.name.lower()
        assert (each.gender == "female") == (girls[name] > births[name] / 2)
    assert {each.gender for each in world.generate(origin="italian", ends_with="etta")} == {
        "female"
    }
    assert {each.gender for each in world.generate(kind="place", known_only=True)} == {None}


def test_fields_are_worked_out_when_read_and_behave_as_if_they_were_there(world, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Network, "step", None)
        [person] = people(world, "czech", 1)
        assert person.name
    copy = GeneratedName(**asdict(person))
    assert person == copy == pickle.loads(pickle.dumps(person)) and hash(person) == hash(copy)
    assert not hasattr(person, "rows")


@pytest.fixture(scope="module")
def village(tiny_model):
    kinds = {"given": "Ann Bob Cleo Dan", "surname": "Nash Cobb Moss"}
    rows = [
        {"Name": name, "Kind": kind, "Count": 30**place}
        for kind, names in kinds.items()
        for place, name in enumerate(names.split())
    ]
    return tiny_model(rows, label_column="Kind")


@settings(max_examples=10)
@given(seed=st.integers(0, 10**6))
def test_every_whole_name_is_found_however_rare(village, seed):
    every = itertools.product(["Ann", "Bob", "Cleo", "Dan"], ["Nash", "Cobb", "Moss"])
    with pytest.raises(TooFewNamesError, match="only 12 of 13") as raised:
        village.generate(13, full=True, known_only=True, seed=seed)
    assert sorted(map(str, raised.value.found)) == sorted(map(" ".join, every))


def test_parts_come_again_unless_they_are_to_be_distinct(world):
    found = people(world, "korean", 2000)
    assert len(set(map(str, found))) == 2000
    assert Counter(each.parts["surname"] for each in found).most_common(1)[0][0] in ("Kim", "Lee")
    assert len({each.parts["surname"] for each in people(world, "korean", 20, distinct=True)}) == 20
    few = world.generate(30, full=True, origin="finnish", pattern="ai?o", seed=0)
    assert len(set(map(str, few))) == 30


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--full -m us", "needs a model with the kinds"),
        ("--full --kind place", "contradict"),
        ("--template {given}_{patronymic}", "only icelandic, old norse, russian, ukrainian"),
        ("--template {patronymic} --origin russian --ends-with a", "no letters"),
    ],
)
def test_refusals(arguments, cause):
    assert cause in error_of(cli("generate-names", *arguments.split()), status=2)


def test_templates_take_a_patronymic_and_a_middle_name(world, us_totals):
    options = {"known_only": True, "seed": 0, "gender": "f"}
    found = world.generate(template="{given} {patronymic}", origin="russian", **options)
    assert all(each.name.endswith(("vna", "chna")) for each in found)
    found = world.generate(template="{given} {middle} {surname}", **options)
    births, girls, _ = us_totals
    middles = [each.parts["middle"].lower() for each in found]
    assert all(girls[name] >= births[name] / 2 for name in middles)
    with pytest.raises(OptionError, match="patronymic"):
        namignizer.load("us").generate(template="{name} {patronymic}")
