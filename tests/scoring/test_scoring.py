import csv
import io
import json
import math
import random
import re
import string
from dataclasses import replace

import numpy as np
import pytest
from conftest import cli, error_of, write
from hypothesis import given
from hypothesis import strategies as st
from reference import Reference

from namignizer import Sampler
from namignizer.model import model_file
from namignizer.model.bundled import path_of
from namignizer.model.network import Network, score_held_out


def scored_rows(content, *options):
    result = cli("score-a-name", "--file", "-", "--format", "csv", *options, stdin=content)
    assert result.exit_code == 0, result.output
    return list(csv.DictReader(io.StringIO(result.stdout, newline="")))


@given(st.lists(st.text("abelmn", min_size=1, max_size=12), min_size=1, max_size=12))
def test_scores_match_the_reference_in_any_company(small, names):
    reference = Reference(small.path)
    for name, score in zip(names, small.score(names), strict=True):
        assert score.log_prob == pytest.approx(reference.log_prob(name), abs=1e-4)
        assert score.perplexity == pytest.approx(math.exp(-score.log_prob / (len(name) + 1)))


def test_the_bundled_model(bundled):
    real, junk = bundled.score(["Mary", "Ida", "Bob"]), bundled.score(["Gazorbazorb", "Mmmhmm"])
    assert max(score.perplexity for score in real) < min(score.perplexity for score in junk)
    assert bundled.info()["held_out_loss"] <= 1.95
    assert bundled.path.stat().st_size <= 7_000_000


def test_the_bundled_model_on_its_held_out_names(bundled, us_totals):
    births, girls, years = us_totals
    names = model_file.load(bundled.path).held_out.names
    scores = bundled.score(names)

    right = [(girls[s.name] > births[s.name] / 2) == (s.gender == "female") for s in scores]
    assert np.mean(right) >= 0.88
    assert np.corrcoef([s.year for s in scores], [years[n] / births[n] for n in names])[0, 1] >= 0.7


def test_percentiles_are_uniform_on_names_that_did_not_set_them():
    model = model_file.load(path_of("us"))
    names = model.held_out.names
    half = score_held_out(Network(model.weights), model.alphabet, names[::2])
    scores = Sampler(replace(model, held_out=half)).score(names[1::2])
    for lengths in (range(6), range(6, 8), range(8, 99)):
        shares = np.sort([s.percentile / 100 for s in scores if len(s.name) in lengths])
        gap = np.abs(shares - np.linspace(0, 1, len(shares))).max()
        assert gap < 1.95 * (2 / len(shares)) ** 0.5  # Kolmogorov-Smirnov, two samples, at 0.1%


def test_random_letters_are_flagged(bundled):
    rng = random.Random(0)
    junk = ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(5, 10))) for _ in range(2000)]
    assert sum(score.verdict == "implausible" for score in bundled.score(junk)) >= 1760


@pytest.mark.parametrize(
    ("verdict", "names"),
    [
        (
            "plausible",
            [
                "Mary",
                "Nan",
                "True",
                "Mary-Jane",
                "Anna Maria",
                "O'Neil",
                "Иван",
                "Mary J.",
                "Smith, John Jr.",
            ],
        ),
        ("implausible", ["xkqzvbw", "Mary Xkqzvbw"]),
        ("not-a-name", ["", "  ", "12345", "M4ry", "???", "-", "a@b.example", "😀", "a" * 10**6]),
        (
            "not-a-name",
            ["test", "NULL", "n/a", "asdf", "Unknown", "Baby Boy", "Infant", "Notnamed"],
        ),
        ("unscorable", ["李明", "محمد"]),
    ],
)
def test_verdicts(bundled, verdict, names):
    for score in bundled.score(names):
        assert score.verdict == verdict, score
        assert (score.reason is None) == (verdict == "plausible")


def test_a_known_name_is_never_implausible(bundled):
    scores = bundled.score(["Mary", "Zzyzx", "Maryzel"], flag_rate=1)
    assert [score.verdict for score in scores] == ["plausible", "unusual", "implausible"]


def test_too_few_held_out_names_stop_at_unusual_and_name_a_rate_that_works(small):
    [score] = small.score(["zkzkzkzkvv"])
    assert score.verdict == "unusual"
    rate = float(re.search(r"--flag-rate ([\d.]+)", score.reason)[1])
    assert rate == pytest.approx(1 / (small.info()["held_out_names"] + 1), rel=0.1)
    assert small.score(["zkzkzkzkvv"], flag_rate=rate)[0].verdict == "implausible"


