"""Each stage of the pipeline alone, on a few names whose right outcome can be seen."""

import math
from collections import Counter, deque
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import edits

from namignizer.generating.assemble import Assembler, PartQueue
from namignizer.generating.filter import Filter, Unwanted
from namignizer.generating.plan import RequestPlan, in_order
from namignizer.generating.propose import NetworkProposer, RealProposer
from namignizer.generating.rank import Examples, Ranker, commonest_names
from namignizer.generating.select import (
    Distinct,
    FewNearCopies,
    FreshTriples,
    NoRespellings,
    Selector,
    Variety,
)
from namignizer.generating.slots import Batch
from namignizer.lexicon.lexicon import lexicon_of
from namignizer.model import bundled, model_file
from namignizer.model.known_names import KnownNames
from namignizer.model.network import Network, forward
from namignizer.model.records import Labels
from namignizer.options import GenerateOptions

WORLD = model_file.load(bundled.path_of("world"))
LEXICON = lexicon_of(WORLD)


def planned(**options):
    return RequestPlan(WORLD, LEXICON, Network(WORLD.weights), GenerateOptions(**options))


def person_plan(**options):
    return planned(**options).turns[0][0][0]


def slot_for(**options):
    return person_plan(**options).slots[0]


def batch_of(names):
    names = names.split(", ") if isinstance(names, str) else names
    return Batch(names, np.zeros(len(names)))


def rng():
    return np.random.default_rng(0)


def test_the_plan_has_each_gender_and_shares_a_slot_that_has_none():
    [[women], [men]] = planned(full=True, origin="mexican").turns[0]
    assert (women.slots[0].gender, men.slots[0].gender) == ("female", "male")
    assert len({*women.slots[1:], *men.slots[1:]}) == 1 and len(women.slots) == 3
    [[women], [men]] = planned(full=True, origin="polish").turns[0]
    assert women.slots[1] is not men.slots[1]


def test_only_the_leading_slot_is_asked_for_letters():
    surname, given = person_plan(full=True, origin="japanese", starts_with="k").slots
    assert (surname.options.starts_with, given.options.starts_with) == (None, "k")


def test_origins_alternate_genders_come_evenly_and_forms_by_their_shares():
    turns = planned(full=True, origin=["brazilian", "dutch"]).turns
    plans = list(islice(in_order(turns, rng()), 8000))
    assert {plan.slots[0].labels["origin"] for plan in plans[1::2]} == {"dutch"}
    assert Counter(plan.slots[0].gender for plan in plans[:40]) == {"female": 20, "male": 20}
    for plan in turns[0][0]:
        assert plans.count(plan) / 2000 == pytest.approx(plan.share, abs=0.05)


def test_the_network_proposes_with_the_slots_labels_and_constraints():
    def daughters(gender):
        slot = slot_for(origin="icelandic", kind="surname", gender=gender)
        names = NetworkProposer(WORLD, slot, [], rng()).propose(200).names
        return sum(name.endswith("dóttir") for name in names)

    assert daughters("f") > 100 > 1.5 * daughters("m")
    batch = NetworkProposer(WORLD, slot_for(pattern="b[ao]b"), ["bob"], rng()).propose(64)
    assert sorted(batch.names) == ["bab", "bob"] and batch.is_last


def test_real_names_are_proposed_each_once_until_none_is_left():
    slot = slot_for(known_only=True, origin="korean", kind="surname")
    proposer, every = RealProposer(LEXICON, slot, rng()), commonest_names(LEXICON, slot.labels)
    first, rest = proposer.propose(20), proposer.propose(len(every))
    assert sorted(first.names + rest.names) == every and "kim" in first.names
    assert (first.is_last, rest.is_last) == (False, True)


def filter_for(model, exclude=(), **options):
    slot = replace(slot_for(**options), labels={})
    return Filter(
        model, lexicon_of(model), slot, Unwanted(model.alphabet, lexicon_of(model), exclude)
    )


