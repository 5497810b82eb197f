"""Draw many, and keep the best: without playing safe, and as a stream."""

from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from conftest import PLAIN, cli, error_of, lower, process
from hypothesis import given, settings
from hypothesis import strategies as st

import namignizer
from namignizer import TooFewNamesError
from namignizer.generating.critic import Comparison
from namignizer.generating.plan import RequestPlan
from namignizer.generating.rank import Examples, Ranker
from namignizer.generating.slots import Batch
from namignizer.lexicon.lexicon import bundled_lexicon
from namignizer.model import model_file
from namignizer.model.network import Network
from namignizer.options import GenerateOptions

GROUPS = [("given", "italian"), ("surname", "dutch"), ("place", "welsh"), ("place", "french")]


@cache
def real(kind, origin):
    lexicon = bundled_lexicon()
    return lexicon.names.at(lexicon.entries.where(kind=kind, origin=origin).places())


@cache
def invented(kind, origin, seed=0, n=200):
    return lower(namignizer.load("world").generate(n, kind=kind, origin=origin, seed=seed))


def measures(name, examples):
    lexicon = bundled_lexicon()
    style = {"origin": "russian", "kind": "given"}
    comparison = Comparison(examples.split(", "), lexicon.alphabet, lexicon, style)
    both = comparison.quick_measures([name], np.zeros(1)) | comparison.slow_measures([name])
    return {measure: values[0] for measure, values in both.items()}


@pytest.mark.parametrize(
    ("fault", "bad", "good"),
    [
        ("cut_short", "vladim", "vladimil"),
        ("cut_short", "vladim", "yekaterina"),  # That is whole.
        ("cut_short", "vladim", "gwenll"),  # That starts no Russian name.
        ("stutter", "marimarie", "marielle"),
    ],
)
def test_faults(fault, bad, good):
    assert measures(bad, "vladimir")[fault] and not measures(good, "vladimir")[fault]


@settings(max_examples=60)
@given(st.sets(st.text("ab", min_size=5, max_size=6), min_size=5), st.text("ab", min_size=5))
def test_analogies_are_counted_as_their_definition_says(names, name):
    def through(stem, ending):
        endings = [each[len(stem) :] for each in names if each.startswith(stem) and each != stem]
        stems = [each[: -len(ending)] for each in names if each.endswith(ending)]
        return sum(other + own in names for other in stems for own in endings)

    most = max(through(name[:cut], name[cut:]) for cut in range(2, len(name) - 2))
    assert measures(name, ", ".join(names))["analogies"] == pytest.approx(np.log1p(most))


@pytest.mark.parametrize("group", GROUPS, ids=" ".join)
def test_winners_do_not_play_safe(group):
    names, others = invented(*group), real(*group)
    text = "\n" + "\n".join(others)
    assert sum(f"\n{name}" in text for name in names) <= 2
    assert max(Counter(name[:3] for name in names).values()) <= 24
    assert abs(np.mean(list(map(len, names))) - np.mean(list(map(len, others)))) < 1.3
    firsts = [names[:20], *(invented(*group, seed, n=20) for seed in (1, 2, 3))]
    assert np.mean([len({*one} & {*other}) for one, other in combinations(firsts, 2)]) <= 20 / 3


def test_the_best_draws_are_more_often_real_names_that_the_model_never_saw(bundled):
    """An independent sign of quality: `us` has only American names."""
    model, lexicon = model_file.load(bundled.path), bundled.lexicon
    drawn = bundled.generate(4000, min_length=6, max_length=6, temperature=1, seed=0)
    batch = Batch(lower(drawn), np.array([name.log_prob for name in drawn]))
    [[[plan]]] = RequestPlan(model, lexicon, Network(model.weights), GenerateOptions()).turns
    examples = Examples(plan.slots[0], model.alphabet, lexicon)
    ranker = Ranker(model, lexicon, plan.slots[0], examples, np.random.default_rng(0))
    are_real = np.array([name in bundled_lexicon().names for name in batch.names])
    best = np.argsort(-ranker.score(batch, wanted=400))[:800]
    assert are_real[best].mean() > 1.5 * are_real.mean()


def test_places_have_several_words_about_as_often_as_real_ones():
    for origin in ("french", "welsh"):
        ours, theirs = (
            np.mean([not name.isalpha() for name in names])
            for names in (invented("place", origin), real("place", origin))
        )
        assert theirs / 3 < ours < theirs + 0.2


def test_higher_temperatures_are_wilder(bundled):
    def per_letter(temperature):
        names = bundled.generate(60, seed=0, temperature=temperature)
        return np.mean([name.log_prob / (len(name.name) + 1) for name in names])

    means = list(map(per_letter, [0.4, 0.8, 1, 1.4]))
    assert means == sorted(means, reverse=True)


def test_known_names_do_not_crowd_out_inventions(world):
    names = world.generate(100, origin="italian", allow_known=True, seed=0)
    assert 10 <= sum(name.known for name in names) <= 90


def test_choosing_loses_no_name_of_a_small_space(abc):
    def every_name(temperature):
        with pytest.raises(TooFewNamesError, match="no others fit") as raised:
            abc.generate(1000, max_length=5, temperature=temperature, seed=0)
        return sorted(lower(raised.value.found))

    assert every_name(0.8) == every_name(1) and len(every_name(1)) > 200


@pytest.mark.parametrize(
    "options",
    [
        {},
        PLAIN,
        {"gender": "m", "ends_with": "o"},
        {"like": ["Eleanor", "Theo"]},
        {"like": "Eleanor", "known_only": True},
        {"known_only": True, "allow_repeats": True, "starts_with": "b"},
        {"template": "{given} {surname}", "origin": "czech"},
        {"template": "{given} {surname}", "known_only": True, "distinct": True},
    ],
    ids=str,
)
def test_a_seed_is_a_stream(world, options):
    few, many = (lower(world.generate(n, seed="npc-17", **options)) for n in (5, 30))
    assert many[:5] == few


def test_a_seed_can_be_a_word(small):
    def names(seed):
        return lower(small.generate(seed=seed))

    assert names("npc-17") != names("npc-18") and names("17") == names(17)
    assert names("é") == names("e\u0301")
    in_another_process = process("generate-names", "-m", small.path, "--seed", "npc-17").stdout
    assert in_another_process.lower().split() == names("npc-17")
    assert "--seed must be a word" in error_of(cli("generate-names", "--seed", " "), status=2)
