"""What a parent asks for: real names, names like another, and a number of syllables."""

from collections import Counter
from statistics import median

import numpy as np
import pytest
from conftest import FORMAT_1, cli, error_of, lower
from reference import edits

import namignizer
from namignizer import OptionError, TooFewNamesError
from namignizer.generating import likeness
from namignizer.model import model_file
from namignizer.model.network import Network, forward


def test_real_names_fit_by_their_records_and_come_with_their_counts(bundled, us_rows):
    births = Counter()
    for name, gender, year, count in us_rows:
        if gender == "M" and int(year) // 10 == 192:
            births[name.lower()] += int(count)
    names = bundled.generate(200, known_only=True, gender="m", year=1925, seed=0)
    assert all(name.known and name.count == births[name.name.lower()] > 0 for name in names)
    assert median(name.count for name in names) > 20 * median(births.values())
    assert not {"mary", "helen", "dorothy"} & set(lower(names))  # although a few boys had them


def test_real_names_are_drawn_by_their_counts():
    counts = {"Ann": 700, "Bea": 200, "Cleo": 100}
    model = namignizer.train(names=counts, hidden_size=8, epochs=1, verbose=False)
    drawn = Counter(map(str, model.generate(5_000, known_only=True, allow_repeats=True, seed=0)))
    assert dict(drawn) == pytest.approx({name: 5 * n for name, n in counts.items()}, abs=100)
    with pytest.raises(TooFewNamesError, match="leave out `known_only`") as raised:
        model.generate(4, known_only=True)
    assert {name.name: name.count for name in raised.value.found} == counts


def test_a_model_without_records_gives_its_names_but_not_by_label():
    model = namignizer.load(FORMAT_1 / "model.safetensors")
    assert all(name.known and name.count is None for name in model.generate(5, known_only=True))
    with pytest.raises(OptionError, match="none has a gender"):
        model.generate(5, known_only=True, gender="f")


@pytest.mark.parametrize("seed", range(3))
def test_real_names_like_eleanor_are_well_known_old_names_for_girls(world, us_totals, seed):
    births, girls, years = us_totals
    names = lower(world.generate(10, like="Eleanor", known_only=True, seed=seed))
    assert all(births[name] > 10_000 and girls[name] > 0.7 * births[name] for name in names)
    assert median(years[name] / births[name] for name in names) < 1975
    assert min(edits(name, "eleanor") for name in names) >= 3


def test_inventions_like_a_name_are_no_respellings_and_keep_its_gender(world):
    names = lower(world.generate(20, like="Eleanor", seed=0))
    assert not [name for name in names if "eanor" in name or edits(name, "eleanor") < 3]
    others = [name for name in names if not name.endswith("or")]  # a few take her own ending
    # A score gives no gender to a word that may be a surname, so the network itself is asked.
    model = model_file.load(world.path)
    network = Network(model.weights)
    outputs = forward(network, model.alphabet.encode(others)).last_outputs
    assert len(others) >= 14 and (network.label_probabilities("gender", outputs)[:, 0] > 0.5).all()
    for_boys = lower(world.generate(20, like="Eleanor", gender="m", seed=0))
    assert sum(score.gender == "male" for score in world.score(for_boys)) >= 14


@pytest.mark.parametrize(
    ("liked", "labels"),
    [
        ("Priya", {"origin": "indian", "gender": "f"}),
        ("Kowalczyk", {"origin": "polish", "kind": "surname"}),
        ("Yokohama", {"origin": "japanese", "kind": "place"}),
    ],
)
def test_like_infers_origin_and_kind(world, liked, labels):
    with pytest.raises(TooFewNamesError) as raised:
        world.generate(100_000, known_only=True, **labels)
    names = lower(world.generate(10, like=liked, known_only=True, seed=0))
    assert set(names) <= set(lower(raised.value.found))


@pytest.mark.parametrize("known_only", [False, True])
def test_syllables_can_be_asked_for(world, known_only):
    options = {"origin": "finnish", "known_only": known_only, "seed": 0}
    assert {name.syllables for name in world.generate(30, syllables=3, **options)} == {3}
    assert {name.syllables for name in world.generate(60, syllables="2-3", **options)} == {2, 3}
    assert {name.syllables for name in world.generate(syllables="2-4", **options)} <= {2, 3, 4}


@pytest.mark.parametrize("typed", ["0", "3-2", "two", "1-2-3", ""])
def test_bad_syllables_are_refused(typed):
    assert "2 or 2-3" in error_of(cli("generate-names", "--syllables", typed), status=2)


def test_names_like_one_keep_to_its_era_fame_and_length(world, us_totals):
    births, _, years = us_totals

    def median_of(measure, liked):
        names = world.generate(20, like=liked, known_only=True, origin="american", seed=0)
        return median(map(measure, lower(names)))

    def year(name):
        return years[name] / births[name]

    assert median_of(year, "Mildred") < 1940 and median_of(year, "Kaylee") > 1995
    assert median_of(births.get, "Margaret") > 4 * median_of(births.get, "Ottilie")
    assert median_of(len, "Alexandria") >= median_of(len, "Ivy") + 2


@pytest.mark.parametrize("known_only", [False, True])
@pytest.mark.parametrize(
    ("weight", "distance"),
    [
        ("syllable", lambda name: abs(name.syllables - 4)),
        ("letter", lambda name: abs(len(name.name) - len("valentina"))),
        ("shared_sound", lambda name: not name.name.endswith("na")),
    ],
)
def test_each_weight_of_sound_brings_names_nearer(world, known_only, weight, distance, monkeypatch):
    def total_distance():
        names = world.generate(40, like="Valentina", known_only=known_only, seed=0)
        return sum(map(distance, names))

    with_it = total_distance()
    monkeypatch.setitem(likeness.WEIGHTS, weight, 0)
    assert with_it < total_distance()


def test_theos_nearest_kin_are_at_home_in_other_countries_too(world, monkeypatch):
    model = model_file.load(world.path)
    theo = likeness.Likeness("Theo", model, world.lexicon, Network(model.weights), {})
    boys = {"kind": "given", "origin": "american", "gender": "male"}

    def origins():
        kinship = theo.kinship(world.lexicon.typical_weights(**boys), boys)
        names = world.lexicon.names.at(np.argsort(-kinship)[:30])
        return sum(len(world.lexicon.look_up([n], in_any_spelling=True).styles()) for n in names)

    with_it = origins()
    monkeypatch.setitem(likeness.WEIGHTS, "same_origins", 0)
    assert with_it > 1.5 * origins()


def test_real_names_like_a_mans_are_mens_although_women_share_his_era(world):
    names = world.generate(100, like="Jürgen", known_only=True, seed=0)
    men = world.lexicon.look_up(lower(names)).where(origin="german", gender="male").weights()
    assert men.all() and {name.gender for name in names} == {"male"}