def test_case_spaces_and_accents_change_nothing(bundled):
    typed = ["  MARY ", "José", "Zoe\u0308", "Łukasz", "Þór"]
    plain = ["mary", "jose", "zoe", "lukasz", "thor"]
    assert [score.scored_as for score in bundled.score(typed)] == plain
    assert [s.log_prob for s in bundled.score(typed)] == [s.log_prob for s in bundled.score(plain)]
    assert "scored as jose" in cli("score-a-name", "-m", "us", "José").stdout


def test_missing_values_are_blank_not_nan(bundled):
    assert [score.reason for score in bundled.score([None, math.nan])] == ["blank", "blank"]


@given(st.text(max_size=12))
def test_any_text_gets_a_verdict_and_stays_text(small, text):
    command = ["score-a-name", "-m", small.path, "--explain"]
    [score] = json.loads(cli(*command, "--format", "json", "--", text).stdout)
    assert score["name"] == text
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", cli(*command, "--", text).stdout)


def test_explain(small):
    reference = Reference(small.path)
    [score] = small.score(["Mzry"], explain=True)
    assert [letter.letter for letter in score.letters] == [*"mzry", "end"]
    assert sum(letter.surprise for letter in score.letters) == pytest.approx(-score.log_prob)
    likeliest = reference.tokens[reference.next_letter("m")[1].argmax()]
    chart = cli("score-a-name", "-m", small.path, "--explain", "Mzry").stdout
    assert re.search(rf" z +[\d.]+ █+  expected {likeliest}, ", chart)


def test_json_has_the_documented_fields():
    [score] = json.loads(cli("score-a-name", "", "--format", "json").stdout)
    nulls = "log_prob perplexity percentile scored_as gender gender_confidence year column"
    nulls += " year_origin origin origin_confidence"
    given = {"name": "", "verdict": "not-a-name", "reason": "blank", "known": False}
    assert score == dict.fromkeys(nulls.split()) | given


@pytest.mark.parametrize("header", ["", "Name\n"])
def test_a_list_gives_a_row_for_each_line(header):
    names = ["Anna", "", "Anna", '"Bo', "Smith, Jo", "Name", "123", "Total", "Ida"]
    assert [row["name"] for row in scored_rows(header + "\n".join(names) + "\n")] == names


def test_a_table_keeps_its_rows_and_columns():
    rows = scored_rows("id;First name;year;Count;Total\n7;Bo;x;-1;2\n8;;y;;\n9;Bo\n10;Al;z;1;2;3\n")
    assert [(row["id"], row["name"], row["input_year"], row["Total"]) for row in rows] == [
        ("7", "Bo", "x", "2"),
        ("8", "", "y", ""),
        ("9", "Bo", "", ""),
        ("10", "Al", "z", "2"),
    ]
    assert [row["column_6"] for row in rows] == ["", "", "", "3"]


def test_spaces_stay_in_a_cell_unless_they_follow_every_separator():
    assert scored_rows("id,name\n1, Bo \n2,Al\n")[0]["name"] == " Bo "
    assert scored_rows("id, name\n1, Bo\n2, Al\n")[0]["name"] == "Bo"


def test_cells_cannot_become_formulas():
    [row] = scored_rows("Name,=a,b,c,d\n=1+1,@SUM(A1),-2.5,-x,\x1b[31m\n", "--name-column", 1)
    cells = [row[key] for key in ("name", "'=a", "b", "c", "d")]
    assert cells == ["'=1+1", "'@SUM(A1)", "-2.5", "'-x", "\\x1b[31m"]


def test_markup_and_escapes_are_shown():
    assert "[red]Bo\\x1b[2J" in cli("score-a-name", "[red]Bo\x1b[2J").stdout


def test_a_long_run_reports_progress_and_counts():
    names = write("names.txt", "Mary\n123\n" * 30_000 + "a" * 10**6)
    result = cli("score-a-name", "--file", names, "--format", "csv")
    assert result.stdout.count("\n") == 60_002
    assert "50,000 rows so far" in result.stderr
    assert "30,000 plausible, 0 unusual, 0 implausible, 30,001 not-a-name" in result.stderr


@pytest.mark.parametrize("arguments", ["", "Bo --file a.txt", "Bo --sheet 1", "Bo --flag-rate 2"])
def test_wrong_usage(arguments):
    result = cli("score-a-name", *arguments.split())
    assert result.stderr == error_of(result, status=2) + "\n"


def test_a_name_is_known_only_if_all_its_words_are(world):
    scores = world.score(["Mary Smith", "Mary Xkqzvbw", "Xkqzvbw Smith"])
    assert [score.known for score in scores] == [True, False, False]
