"""A short list must give names of its own kind, and not its parent's."""

from dataclasses import replace

import numpy as np
import pytest
from conftest import is_romaji, write
from hypothesis import given
from hypothesis import strategies as st

import namignizer
from namignizer import Sampler, TooFewNamesError
from namignizer.alphabet import unaccented
from namignizer.data_utils import read_names
from namignizer.model import bundled, model_file
from namignizer.model.known_names import KnownNames
from namignizer.training.plan import plan_new_run

JAPANESE = """Akemi Akihiro Akira Ayako Chiyo Daisuke Eiji Emi Fumiko Gorō Hanako Haruki Hideo
    Hiroshi Ichirō Junko Kaori Katsumi Kazuo Keiko Kenji Kiyoshi Kumiko Makoto Mariko Masao Michiko
    Minoru Naoki Noboru Noriko Osamu Reiko Ryōta Sachiko Satoshi Shigeru Takeshi Tomoko Yoshio"""


@pytest.fixture(scope="module")
def japanese():
    return namignizer.train(names=JAPANESE.split(), seed=1, verbose=False)


@pytest.mark.parametrize("temperature", [0.8, 0.6])
def test_forty_japanese_names_give_japanese_names(japanese, temperature):
    names = japanese.generate(200, seed=0, temperature=temperature)
    assert np.mean([is_romaji(unaccented(name.name.lower())) for name in names]) >= 0.95
    assert len({name.name[:2] for name in names}) >= 25


@pytest.mark.parametrize(
    ("names", "style"),
    [
        (JAPANESE, "kind given, origin japanese"),
        ("Llanfoel Abergwyn Penrhos Cwmllyn Pontyglyn Llandewi", "kind place, origin welsh"),
    ],
)
def test_auto_names_the_style_that_it_starts_from(names, style):
    data = read_names(write("a.txt", "\n".join(names.split())))
    assert f"({style})" in plan_new_run(data, "default", "auto", {}, {}).explanation


def test_borrowed_names_are_not_generated_unless_known_ones_may_be(japanese):
    with pytest.raises(TooFewNamesError, match="well-known"):
        japanese.generate(1, pattern="catie")
    assert str(*japanese.generate(1, pattern="catie", allow_known=True)) == "Catie"


def test_an_accent_makes_a_name_neither_new_nor_distinct(japanese):
    with pytest.raises(TooFewNamesError, match="known"):
        japanese.generate(1, pattern="g[oō]ro")
    with pytest.raises(TooFewNamesError) as shortfall:
        japanese.generate(4, pattern="ky[oō]t[oō]ki")
    assert len(shortfall.value.found) == 1


def test_a_file_with_no_list_of_unaccented_names_has_it_worked_out(japanese):
    japanese.save("model")
    saved = model_file.load(bundled.locate("model"))
    lacking = KnownNames(saved.known_names.lines, saved.known_names.longest)
    assert (
        list(lacking.unaccented)
        == list(saved.known_names.unaccented)
        == ["goro", "ichiro", "ryota"]
    )
    assert Sampler(replace(saved, known_names=lacking)).generate(seed=0) == japanese.generate(
        seed=0
    )


@given(
    st.lists(st.sampled_from(["aa", "áa", "ōo", "øo", "łl", "ễe", "ώω", "þþ", "йй", "がが", "--"]))
)
def test_accents_come_off_and_letters_stay(pairs):
    assert unaccented("".join(pair[0] for pair in pairs)) == "".join(pair[1] for pair in pairs)
