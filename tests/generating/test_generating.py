import itertools
from collections import Counter
from fnmatch import fnmatchcase

import numpy as np
import pytest
from conftest import PLAIN, cli, error_of, lower, write
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import Reference, edits

from namignizer import OptionError, TooFewNamesError
from namignizer.cultures.rudeness import is_obscene
from namignizer.generating import propose
from namignizer.model.network import Network


def distance_from_exact(sampler, drawn, pattern, lengths, temperature=1):
    """Total variation from the reference's distribution over every name that fits."""
    reference = Reference(sampler.path)
    every = ("".join(letters) for n in lengths for letters in itertools.product("abc", repeat=n))
    fits = [n for n in every if fnmatchcase(n, pattern) and not any(c * 3 in n for c in "abc")]
    exact = np.exp([reference.log_prob(name, temperature=temperature) for name in fits])
    counts = Counter(drawn)
    assert set(counts) <= set(fits)
    return np.abs(exact / exact.sum() - [counts[name] / len(drawn) for name in fits]).sum() / 2


@pytest.mark.parametrize("temperature", [1, 1.4])
def test_plain_draws_follow_the_models_probabilities(abc, temperature):
    drawn = lower(abc.generate(40_000, seed=0, **PLAIN | {"temperature": temperature}))
    short = [name for name in drawn if len(name) <= 4]
    assert distance_from_exact(abc, short, "*", range(1, 5), temperature) < 0.025


def test_plain_draws_come_in_random_order(abc):
    drawn = lower(abc.generate(20_000, seed=0, **PLAIN))
    by_chance = sum((count / len(drawn)) ** 2 for count in Counter(drawn).values())
    neighbours = np.mean([a == b for a, b in itertools.pairwise(drawn)])
    assert neighbours == pytest.approx(by_chance, abs=0.005)


@pytest.mark.parametrize("width", [16_384, 48], ids=["every name fits", "with lotteries"])
@pytest.mark.parametrize("pattern", ["*cb", "?c*a*"])
def test_constrained_draws_follow_the_conditional_distribution(abc, pattern, width, monkeypatch):
    monkeypatch.setattr(propose, "WIDEST_SEARCH", width)
    drawn = lower(abc.generate(20_000, seed=0, pattern=pattern, max_length=6, **PLAIN))
    assert distance_from_exact(abc, drawn, pattern, range(1, 7)) < 0.05


def test_a_constraint_matches_filtering_afterwards(bundled):
    filtered = [n for n in bundled.generate(12_000, seed=0, **PLAIN) if n.name.endswith("n")]
    steered = bundled.generate(2000, seed=1, ends_with="n", **PLAIN)
    for measure, tolerance in ((lambda n: n.log_prob, 0.3), (lambda n: len(n.name), 0.12)):
        expected = np.mean([measure(name) for name in filtered])
        assert np.mean([measure(name) for name in steered]) == pytest.approx(
            expected, abs=tolerance
        )


def count_steps(monkeypatch, action):
    steps, real = [], Network.step
    with monkeypatch.context() as patch:
        patch.setattr(Network, "step", lambda *a: steps.append(len(a[2])) or real(*a))
        action()
    return sum(steps)


def test_a_rare_constraint_costs_about_as_much_as_a_common_one(bundled, monkeypatch):
    common = count_steps(monkeypatch, lambda: bundled.generate(20, seed=0, ends_with="a"))
    rare = count_steps(monkeypatch, lambda: bundled.generate(20, seed=0, ends_with="zqx"))
    assert rare < 5 * common


def test_each_distinct_prefix_takes_one_step(abc, monkeypatch):
    assert count_steps(monkeypatch, lambda: abc.score(["abc", "ab", "abb", "c", "abc"])) == 5
    assert count_steps(monkeypatch, lambda: abc.generate(50_000, seed=0, **PLAIN)) < 50_000


SHORT_NAMES = [
    name
    for length in range(1, 7)
    for name in map("".join, itertools.product("aenl", repeat=length))
    if not is_obscene(name) and not any(letter * 3 in name for letter in name)
]
LETTERS = st.none() | st.text("aenlAN", min_size=1, max_size=2)


@settings(max_examples=80)
@given(
    starts_with=LETTERS,
    ends_with=LETTERS,
    contains=LETTERS,
    pattern=st.none()
    | st.lists(st.sampled_from([*"an?**", "[a-e]", "[!an]"]), min_size=1, max_size=5).map("".join),
    min_length=st.none() | st.integers(1, 7),
    max_length=st.none() | st.integers(2, 12),
    top_p=st.sampled_from([1, 0.8]),
)
def test_every_name_meets_every_constraint(small, top_p, **asked):
    def meets(name):
        return (
            name.startswith((asked["starts_with"] or "").lower())
            and name.endswith((asked["ends_with"] or "").lower())
            and (asked["contains"] or "").lower() in name
            and fnmatchcase(name, asked["pattern"] or "*")
            and (asked["min_length"] or 1) <= len(name) <= (asked["max_length"] or 100)
        )

    try:
        names = lower(small.generate(5, seed=0, top_p=top_p, allow_known=True, **asked))
    except TooFewNamesError as shortfall:
        names = lower(shortfall.found)
    except OptionError as refusal:
        assert "no name can meet" in str(refusal)
        names = []
    assert len(set(names)) == len(names) and all(map(meets, names))
    if top_p == 1 and len(names) < 5:  # then there must be no more to find
        assert set(filter(meets, SHORT_NAMES)) <= set(names)


