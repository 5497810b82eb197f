"""Capitals inside a name, as the data has them."""

import pytest
from conftest import write
from hypothesis import given
from hypothesis import strategies as st

import namignizer
from namignizer.data_utils import read_names
from namignizer.model.capitals import Capitals


def learned(forms):
    data = read_names(write("names.txt", "\n".join(["Name", *forms])))
    return Capitals.learn(data.names, data.written)


def test_habits_of_the_data_carry_over_to_new_names():
    forms = "McKay,McLeod,van der Berg,van der Wal,O'Neill,O'Hara,MacRae,Macy,Mack,Kel'thas"
    capitals = learned(forms.split(","))
    for form in ["McNab", "van der Zee", "O'Dea", "Macallan", "Ann-Marie McNab", "Van", "Kel'dan"]:
        assert capitals.write(form.lower()) == form
    assert capitals.write("macrae") == "MacRae"


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_a_list_in_one_case_teaches_nothing(case):
    assert learned(map(case, ["McKay", "McLeod", "van der Berg", "van der Wal"])) == Capitals()


WORDS = st.sampled_from(
    ["McKay", "Mcihelle", "van", "Van", "der", "d'Arc", "D'Eon", "Al", "hAodha"]
)


@given(
    st.lists(st.lists(WORDS, max_size=3).map(lambda words: " ".join([*words, "Bo"])), min_size=1)
)
def test_every_known_name_comes_back_as_it_was_written(forms):
    forms = list({form.lower(): form for form in forms}.values())
    capitals = learned(forms)
    assert [capitals.write(form.lower()) for form in forms] == forms


@pytest.mark.parametrize(
    ("origin", "form"),
    [("irish", "McCarthy"), ("irish", "O'Neill"), ("irish", "Ó Briain"), ("dutch", "van der Berg")],
)
def test_the_world_model_has_them(world, origin, form):
    [name] = world.generate(1, kind="surname", origin=origin, pattern=form, allow_known=True)
    assert name.name == form


def test_a_saved_model_keeps_them():
    names = ["McKay", "McLeod", "MacRae", "Macy", "Mack"]
    namignizer.train(names=names, output="m", hidden_size=8, epochs=1, verbose=False)
    model = namignizer.load("m")
    assert model.generate(1, pattern="mcray")[0].name == "McRay"
    assert model.generate(1, pattern="macrae", allow_known=True)[0].name == "MacRae"
