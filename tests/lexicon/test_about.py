"""`about`, against the US table and against a list of one's own."""

import json

import pytest
from conftest import cli, error_of


def use_of(facts, **labels):
    return next(use for use in facts["uses"] if use["labels"] == labels)


def test_its_figures_are_those_of_the_births(world, us_rows, us_totals):
    births, girls, _ = us_totals
    use = use_of(world.about("eleanor"), kind="given", origin="american")
    assert use["count"] == births["eleanor"] and not use["rank_is_estimated"]
    assert use["genders"]["female"] == pytest.approx(girls["eleanor"] / births["eleanor"])
    assert use["rank"] == 1 + sum(count > girls["eleanor"] for count in girls.values())
    twenties = [(name, int(count)) for name, _, year, count in us_rows if year == "1920"]
    is_kept = world.lexicon.look_up([name.lower() for name, _ in twenties]).where(**use["labels"])
    twenties = [twenties[place] for place in is_kept.places()]  # without the typing errors
    own = sum(count for name, count in twenties if name == "Eleanor")
    assert use["decades"]["1920s"] == pytest.approx(own / sum(count for _, count in twenties))


def test_an_estimate_is_no_count(world):
    use = use_of(world.about("Nguyen"), kind="surname", origin="vietnamese")
    assert (use["spelling"], use["rank"], use["count"], use["genders"]) == ("Nguyễn", 1, None, {})
    assert use["rank_is_estimated"] and "model-compiled" in use["source"]


def test_gender_goes_by_origin(world):
    facts = world.about("Andrea")
    italian, american = (use_of(facts, kind="given", origin=o) for o in ("italian", "american"))
    assert italian["genders"]["male"] > 0.8 and american["genders"]["female"] > 0.9


def test_related_names(world):
    assert "Peggy" in world.about("Margaret")["nicknames"]
    assert "William" in world.about("Bill")["short_for"]
    assert "Katherine" in world.about("Catherine")["other_spellings"]
    unknown = world.about("Eleanro")
    assert (unknown["known"], unknown["nearest"][0]) == (False, "Eleanor")


def test_the_command_prints_a_chart_and_its_sources_or_the_same_as_json(world):
    text = cli("about", "Eleanor").stdout
    assert "█" in text and "births in the United States" in text
    found = json.loads(cli("about", "Eleanor", "Kim", "--format", "json").stdout)
    assert [facts["uses"][0]["count"] for facts in found] == [
        world.about(name)["uses"][0]["count"] for name in ("Eleanor", "Kim")
    ]


def test_another_model_answers_from_its_own_names(us_totals):
    births, _, _ = us_totals
    assert f"{births['mary']:,}" in cli("about", "Mary", "-m", "us").stdout


@pytest.mark.parametrize("typed", ["", "123", "a" * 500])
def test_what_is_no_name_is_refused(typed):
    assert "from 1 to 100 letters" in error_of(cli("about", typed), status=2)


@pytest.mark.parametrize(
    ("name", "same", "others"),
    [
        ("Stephen", "Steven", ""),
        ("Catherine", "Kathryn", ""),
        ("Sean", "Shawn Shaun", ""),
        ("Aiden", "Aidan", ""),
        ("Geoffrey", "Jeffrey", ""),
        ("Muhammad", "Mohammed", ""),
        ("Zoe", "Zoey", ""),
        ("Alan", "Allen", ""),
        ("Mary", "", "Marie"),
        ("Sarah", "Sara", "Zara Zarah"),
        ("William", "", "Willliam Wwilliam Williiam"),
    ],
)
def test_other_spellings_go_by_sound(world, name, same, others):
    listed = world.about(name)["other_spellings"]
    assert set(same.split()) <= set(listed) and set(others.split()).isdisjoint(listed)


def test_other_spellings_are_borne_by_many_and_come_commonest_first(world, us_totals):
    births = [us_totals[0][name.lower()] for name in world.about("Caitlin")["other_spellings"]]
    assert len(births) == 8 and min(births) > 500 and births[0] == max(births)


def test_a_name_of_its_own_is_not_short_for_a_rare_one(world):
    assert not world.about("Noah")["short_for"]


def test_an_estimated_decade_is_marked_and_leaves_a_counted_rank_alone(world):
    german = use_of(world.about("Ursula"), kind="given", origin="german")
    assert german["estimated_decades"] == list(german["decades"])
    assert 1 / 200 < german["decades"]["1930s"] < 1 / 20 and "decades" in german["source"]
    french = use_of(world.about("Louise"), kind="given", origin="french")
    assert french["estimated_decades"] == ["2020s"] and not french["rank_is_estimated"]
    assert "peak in the 1930s: ~1 in" in cli("about", "Helga").stdout


def test_the_latest_rank_and_the_trend(world):
    liam, linda = (world.about(name, origin="american")["uses"][0] for name in ("Liam", "Linda"))
    assert (liam["latest_decade"], liam["latest_rank"], liam["trend"]) == ("2020s", 1, "rising")
    assert linda["trend"] == "falling"
    printed = cli("about", "Liam", "--origin", "american").stdout
    assert "1 in the 2020s, rising" in printed and "all-time rank" in printed
    assert "french" not in printed


@pytest.mark.parametrize("name", ["Maria", "Ali", "Ahmed"])
def test_no_use_that_has_years_is_hidden(world, name):
    dated = [use for use in world.about(name)["uses"] if use["decades"]]
    assert cli("about", name).stdout.count("peak in the") == len(dated) > 0