def knowing(names, ancestors=()):
    known, size = KnownNames.of(names.split()), len(names.split())
    ids = np.zeros((size, len(WORLD.labels)), int)
    records = Labels(WORLD.labels, np.arange(size), ids, np.ones(size))
    return replace(WORLD, known_names=known, records=records, ancestors=ancestors)


def test_the_filter_gives_each_dropped_name_its_reason():
    stage = filter_for(WORLD, ["Zorbál"])
    batch = batch_of("mary, zorbal, hitler, karl-adolf, fückel, brallum, brállum")
    assert stage.keep(batch).names == ["brallum"]
    reasons = [stage.reasons[name] for name in ("mary", "zorbal", "fückel")]
    assert reasons == ["known", "excluded", "obscene"] and "infamous" in stage.reasons["hitler"]
    assert not stage.keep(batch).names
    assert filter_for(WORLD, allow_repeats=True).keep(batch_of("xub, xub")).names == ["xub"] * 2


def test_tripled_letters_and_stray_separators():
    drawn = batch_of(["annn", "-an", "an ", "an'", "a--n", "a-n", "st. an"])
    assert filter_for(knowing("ann")).keep(drawn).names == ["a-n", "st. an"]
    assert filter_for(knowing("ann grrr")).keep(batch_of("annn")).names == ["annn"]


def test_a_well_known_name_or_word_passes_only_if_it_fits_a_small_list():
    def kept(model, names):
        return filter_for(model).keep(batch_of(names)).names

    dwarves = "dori nori kori bori thori gori tor borin dorin korin morin thorin balin dwalin"
    assert kept(knowing(dwarves, ("world",)), "train, manor, catie, grumbrik") == ["grumbrik"]
    assert kept(knowing("tora doria tori noria boria", ("world",)), "toria") == ["toria"]
    assert kept(knowing(dwarves), "train, catie") == ["catie"]


def scores(names, **options):
    slot, names = slot_for(**options), names.split(", ")
    log_probs = forward(Network.of(WORLD, slot.labels), WORLD.alphabet.encode(names)).log_probs
    ranker = Ranker(WORLD, LEXICON, slot, Examples(slot, WORLD.alphabet, LEXICON), rng())
    return ranker.score(Batch(names, log_probs), wanted=len(names))


@pytest.mark.parametrize(
    ("names", "options"),
    [
        ("marchettini, xkrzwtt", {"origin": "italian", "kind": "surname"}),
        ("vladislim, vladisla", {"origin": "russian"}),  # The second is cut short.
        ("brunaldo, brunetta", {"origin": "italian", "gender": "m", "temperature": 1}),
        ("brunetta, brunaldo", {"origin": "italian", "gender": "f", "temperature": 1}),
        ("valerina, bo", {"like": "Valentina", "known_only": True}),
    ],
)
def test_the_ranker_puts_the_better_name_clearly_first(names, options):
    better, worse = scores(names, **options)
    assert better > worse + 1


def selected(names, count, slot=None, rules=(), usual_length=math.inf):
    """The names are given best first."""
    batch = batch_of(names)
    selector = Selector(slot or slot_for(temperature=1), usual_length, rules, rng())
    selector.add(batch, -0.01 * np.arange(len(batch.names)))
    return selector.select(count, no_more_will_come=True)


def test_selection_takes_the_best_and_repeats_only_a_part():
    assert selected("c, a, b", 2) == ["c", "a"]
    assert selected("c, a", 5) == ["c", "a"]
    part = person_plan(full=True, temperature=1).slots[0]
    assert len(selected("c, a", 5, part)) == 5


def test_variety_passes_over_a_crowded_opening():
    slot, examples = slot_for(), ["tobias", "selma", "wendel", "ingrid"]
    names = "marlon, maris, marcey, marbut, dolen, fitzoy, hubreck"
    winners = selected(names, 4, slot, [Variety(slot, examples, LEXICON.names)], 5.75)
    assert winners == ["marlon", "dolen", "fitzoy", "hubreck"]