def test_a_start_and_an_end_may_overlap(abc):
    assert lower(abc.generate(1, starts_with="cb", ends_with="ba", max_length=3)) == ["cba"]


def test_names_are_new_distinct_and_decided_by_the_seed(bundled, us_rows):
    names = bundled.generate(600, seed=1)
    assert len(set(lower(names)) - {row[0].lower() for row in us_rows}) == 600
    assert names == bundled.generate(600, seed=1) != bundled.generate(600, seed=2)


@pytest.mark.parametrize("options", [{}, {"gender": "boy", "year": "1950s"}, {"contains": "a"}])
def test_log_prob_is_the_models_own_with_no_label(small, options):
    reference = Reference(small.path)
    for name in small.generate(5, seed=0, temperature=0.5, **options):
        assert name.log_prob == pytest.approx(reference.log_prob(name.name.lower()), abs=1e-4)


@pytest.mark.parametrize("options", [{}, {"max_length": 30}])
def test_a_small_top_p_takes_only_the_likeliest_letters(small, options):
    [name] = set(lower(small.generate(20, seed=0, **PLAIN | options | {"top_p": 0.01})))
    reference = Reference(small.path)
    assert "".join(reference.tokens[row.argmax()] for row in reference.next_letter(name)) == name


def test_gender_and_year_steer_the_names(bundled, us_totals):
    births, girls, years = us_totals

    def known(**label):
        names = bundled.generate(1000, seed=0, allow_known=True, allow_repeats=True, **label)
        return lower(name for name in names if name.known)

    assert np.mean([girls[name] > births[name] / 2 for name in known(gender="F")]) >= 0.9
    assert np.mean([girls[name] < births[name] / 2 for name in known(gender="male")]) >= 0.9
    old, new = (np.mean([years[n] / births[n] for n in known(year=y)]) for y in (1920, "2010s"))
    assert new - old >= 40


def test_min_distance(small, small_table):
    known = {line.split(",")[0].lower() for line in small_table.read_text().splitlines()[1:]}
    names = lower(small.generate(20, seed=0, min_distance=3))
    assert min(edits(name, other) for name in names for other in known) == 3


def test_exclude_and_block(small):
    first = cli("generate-names", "-m", small.path, "--seed", 0).stdout
    used, blocked = write("used.csv", "NAME\n" + first.upper()), write("blocked.txt", "E\nan\n")
    second = cli("generate-names", "-m", small.path, "--seed", 0, "--exclude", used).stdout
    assert len(set(second.split()) - set(first.split())) == 10
    assert not any("e" in n or "an" in n for n in lower(small.generate(50, block=blocked, seed=0)))
    assert len(small.generate(exclude=write("none yet.txt", ""))) == 10


def test_obscenities_are_dropped_but_not_ordinary_names(bundled):
    assert all(map(is_obscene, ["ashitta", "fückel", "big ass"]))
    assert all(map(is_obscene, ["kuntisha", "qunta", "phukka", "shytia", "sllutia", "dyldo"]))
    assert not any(
        map(is_obscene, ["cassandra", "cassandria", "analisa", "titania", "essex", "nigel"])
    )
    with pytest.raises(TooFewNamesError, match="obscene"):
        bundled.generate(1, pattern="fuck?")
    assert lower(bundled.generate(1, pattern="dick", allow_known=True)) == ["dick"]


def test_names_open_as_real_ones_do(world, us_totals):
    openings = {name[:2] for name, count in us_totals[0].items() if count > 100}
    assert {name[:2] for name in lower(world.generate(300, seed=0))} <= openings
    assert lower(world.generate(1, starts_with="ld", seed=0))[0].startswith("ld")


def test_a_shortfall_prints_what_there_is_and_says_why(abc):
    result = cli("generate-names", "-m", abc.path, "--pattern", "a?")
    assert sorted(result.stdout.split()) == ["Aa", "Ac"]
    assert "found only 2 of 10" in error_of(result)
    assert "--allow-known" in result.stderr and "relax --pattern" in result.stderr


@pytest.mark.parametrize("options", [{"top_p": 0.01}, {"min_distance": 40}])
def test_a_hopeless_request_ends(small, options):
    with pytest.raises(TooFewNamesError):
        small.generate(1000, seed=0, **options)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--starts-with anna --max-length 3", "no name can meet"),
        ("--starts-with a --pattern b*", "no name can meet"),
        ("--min-length 6 --max-length 5", "no name can meet"),
        ("--ends-with я", "'я', which is not among"),
        ("--contains a*", "'*', which is not among"),
        ("--pattern *a???????????????", "too intricate"),
        ("-n 0", "from 1 to 1,000,000"),
        ("-n many", "not a valid integer"),
        ("--temperature nan", "--temperature must be"),
        ("--seed -1", "--seed must be"),
        ("--year 1700", "the 1880s to the 2020s"),
        ("--gender x", "female and male"),
        ("--like 123", "holds digits"),
        ("--allow-known --min-distance 2", "contradict"),
    ],
)
def test_refusals(arguments, cause):
    assert cause in error_of(cli("generate-names", *arguments.split()), status=2)


def test_a_model_without_labels_says_so(abc):
    assert "no labels" in error_of(cli("generate-names", "-m", abc.path, "--year", 1990), status=2)
