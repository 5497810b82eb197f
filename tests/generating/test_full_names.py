"""Templates, and a cast that readers can tell apart."""

import itertools
import json
import re

import pytest
from conftest import cli, error_of, is_romaji, write
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import Reference, edits

import namignizer
from namignizer import OptionError, TooFewNamesError
from namignizer.generating.assemble import echo, run_together


def texts(names):
    return [name.name for name in names]


@pytest.mark.parametrize(
    ("template", "shape"),
    [
        ("{given} {surname}", r"\w+ \w+"),
        ("{ Surname }, {GIVEN}", r"\w+, \w+"),
        ("{given} of {place}", r"\w+ of \w.*"),
        ("Dr {name} Okafor", r"Dr \w+ Okafor"),
    ],
)
def test_a_template_keeps_its_text_and_the_origin_holds_for_every_slot(world, template, shape):
    names = texts(world.generate(30, template=template, origin="japanese", seed=0))
    assert len(set(names)) == 30 and all(re.fullmatch(shape, name) for name in names)
    words = [word for name in names for word in re.findall(r"\w+", name) if word not in template]
    assert sum(is_romaji(word.lower()) for word in words) > 0.85 * len(words)


@pytest.mark.parametrize("known_only", [False, True])
def test_a_surname_agrees_with_the_given_name(world, known_only):
    options = {"template": "{given} {surname}", "known_only": known_only, "seed": 0}
    polish = texts(world.generate(60, origin="polish", gender="f", **options))
    assert not [name for name in polish if name.endswith(("ski", "cki"))]
    assert sum(name.endswith(("ska", "cka")) for name in polish) >= 10

    pairs = [name.split() for name in texts(world.generate(60, origin="russian", **options))]
    agreeing = [first.endswith("a") == last.endswith("a") for first, last in pairs]
    assert sum(agreeing) >= 48 and 20 <= sum(last.endswith("a") for _, last in pairs) <= 40


def test_a_fixed_surname_sets_the_gender(world):
    names = world.generate(
        20, template="{given} Kowalska", origin="polish", known_only=True, seed=0
    )
    assert all(name.name.split()[0].endswith("a") for name in names)


def test_letter_constraints_hold_for_the_first_slot(world):
    names = world.generate(20, template="{surname} {given}", starts_with="k", max_length=5, seed=0)
    firsts, seconds = zip(*(name.name.rsplit(" ", 1) for name in names), strict=True)
    assert all(first[0] == "K" and len(first) <= 5 for first in firsts)
    assert len({second[0] for second in seconds}) > 5 and max(map(len, seconds)) > 5


@pytest.mark.parametrize(
    "full_name", ["oka okafor", "mary perry", "john johnson", "jill hill", "alan nash", "ben nell"]
)
def test_parts_that_clash(full_name):
    first, second = full_name.split()
    assert echo(first, second) or run_together(first, second, 1)


@pytest.mark.parametrize("full_name", ["ada okafor", "mary jones", "john smith", "akane sato"])
def test_parts_that_suit(full_name):
    first, second = full_name.split()
    assert not echo(first, second) and not run_together(first, second, 1)


def test_fixed_text_is_not_echoed(world):
    options = {"starts_with": "ok", "max_length": 5, "seed": 0}
    assert [name for name in texts(world.generate(40, **options)) if name.startswith("Oka")]
    names = texts(world.generate(40, template="{given} Okafor", **options))
    assert not [name for name in names if name.startswith("Oka") or "or Okafor" in name]


def test_a_value_of_a_users_label_is_a_slot():
    elves, orcs = ["Aelin", "Lirael", "Elia", "Liniel"], ["Grom", "Ugluk", "Mogru", "Krug"]
    rows = [{"Name": n, "People": "Elf" if n in elves else "Orc"} for n in elves + orcs]
    model = namignizer.train(
        names=rows, label_column="People", hidden_size=8, epochs=1, verbose=False
    )
    for name in model.generate(2, template="{elf}, bane of {orc}", known_only=True, seed=0):
        elf, orc = name.name.split(", bane of ")
        assert elf in elves and orc in orcs
    with pytest.raises(OptionError, match=r"the slots are \{name\}; \{elf\}, \{orc\}"):
        model.generate(template="{dwarf}")


@pytest.mark.parametrize(
    "template", ["{given", "given", "{}", "{0}", "{given!r}", "{given.__class__}", "{given:>99}"]
)
def test_a_bad_template_is_refused_with_the_slots(template):
    line = error_of(cli("generate-names", "--template", template), status=2)
    assert "--template" in line and "{surname}" in line


def test_a_full_name_can_be_excluded():
    command = ["generate-names", "--template", "{given} {surname}", "--seed", 0, "--format", "json"]
    first = [each["name"] for each in json.loads(cli(*command).stdout)]
    second = json.loads(cli(*command, "--exclude", write("used.txt", "\n".join(first))).stdout)
    assert len(second) == 10 and not set(first) & {each["name"] for each in second}


@settings(max_examples=8)
@given(
    seed=st.integers(0, 10**6),
    n=st.integers(2, 30),
    known_only=st.booleans(),
    template=st.sampled_from([None, "{given} {surname}"]),
)
def test_a_cast_can_be_told_apart(world, seed, n, known_only, template):
    names = world.generate(n, distinct=True, seed=seed, known_only=known_only, template=template)
    firsts = [name.name.split()[0].lower() for name in names]
    assert len({first[0] for first in firsts[:20]}) == min(n, 20)
    for one, other in itertools.combinations(firsts, 2):
        assert one[-3:] != other[-3:] and edits(one, other) > 2


def test_a_cast_that_cannot_be_filled_says_what_to_leave_out(abc):
    with pytest.raises(TooFewNamesError, match="leave out `distinct`") as raised:
        abc.generate(40, distinct=True, max_length=4, seed=0)
    assert 0 < len(raised.value.found) < 40


def test_parts_spell_nothing_rude_between_them(tiny_model):
    model = tiny_model(["Bas", "Tard", "Mell"])
    for seed in range(12):
        [name] = model.generate(1, template="{name} {name}", known_only=True, seed=seed)
        assert name.name != "Bas Tard"
    with pytest.raises(TooFewNamesError) as raised:
        model.generate(6, template="{name} {name}", known_only=True)
    assert len(raised.value.found) == 5 and "Bas Tard" not in texts(raised.value.found)
    assert "Bas Tard" in texts(
        model.generate(6, template="{name} {name}", known_only=True, rude=True)
    )


def test_an_invention_spells_nothing_rude_with_its_neighbour(world):
    assert world.generate(1, template="{given} Otoro", pattern="zobash")
    with pytest.raises(TooFewNamesError):
        world.generate(1, template="{given} Itoro", pattern="zobash")


def test_a_full_name_is_as_likely_as_all_its_parts_and_known_only_if_each_is(world):
    # Both parts are known in about one name of forty.
    names = world.generate(
        200, template="{given} {surname}", allow_known=True, temperature=1, seed=0
    )
    reference, known = Reference(world.path), world.lexicon.names
    parts = [[part.lower() for part in name.parts.values()] for name in names]
    assert {sum(part in known for part in own) for own in parts} >= {1, 2}
    for name, own in zip(names, parts, strict=True):
        assert name.log_prob == pytest.approx(sum(map(reference.log_prob, own)), abs=1e-3)
        assert name.known == all(part in known for part in own)