@given(st.lists(st.integers(2, 5), min_size=40), st.lists(st.integers(7, 20), min_size=40))
def test_winners_keep_to_the_real_length_although_the_short_ones_score_best(short, long):
    winners = selected(["x" * length for length in short + long], 40, ONE_NAME, usual_length=6)
    # The last winner may overshoot, by at most its own excess.
    assert abs(np.mean(list(map(len, winners))) - 6) <= 1.1 + 14 / 40


ONE_NAME = slot_for()


def test_near_copies_of_a_list_win_only_their_share():
    examples = ["tobias", "selma", "wendel", "ingrid"]
    copies, others = [f"selm{x}" for x in "bcdefghijk"], [f"{x}orvic" for x in "bcdefghijk" * 2]
    winners = selected(copies + others, 20, ONE_NAME, [FewNearCopies(examples)], 5.75)
    assert sum(min(edits(name, each) for each in examples) == 1 for name in winners) == 3
    # Where the list's own names are one edit apart, so may the new ones be.
    dense = [f"selm{x}" for x in "aou"]
    assert selected(copies + others, 10, ONE_NAME, [FewNearCopies(dense)], 5) == copies


def test_a_name_with_fresh_triples_passes_one_that_reshuffles_the_winners():
    examples = ["tobias", "selma", "wendel", "ingrid"] * 5
    winners = selected("marlon, marlen, quixby", 2, ONE_NAME, [FreshTriples(ONE_NAME, examples)])
    assert winners == ["marlon", "quixby"]


def test_respellings_come_last():
    names = "elinor, kathryn, cathrin, vivian"
    assert selected(names, 4, rules=[NoRespellings("eleanor")])[:2] == ["kathryn", "vivian"]


@given(st.sets(st.text("abcd", min_size=3, max_size=6), max_size=40))
def test_a_cast_has_no_two_alike_and_leaves_out_only_those_that_are(names):
    def are_alike(one, other):
        return one[-3:] == other[-3:] or edits(one, other) < 3

    cast = selected(sorted(names), 40, ONE_NAME, [Distinct(ONE_NAME)])
    assert all(sum(are_alike(name, other) for other in cast) == 1 for name in cast)
    assert all(any(are_alike(name, other) for other in cast) for name in names)


def test_a_cast_uses_new_initials_first():
    cast = selected("arnold, abigail, beatrix", 3, ONE_NAME, [Distinct(ONE_NAME)])
    assert cast == ["arnold", "beatrix", "abigail"]


def assembled(queues, count, block=(), **options):
    plan = person_plan(**options)
    winners = {
        slot: PartQueue(deque(names.split()))
        for slot, names in zip(plan.slots, queues, strict=True)
    }
    assembler = Assembler(
        GenerateOptions(**options), Unwanted(WORLD.alphabet, lexicon_of(WORLD), block=block)
    )
    return [" ".join(person.parts) for person in assembler.assemble([plan] * count, winners)]


def test_assembly_pairs_parts_that_do_not_clash():
    people = assembled(["mary alan", "perry nash jones"], 2, full=True)
    assert people == ["mary nash", "alan perry"]


def test_assembly_drops_a_whole_name_that_is_blocked_or_repeated_and_stops_when_parts_run_out():
    options = {"template": "{given} {surname}", "known_only": True}
    queues = ["ada ada cleo", "brown brown white"]
    assert assembled(queues, 5, **options) == ["ada brown", "cleo white"]
    assert assembled(["ada ada cleo"], 5) == ["ada", "cleo"]
    assert assembled(queues, 5, ["cleo white"], **options) == ["ada brown"]


def test_assembly_makes_a_patronymic_of_the_fathers_name():
    options = {"full": True, "origin": "russian", "gender": "f"}
    assert assembled(["olga", "ivan", "petrova"], 1, **options) == ["olga ivanovna petrova"]
