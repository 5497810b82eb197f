import pytest
from conftest import write

from namignizer.data_utils import read_names
from namignizer.training.weighing import weigh


def test_counts_are_compared_only_within_a_style():
    rows = "Name,People,Count\nAl,man,900\nBo,man,100\nAl,elf,1\nCy,elf,1\n"
    data = read_names(write("a.csv", rows), label_column="People")
    names, labels = weigh(data, 0.5, {})
    assert names / names.sum() == pytest.approx([3 / 8 + 1 / 4, 1 / 8, 1 / 4])
    assert labels.counts / names.sum() == pytest.approx([1 / 4, 3 / 8, 1 / 8, 1 / 4])


def test_a_small_default_style_gets_its_share():
    rows = "".join(f"O{a}{b},orc\n" for a in "abcdefgh" for b in "abcdefgh")
    data = read_names(write("a.csv", "Name,People\nAl,elf\n" + rows), label_column="People")
    alone, as_default = (weigh(data, 1, defaults)[0] for defaults in ({}, {"people": "elf"}))
    assert alone[0] / alone.sum() == pytest.approx(1 / (1 + 64**0.65))
    assert as_default[0] / as_default.sum() == pytest.approx(0.2)
