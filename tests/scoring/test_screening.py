"""Screening sign-ups from all over the world, row by row."""

import csv
import io
import random
import string
import unicodedata
from dataclasses import replace

import numpy as np
import pytest
from conftest import cli, error_of, write
from hypothesis import given
from hypothesis import strategies as st

from namignizer import Sampler
from namignizer.lexicon.lexicon import bundled_lexicon
from namignizer.model import model_file
from namignizer.model.network import Network, score_held_out
from namignizer.serialising import csv_lines

MILDEST_FIRST = ["plausible", "unusual", "unscorable", "implausible", "not-a-name"]
SIGN_UPS = """id,first,middle,last,email
1,Mary,,Nguyen,a@example.com
2,Xkqzvbw,Ann,Smith,b@example.com
3,John,Q.,Acme LLC,c@example.com
4,Suharto,,,d@example.com
5,John,Q,Wu,e@example.com
6,李,,Smith,f@example.com
7,,,,g@example.com
8,Jo,,Zzkqxw GmbH,h@example.com
"""
COLUMNS = ["--name-column", "first", "--name-column", "middle", "--name-column", "last"]


def screened(content, *options):
    result = cli("score-a-name", "--file", "-", "--format", "csv", *options, stdin=content)
    assert result.exit_code == 0, result.output
    return list(csv.DictReader(io.StringIO(result.stdout, newline=""))), result.stderr


def test_a_name_that_many_bear_is_plausible_whatever_its_letters(world):
    scores = world.score(["Nguyen", "Wu", "Ng", "Xu", "Krzysztof", "Md Rahman"], flag_rate=0.5)
    assert {score.verdict for score in scores} == {"plausible"}


@given(st.text("aeinorstzélñøçşžå", min_size=2, max_size=9))
def test_an_accent_never_counts_against_a_name(world, name):
    letters = unicodedata.normalize("NFD", name.replace("ø", "o"))
    accented, plain = world.score([name, letters.encode("ascii", "ignore").decode()])
    assert accented.percentile >= plain.percentile - 1e-6
    assert MILDEST_FIRST.index(accented.verdict) <= MILDEST_FIRST.index(plain.verdict)


def test_a_rate_holds_for_names_of_other_origins_that_did_not_set_it(world):
    model = model_file.load(world.path)
    names, percentiles = model.held_out.names, []
    for setting, others in [(names[::2], names[1::2]), (names[1::2], names[::2])]:
        half = score_held_out(Network(model.weights), model.alphabet, setting)
        entries = bundled_lexicon().look_up(others)
        places = {*entries.where(origin="american").places(), *entries.where(kind="place").places()}
        others = [name for at, name in enumerate(others) if at not in places and name.isalpha()]
        percentiles += [s.percentile for s in Sampler(replace(model, held_out=half)).score(others)]
    assert len(percentiles) > 800 and 0.035 < np.mean(np.array(percentiles) < 5) < 0.07


def test_typed_junk_is_flagged(world):
    rng = random.Random(0)
    # Each has draws enough to put its share over four standard errors below the true one.
    for keys, share, draws in [
        (string.ascii_lowercase, 0.87, 4000),
        ("asdfghjkl", 0.96, 400),
        ("qwertyuiop", 0.94, 400),
    ]:
        junk = ["".join(rng.choices(keys, k=rng.randint(5, 10))) for _ in range(draws)]
        assert len(world.score(junk, only_flagged=True)) >= share * len(junk)
    mashed = ["asdasdasd", "lkjlkj", "qwertyuio", "abcdefgh", "lalalalalala", "sdf"]
    assert len(world.score(mashed, only_flagged=True)) == len(mashed)


@pytest.mark.parametrize(
    ("name", "latin"),
    [
        ("Дмитрий Ежов", "dmitry ezhov"),
        ("Ольга Гриїв", "olha hryiv"),
        ("ΓΙΩΡΓΟΣ Παπαδόπουλος", "giorgos papadopoulos"),
        ("Արամ Գրիգորյան", "aram grigoryan"),
        ("გიორგი ბერიძე", "giorgi beridze"),
    ],
)
def test_other_alphabets_are_romanised(world, name, latin):
    [score] = world.score(name)
    assert score.scored_as == latin and score.verdict in ("plausible", "unusual")


