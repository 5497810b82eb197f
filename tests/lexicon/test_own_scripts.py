"""Names as their bearers write them, against spellings that are common knowledge."""

import unicodedata

import numpy as np
import pytest
from conftest import cli
from hypothesis import given
from hypothesis import strategies as st

from namignizer.lexicon.own_scripts import OwnScripts

SCRIPTS = {
    "ARABIC": "arabic egyptian maghrebi persian",
    "CYRILLIC": "russian ukrainian bulgarian macedonian serbian kazakh mongolian",
    "CJK": "chinese",
    "CJK HIRAGANA KATAKANA": "japanese",
    "DEVANAGARI": "indian",
    "HANGUL": "korean",
    "MYANMAR": "burmese",
    **{each.upper(): each for each in ("armenian", "georgian", "greek", "hebrew")},
    **{each.upper(): each for each in ("khmer", "tamil", "thai")},
}


@pytest.mark.parametrize(
    ("origin", "kind", "latin", "written"),
    [
        ("chinese", "surname", "Wang", "王"),
        ("korean", "surname", "Kim", "김"),
        ("japanese", "given", "Sakura", "さくら"),
        ("japanese", "given", "Aoi", "葵"),
        ("japanese", "given", "Sho", "翔"),
        ("japanese", "surname", "Sato", "佐藤"),
        ("russian", "surname", "Ivanova", "Иванова"),
        ("russian", "surname", "Tolstaya", "Толстая"),
        ("ukrainian", "surname", "Kovalska", "Ковальська"),
        ("greek", "surname", "Papadopoulou", "Παπαδοπούλου"),
        ("greek", "surname", "Ioannidou", "Ιωαννίδου"),
        ("arabic", "given", "Mohammed", "محمد"),
        ("hebrew", "surname", "Cohen", "כהן"),
        ("indian", "surname", "Sharma", "शर्मा"),
        ("thai", "given", "Somchai", "สมชาย"),
    ],
)
def test_a_name_is_found_by_either_spelling(world, origin, kind, latin, written):
    for typed in (latin, written):
        uses = world.about(typed)["uses"]
        [use] = [use for use in uses if use["labels"] == {"kind": kind, "origin": origin}]
        assert (use["spelling"], next(iter(use["written"]))) == (latin, written)


def test_one_romanised_name_may_have_several_forms(world):
    [use] = world.about("汪")["uses"]
    assert use["spelling"] == "Wang" and use["written"]["王"] > use["written"]["汪"] > 0
    assert "王, 汪" in cli("about", "Wang").stdout


@pytest.mark.parametrize(("scripts", "origins"), SCRIPTS.items())
def test_nine_tenths_of_bearers_have_a_form_in_their_own_script(world, scripts, origins):
    lexicon = world.lexicon
    for origin in origins.split():
        for kind in {"given", "surname"} & set(lexicon.entries.where(origin=origin).values("kind")):
            labels = {"origin": origin, "kind": kind}
            weights, covered = lexicon.entries.where(**labels).weights(), 0
            places = np.flatnonzero(weights)
            for name, weight in zip(lexicon.names.at(places), weights[places], strict=True):
                first = next(iter(lexicon.own_scripts.forms_of(name, labels)), " ")
                covered += weight * (unicodedata.name(first[0]).split()[0] in scripts.split())
            assert covered >= 0.9 * weights.sum(), labels


NAMES = st.text("ab", min_size=1, max_size=3)


@given(
    st.dictionaries(
        NAMES, st.dictionaries(st.sampled_from("王汪黄"), st.integers(1, 9), min_size=1)
    )
)
def test_forms_are_found_as_a_dict_would_find_them(table):
    labels = {"kind": "surname", "origin": "chinese"}
    scripts = OwnScripts.of({(name, "surname", "chinese", ""): table[name] for name in table})
    for name in ("a", "ab", "abb", "b"):
        weights = table.get(name, {})
        shares = {form: weights[form] / sum(weights.values()) for form in weights}
        assert scripts.forms_of(name, labels) == pytest.approx(shares)
    found = {each.name for each in scripts.readings.get("王", [])}
    assert found == {name for name in table if "王" in table[name]}


@pytest.mark.parametrize(
    ("typed", "spelling"),
    [
        ("しょうた", "Shota"),
        ("キョウコ", "Kyoko"),
        ("はっとり", "Hattori"),
        ("いのうえ", "Inoue"),
        ("احمد", "Ahmed"),  # without its hamza
        ("مُحَمَّد", "Mohamed"),  # with its vowel points
        ("김", "Kim"),
    ],
)
def test_about_takes_a_name_however_its_bearers_type_it(world, typed, spelling):
    assert spelling in [use["spelling"] for use in world.about(typed)["uses"]]


def test_an_unknown_word_in_another_script_is_near_no_latin_name(world):
    assert world.about("测试")["nearest"] == []


@pytest.mark.parametrize(
    ("liked", "origin", "gender"),
    [("美咲", "japanese", "female"), ("王伟", "chinese", "male"), ("דנה", "hebrew", "female")],
)
def test_like_takes_a_name_in_its_own_script(world, liked, origin, gender):
    names = world.generate(5, like=liked, known_only=True, seed=1)
    assert {(name.origin, name.gender) for name in names} == {(origin, gender)}


@pytest.mark.parametrize("option", ["block", "exclude"])
def test_a_name_in_its_own_script_is_kept_out(world, option):
    asked = {"origin": "korean", "kind": "surname", "known_only": True, "seed": 1}
    assert "Kim" in [name.name for name in world.generate(20, **asked)]
    assert "Kim" not in [name.name for name in world.generate(20, **asked, **{option: ["김"]})]
