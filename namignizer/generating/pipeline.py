"""The one loop that runs the six stages: plan, propose, filter, rank, select and assemble.

Names are made in rounds. The rounds do not depend on how many names are wanted in the end, so a
seed is a stream: a request for thirty starts with the names of a request for five.

Only this file knows the budget, and sizes the batches. Work is counted in *steps*, each of one
letter through the network, and not in seconds, so that a seed always gives the same names.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import cast

import numpy as np

from namignizer.errors import joined, keyword, phrase
from namignizer.generating.assemble import Assembler, Winners
from namignizer.generating.filter import Filter, Unwanted
from namignizer.generating.plan import Turn, in_order
from namignizer.generating.propose import NetworkProposer, RealProposer
from namignizer.generating.rank import Ranker, examples_of
from namignizer.generating.select import Distinct, NoRespellings, Rule, Selector, Variety
from namignizer.generating.slots import Batch, Person, PersonPlan, Slot
from namignizer.generating.templates import Template
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.model_file import SavedModel
from namignizer.options import GenerateOptions

FIRST_ROUND = 10  # names, which is the default request
# The first round has so many candidates for each name. Read blind, more win little, and ten names
# would take over half a second. Later rounds have fewer, so that many names take a fair time.
CANDIDATES_PER_NAME = 60
FIRST_STEPS = 30_000  # Ten plain names take about 4,000, so no ten take ten times as long.
STEPS_EARNED_PER_NAME = 3_000  # A hard search goes on for as long as it keeps finding names.
SMALLEST_BATCH = 64  # The network takes about as long for fewer.

Progress = Callable[[int], object]  # is told how many names there are so far, and may raise to stop


class Pipeline:
    """It serves one request."""

    def __init__(
        self, model: SavedModel, lexicon: Lexicon, options: GenerateOptions, unwanted: Unwanted
    ) -> None:
        self._model = model
        self._lexicon = lexicon
        self._options = options
        self._unwanted = unwanted
        self._rng = np.random.default_rng(cast(int | None, options.seed))
        self._assembler = Assembler(options, unwanted)
        self._stages: dict[Slot, SlotStages] = {}
        self._cast_rules: dict[str, Distinct] = {}  # by role
        self._steps_left = FIRST_STEPS

    def run(self, turns: Sequence[Turn], progress: Progress | None = None) -> list[Person]:
        """As many people as the options ask for, or fewer if no more can be found."""
        people: list[Person] = []
        wanted: list[PersonPlan] = []
        winners: dict[Slot, Winners] = defaultdict(Winners)
        planned = self._unfinished(turns)
        while len(people) < self._options.n:
            wanted += islice(planned, _end_of_round(len(people)) - len(people) - len(wanted))  # 1
            if not wanted:
                break
            lacking = _parts_lacking(wanted, winners)
            steps_for_each = self._steps_left // 2 // max(len(lacking), 1)
            for slot, count in lacking.items():
                if progress:
                    progress(len(people))
                stages = self._stages.get(slot) or self._new_stages(slot)
                if size := self._batch_size(stages, count, len(people), steps_for_each):
                    proposed = stages.proposer.propose(size)  # 2
                    kept = stages.filter.keep(proposed)  # 3
                    scores = stages.ranker.score(kept, count)  # 4
                    stages.selector.add(kept, scores)
                    stages.record(size, kept)
                    self._steps_left -= kept.steps
                is_final = stages.saw_every_name or (not slot.is_real and self._steps_left <= 0)
                selected = stages.selector.select(count, is_final)  # 5
                winners[slot].queue.extend(selected)
                winners[slot].every = stages.selector.winners if is_final else None
                winners[slot].has_run_out = is_final and len(selected) < count
            assembled = self._assembler.assemble(wanted, winners)  # 6
            people += assembled
            wanted = [plan for plan in wanted[len(assembled) :] if self._is_open(plan)]
            self._earn(len(assembled), len(people))
        return people[: self._options.n]

    def names_for(self, slot: Slot) -> dict[str, float]:
        """With their weights: every real name that may fill a slot, or else `n` inventions."""
        if not slot.is_real:
            alone = replace(slot, is_lead=True, is_alone=True)
            plan = PersonPlan(Template.parse("{name}", self._lexicon.labels), [alone], lead=0)
            return {person.parts[0]: 1 for person in self.run([[[plan]]])}
        stages = self._new_stages(replace(slot, options=replace(slot.options, allow_repeats=True)))
        batch = stages.filter.keep(stages.proposer.propose(len(self._lexicon.names)))
        return dict(zip(batch.names, cast(np.ndarray, batch.weights).tolist(), strict=True))

    def _unfinished(self, turns: Sequence[Turn]) -> Iterator[PersonPlan]:
        total = sum(len(plans) for turn in turns for plans in turn)
        for plan in in_order(turns, self._own_rng()):
            if len(self._assembler.finished) == total:
                return
            if self._is_open(plan):
                yield plan

    def _is_open(self, plan: PersonPlan) -> bool:
        return plan not in self._assembler.finished

    def _new_stages(self, slot: Slot) -> "SlotStages":
        cast_rule = None
        if slot.options.distinct:
            cast_rule = self._cast_rules.setdefault(
                "" if slot.is_lead else slot.word, Distinct(slot)
            )
        self._stages[slot] = SlotStages(
            self._model, self._lexicon, slot, self._unwanted, cast_rule, self._own_rng()
        )
        return self._stages[slot]

    def _own_rng(self) -> np.random.Generator:
        """With one of its own, what a slot draws does not depend on how far the others have got."""
        return self._rng.spawn(1)[0]

    def _batch_size(self, stages: "SlotStages", count: int, done: int, steps: int) -> int:
        """How many to propose for `count` more winners, after `done` people, within `steps`."""
        steps_per_name = stages.proposer.steps_per_name + stages.filter.steps_per_name
        if stages.saw_every_name or (steps_per_name and self._steps_left <= 0):
            return 0
        # What is needed is sought as hard as the last batch calls for, and a wider choice is not.
        needed = 1.02 * (count - stages.selector.waiting) / stages.share_kept
        needed = min(needed, 4 * max(count, stages.last_size))
        choice = (
            max(CANDIDATES_PER_NAME * FIRST_ROUND / (FIRST_ROUND + done), 2) ** stages.choosiness
        )
        spare = count * max(choice, 2) / max(stages.share_kept, 1 / 2) if stages.is_choosy else 0
        if needed <= 0 and spare < SMALLEST_BATCH:
            return 0
        affordable = steps // steps_per_name if steps_per_name else np.inf
        return int(max(min(max(needed, spare), affordable), SMALLEST_BATCH))

    def _earn(self, new: int, done: int) -> None:
        """Only so many steps may be saved up, so that a search which has run dry ends soon."""
        if done >= FIRST_ROUND:
            earned = self._steps_left + STEPS_EARNED_PER_NAME * new
            self._steps_left = min(earned, FIRST_STEPS + 100 * done)

    def why_short(self) -> str:
        """Why the last plan to finish had no more people, and which options would give more."""
        plan, wholes_dropped = self._assembler.finished[-1], self._assembler.reasons
        slot = min(plan.slots, key=lambda slot: len(self._stages[slot].selector.winners))
        stages, options = self._stages[slot], slot.options
        ways = [phrase("relax {}", joined(", ", map(keyword, options.limits)))] * bool(
            options.limits
        )
        if slot.is_real:
            why = "no other known names fit"
            ways += [
                phrase("leave out `known_only`" if options.known_only else "try another `origin`")
            ]
        else:
            why = "no others fit" if stages.saw_every_name else "others are too unlikely to find"
            ways += [phrase("raise `top_p`")] if options.top_p < 1 else []
            ways += [] if stages.saw_every_name else [phrase("raise `temperature`")]
        ways += [phrase("leave out `distinct`")] if options.distinct else []
        dropped = Counter(filter(None, stages.filter.reasons.values()))
        why = phrase("{}{}", why, _explained(dropped))
        if wholes_dropped or (len(plan.slots) > 1 and stages.selector.winners):
            why = phrase(
                "no whole name is left{}. Of its parts, {}", _explained(wholes_dropped), why
            )
        return phrase("{}. To get more, {}", why, joined(" or ", ways)) if ways else why


class SlotStages:
    """Stages 2 to 5 as they are set up for one slot, and what its last batch showed."""

    def __init__(
        self,
        model: SavedModel,
        lexicon: Lexicon,
        slot: Slot,
        unwanted: Unwanted,
        cast_rule: Distinct | None,
        rng: np.random.Generator,
    ) -> None:
        examples: list[str] = []  # real names, with which inventions are compared
        self.proposer: RealProposer | NetworkProposer
        if slot.is_real:
            self.proposer = RealProposer(lexicon, slot, rng)
        else:
            kin = (
                slot.likeness.nearest_kin(slot.labels, slot.required_labels)
                if slot.likeness
                else []
            )
            examples = list(
                filter(model.alphabet.can_spell, kin or examples_of(lexicon, slot.labels))
            )
            self.proposer = NetworkProposer(model, slot, examples, rng)
        self.filter = Filter(model, lexicon, slot, unwanted)
        self.ranker = Ranker(model, lexicon, slot, examples, rng)
        rules: list[Rule] = [cast_rule] if cast_rule else []
        rules += [Variety(slot, examples, lexicon.names)] if slot.strictness else []
        rules += [NoRespellings(slot.likeness.name)] if slot.likeness else []
        self.selector = Selector(slot, examples, rules, rng)

        self.is_choosy = self.ranker.prefers_some or bool(rules)
        self.choosiness = 1 if slot.likeness or cast_rule else slot.strictness
        self.saw_every_name = False
        self.last_size = 0
        self.share_kept = 1.0 if slot.is_real or slot.options.allow_known else 1 / 2

    def record(self, size: int, kept: Batch) -> None:
        self.saw_every_name = kept.is_last
        self.last_size, self.share_kept = size, (len(kept.names) + 0.1) / size


def _end_of_round(done: int) -> int:
    """Rounds end at 10, 20, 30, 50, 100, 200 and so on, which are what people ask for."""
    scale = max(10 ** (len(str(done)) - 1), FIRST_ROUND)
    end = next(digit * scale for digit in (1, 2, 3, 5, 10) if digit * scale > done)
    return min(end, (done // 50_000 + 1) * 50_000)  # A larger round would only take more memory.


def _parts_lacking(wanted: Sequence[PersonPlan], winners: dict[Slot, Winners]) -> dict[Slot, int]:
    """How many more winners each slot needs. A lesser part gets two spares, in case of a clash."""
    needed: Counter[Slot] = Counter()
    for plan, number in Counter(wanted).items():
        needed.update({slot: number * times for slot, times in plan.parts_needed.items()})
    lacking = {slot: number - len(winners[slot].queue) for slot, number in needed.items()}
    return {slot: n + (0 if slot.is_lead else 2) for slot, n in lacking.items() if n > 0}


def _explained(dropped: Counter[str]) -> str:
    """To follow a sentence: the commonest reasons, and any that come from the user's own lists."""
    ways_out = {
        "known": phrase(" (try `allow_known`)"),
        "well-known names or words": phrase(" (try `allow_known`)"),
        "too near a known name": phrase(" (lower `min_distance`)"),
        "excluded": phrase(" (shorten `exclude`)"),
        "blocked": phrase(" (shorten `block`)"),
        "rude": phrase(" (try `rude`)"),
    }
    parts = [
        phrase("{:,} {}{}", number, reason, ways_out.get(reason, ""))
        for place, (reason, number) in enumerate(dropped.most_common())
        if place < 3 or reason in ("excluded", "blocked", "rude")
    ]
    return phrase(". Dropped: {}", joined(", ", parts)) if parts else ""