def test_scripts_that_cannot_be_judged_are_never_flagged(world, bundled):
    lacked = ["ሰላም ተስፋዬ", "ສົມສັກ", "བསྟན་འཛིན", "Иван ሰላም"]
    assert {score.verdict for score in world.score(lacked, flag_rate=1)} == {"unscorable"}
    names = ["李明", "李", "محمد، علي", "דוד", "राहुल", "김민준", "สมชาย", "Иван 李"]
    assert {score.verdict for score in bundled.score(names, flag_rate=1)} == {"unscorable"}


@pytest.mark.parametrize(
    ("reason", "cells"),
    [
        (
            "a placeholder",
            "Not Provided|YOUR NAME|Baby Girl 2|Baby Boy Jones|n/a|FirstName|test123",
        ),
        (
            "a placeholder",
            "Keine Angabe|Non renseigné|Sin nombre|Não informado|Onbekend|Не указано",
        ),
        ("a company", "Acme LLC|Acme, L.L.C.|Müller GmbH|Smith & Co|Siemens AG|Nowak sp. z o.o."),
        ("an obscene phrase", "Fuck You|FUCKYOU|f.u.c.k|Kiss My Ass|Fick dich|Hijo de puta"),
        ("only initials", "J|j.|J. K.|A.B.C|JFK"),
    ],
)
def test_junk_has_its_reason(world, reason, cells):
    for score in world.score(cells.split("|")):
        assert (score.verdict, score.reason) == ("not-a-name", reason), score.name


def test_real_names_that_look_like_junk_are_spared(world):
    names = """Dick|Phuc|Co|Nan|Na|O|Ý|Ng|Vlk|Dikshit|Siriporn|Hancock|John A. Dick|Jenny Co|Guest
        |JENNY CO|Ramesh B.V.|Correia de Sá|Christopher Guest|J. K. Rowling|Mrs Jane Smith|FNU Kumar
        |Robert "Bob" Smith|Kumar s/o Raman|Mi Ok|De Sales|No|Given|Nada|Ince|Yueyue|N'Diaye"""
    assert world.score(names.split("|"), only_flagged=True) == []


def test_a_users_own_words_are_blocked_whole(world):
    names = ["Ass", "Cassandra", "ÉVIL corp", "Mary Evil-Corp", "Evil", "李明"]
    blocked = world.score(names, block=["ass", "Evil Corp", "李明"])
    assert [score.reason == "blocked" for score in blocked] == [1, 0, 1, 1, 0, 1]
    files = ["--block", write("a.txt", "mary\n"), "--block", write("b.txt", "Suharto\n")]
    rows, _ = screened(SIGN_UPS, "--name-column", "first", *files)
    assert [row["id"] for row in rows if row["reason"] == "blocked"] == ["1", "4"]
    assert "missing.txt" in error_of(cli("score-a-name", "Bo", "--block", "missing.txt"))


def test_a_row_is_judged_as_one_name_and_comes_back_whole(world):
    rows, _ = screened(SIGN_UPS, *COLUMNS)
    wholes = [" ".join(filter(None, [row["first"], row["middle"], row["last"]])) for row in rows]
    assert [row["name"] for row in rows] == wholes
    assert [row["verdict"] for row in rows] == [score.verdict for score in world.score(wholes)]
    assert [row["row"] for row in rows] == [str(number) for number in range(2, 10)]
    for row, given_row in zip(rows, csv.DictReader(io.StringIO(SIGN_UPS)), strict=True):
        assert given_row.items() <= row.items()


def test_only_flagged_rows_are_printed_and_all_are_summed_up():
    rows, summary = screened(SIGN_UPS, *COLUMNS, "--only-flagged")
    assert [row["id"] for row in rows] == ["2", "3", "7", "8"]
    assert "Scored 8 rows" in summary and "for a flag: a company (2); " in summary
    text = cli("score-a-name", "--file", "-", *COLUMNS, "--only-flagged", stdin=SIGN_UPS).stdout
    assert "a company; scored as" in text and "(row 4)" in text and "Suharto" not in text


@given(st.lists(st.lists(st.text('ab ,;"\né1', max_size=4), min_size=2, max_size=3), max_size=5))
def test_cells_read_back_as_the_csv_module_reads_them(rows):
    text = "".join(line + "\n" for line in csv_lines(rows))
    assert list(csv.reader(io.StringIO(text, newline=""))) == rows


def test_an_initial_does_not_make_a_person_of_a_placeholder(world):
    assert [score.reason for score in world.score(["Babyboy A", "Unknown O"])] == [
        "a placeholder"
    ] * 2
