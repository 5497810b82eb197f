"""What a known name reads as comes from its records, and not from the network."""

import csv
from collections import Counter

import pytest
from conftest import cli


def test_gender_and_decade_are_those_of_the_table(small, small_table):
    girls, births, by_decade = Counter(), Counter(), {}
    for name, gender, year, count in list(csv.reader(small_table.open()))[1:]:
        births[name] += int(count)
        girls[name] += int(count) * (gender == "F")
        by_decade.setdefault(name, Counter())[int(year)] += int(count)
    for score in small.score(births):
        share = girls[score.name] / births[score.name]
        assert score.gender == ("female" if share > 0.5 else "male")
        assert score.gender_confidence == pytest.approx(max(share, 1 - share))
        assert score.year == by_decade[score.name].most_common(1)[0][0]


@pytest.mark.parametrize(
    ("name", "gender", "year"),
    [
        ("José", "male", 1920),
        ("Jean-Luc", "male", 1950),
        ("Jean-Luc Picard", "male", 1950),
        ("Eleanor", "female", 1920),
        ("Sigurður", "male", None),
        ("Kowalska", "female", None),
        ("Smith", None, None),
        ("Nguyen", None, None),
        ("Nowak", None, None),
        ("Kowalski", "male", None),
        ("Tokyo", None, None),
        ("Brzezinowska", "female", None),
    ],
)
def test_the_world_model(world, name, gender, year):
    [score] = world.score(name)
    assert (score.gender, score.year) == (gender, year)
    # In America, women are called Kowalski too.
    assert gender is None or score.gender_confidence > (0.95 if name == "Kowalski" else 0.98)


def test_explain_shows_the_same_facts(world):
    [score] = world.score("Eleanor", explain=True)
    assert score.labels["decade"][0]["value"] == "1920s"
    assert score.labels["gender"][0]["probability"] == pytest.approx(score.gender_confidence)


def test_us_reads_its_records_as_any_model_does(bundled, us_totals):
    births, girls, _ = us_totals
    [score] = bundled.score("José")
    assert score.gender_confidence == pytest.approx(1 - girls["jose"] / births["jose"])


@pytest.mark.parametrize(
    ("name", "origin", "years"),
    [
        ("Jürgen", "german", (1940, 1950)),
        ("Eleanor", "american", (1920,)),
        ("Jean-Luc", "french", (1950, 1960)),
        ("Brallum", "american", range(1880, 2030)),  # The network guesses.
        ("Sigurður", None, (None,)),
    ],
)
def test_a_decade_says_whose_it_is(world, name, origin, years):
    [score] = world.score(name)
    assert score.year_origin == origin and score.year in years
    assert not origin or f"{origin.title()} {score.year}s" in cli("score-a-name", name).stdout
