"""The one loop that runs the six stages: plan, propose, filter, rank, select and assemble.

Names are made in rounds. The rounds do not depend on how many names are wanted in the end, so a
seed is a stream: a request for thirty starts with the names of a request for five.

Only this file knows the budget, and sizes the batches. Work is counted in *steps*, each of one
letter through the network, and not in seconds, so that a seed always gives the same names.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import cast

import numpy as np

from namignizer.errors import detail, phrase
from namignizer.generating.assemble import Assembler, PartQueue
from namignizer.generating.filter import Filter, Unwanted
from namignizer.generating.plan import Turn, in_order
from namignizer.generating.propose import NetworkProposer, RealProposer
from namignizer.generating.rank import Examples, Ranker
from namignizer.generating.select import (
    Distinct,
    FewNearCopies,
    FreshTriples,
    NoRespellings,
    Rule,
    Selector,
    Variety,
)
from namignizer.generating.shortfall import explained, why_a_slot_ran_out
from namignizer.generating.slots import Batch, Person, PersonPlan, Slot
from namignizer.generating.templates import Template
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.model_file import SavedModel
from namignizer.options import GenerateOptions

FIRST_ROUND = 10  # names, which is the default request
# The first round has so many candidates for each name. With more, ten names would take over half a
# second. Later rounds have fewer, so that many names take a fair time.
CANDIDATES_PER_NAME = 60
# A tuned network has some hundreds of very good names in each group, which take many draws to find.
CANDIDATES_IF_TUNED, NAMES_IF_TUNED = 20, 500
FIRST_STEPS = 30_000  # This is about seven times what ten plain names need.
STEPS_EARNED_PER_NAME = 3_000  # A hard search goes on for as long as it keeps finding names.
RUNNING_DRY = 0.05  # If a smaller share of its draws is of use, a tuned network gives way.
SMALLEST_BATCH = 64  # The network takes about as long for fewer.

Progress = Callable[[int], object]  # is told how many names there are so far, and may raise to stop


class Pipeline:
    """The stages and the budget of one request. It is used once."""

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
        self._distinct_rules: dict[str, Distinct] = {}  # by the role of the slots that share each
        self._steps_left = FIRST_STEPS

    def run(self, turns: Sequence[Turn], progress: Progress | None = None) -> list[Person]:
        """As many people as the options ask for, or fewer if no more can be found."""
        people: list[Person] = []
        wanted: list[PersonPlan] = []  # the people of this round who have yet to be made
        queues: dict[Slot, PartQueue] = defaultdict(PartQueue)
        plans = self._plans_in_order(turns)
        while len(people) < self._options.n:
            done = len(people)
            wanted += islice(plans, self._end_of_round(done) - done - len(wanted))  # 1. Plan.
            if not wanted:
                break
            lacking = _winners_lacking(wanted, queues)
            steps_for_each = self._steps_left // 2 // max(len(lacking), 1)
            for slot, count in lacking.items():
                # A server lets others go first here, which the first few real names are not worth.
                if progress and (done or not slot.is_real):
                    progress(done)
                stages = self._stages.get(slot) or self._new_stages(slot)
                if size := self._batch_size(stages, count, done, steps_for_each):
                    batch = stages.proposer.propose(size)  # 2. Propose.
                    batch = stages.filter.keep(batch)  # 3. Filter.
                    scores = stages.ranker.score(batch, count)  # 4. Rank.
                    stages.selector.add(batch, scores)
                    self._record_batch(stages, size, batch)
                no_more_will_come = not self._can_propose(stages)
                selected = stages.selector.select(count, no_more_will_come)  # 5. Select.
                queues[slot].names.extend(selected)
                if no_more_will_come:
                    queues[slot].close(stages.selector.winners, is_short=len(selected) < count)
            assembled = self._assembler.assemble(wanted, queues)  # 6. Assemble.
            people += assembled
            wanted = [
                p for p in wanted[len(assembled) :] if p not in self._assembler.exhausted_plans
            ]
            self._earn_steps(len(assembled), len(people))
        return people[: self._options.n]

    def why_short(self) -> str:
        """Why the last plan had no more people. Its scarcest slot is the likely cause."""
        plan, whole_names_dropped = self._assembler.exhausted_plans[-1], self._assembler.reasons
        slot = min(plan.slots, key=lambda slot: len(self._stages[slot].selector.winners))
        stages = self._stages[slot]
        dropped = Counter(filter(None, stages.filter.reasons.values()))
        why = why_a_slot_ran_out(slot, stages.saw_every_name, dropped)
        if whole_names_dropped or (len(plan.slots) > 1 and stages.selector.winners):
            wholes = phrase(
                "no whole name is left{}. Of its parts, ", explained(whole_names_dropped)
            )
            return phrase("{}{}", detail(wholes), why)
        return why

    def names_for(self, slot: Slot) -> dict[str, float]:
        """Every real name that may fill a slot, or else `n` inventions, with their weights."""
        if not slot.is_real:
            alone = replace(slot, is_lead=True, is_alone=True)
            plan = PersonPlan(Template.parse("{name}", self._lexicon.labels), [alone], lead=0)
            return {person.parts[0]: 1 for person in self.run([[[plan]]])}
        stages = self._new_stages(replace(slot, options=replace(slot.options, allow_repeats=True)))
        batch = stages.filter.keep(stages.proposer.propose(len(self._lexicon.names)))
        return dict(zip(batch.names, cast(np.ndarray, batch.weights).tolist(), strict=True))

    def _end_of_round(self, done: int) -> int:
        """Rounds end at 10, 20, 30, 50, 100, 200 and so on, which are what people ask for.

        Draws that are not ranked come in fewer rounds, since a larger batch shares more prefixes.
        """
        digits = (1, 3, 10) if self._options.temperature >= 1 else (1, 2, 3, 5, 10)
        scale = max(10 ** (len(str(done)) - 1), FIRST_ROUND)
        end = next(digit * scale for digit in digits if digit * scale > done)
        return min(end, (done // 100_000 + 1) * 100_000)  # More at once would only take memory.

    def _plans_in_order(self, turns: Sequence[Turn]) -> Iterator[PersonPlan]:
        total = sum(len(plans) for turn in turns for plans in turn)
        for plan in in_order(turns, self._new_rng()):
            if len(self._assembler.exhausted_plans) == total:
                return
            if plan not in self._assembler.exhausted_plans:
                yield plan

    def _new_stages(self, slot: Slot) -> "SlotStages":
        role = "lead" if slot.is_lead else slot.word
        distinct_rule = self._distinct_rules.setdefault(role, Distinct(slot))
        self._stages[slot] = SlotStages(
            self._model, self._lexicon, slot, self._unwanted, distinct_rule, self._new_rng()
        )
        return self._stages[slot]

    def _new_rng(self) -> np.random.Generator:
        """With one of its own, what a slot draws does not depend on how far the others have got."""
        return self._rng.spawn(1)[0]

    def _can_propose(self, stages: "SlotStages") -> bool:
        """Real names take no steps, so only their end stops them."""
        return not stages.saw_every_name and (self._steps_left > 0 or not stages.steps_per_name)

    def _batch_size(self, stages: "SlotStages", count: int, done: int, steps: int) -> int:
        """How many to propose for `count` more winners, after `done` people, within `steps`."""
        # The names that are needed are sought as hard as the last batch calls for, with 2% to
        # spare. But one poor batch proves little, so the next is at most four times as large.
        draws_to_fill = 1.02 * (count - stages.selector.waiting) / stages.share_kept
        draws_to_fill = min(draws_to_fill, 4 * max(count, stages.last_size))
        draws_for_choice = 0.0
        if stages.has_preferences:
            widest_choice = CANDIDATES_PER_NAME * FIRST_ROUND / (FIRST_ROUND + done)
            if self._model.tuned_weights and stages.steps_per_name and done < NAMES_IF_TUNED:
                widest_choice = max(widest_choice, CANDIDATES_IF_TUNED)
            candidates_per_winner = max(widest_choice**stages.choosiness, 2)
            draws_per_candidate = min(1 / stages.share_kept, 2)  # They are not needed at any price.
            draws_for_choice = count * candidates_per_winner * draws_per_candidate
        is_worthwhile = draws_to_fill > 0 or draws_for_choice >= SMALLEST_BATCH
        if not (is_worthwhile and self._can_propose(stages)):
            return 0
        affordable = steps // stages.steps_per_name if stages.steps_per_name else np.inf
        return int(max(min(max(draws_to_fill, draws_for_choice), affordable), SMALLEST_BATCH))

    def _record_batch(self, stages: "SlotStages", size: int, kept: Batch) -> None:
        self._steps_left -= kept.steps
        stages.saw_every_name = kept.is_last
        stages.last_size, stages.share_kept = size, (len(kept.names) + 0.1) / size
        if stages.share_kept < RUNNING_DRY and isinstance(stages.proposer, NetworkProposer):
            stages.proposer.broaden()

    def _earn_steps(self, new_people: int, done: int) -> None:
        """Only so many steps may be saved up, so that a search which has run dry ends soon."""
        if done >= FIRST_ROUND:
            earned = self._steps_left + STEPS_EARNED_PER_NAME * new_people
            self._steps_left = min(earned, FIRST_STEPS + 100 * done)


class SlotStages:
    """Stages 2 to 5 as they are set up for one slot, and what its last batch showed."""

    def __init__(
        self,
        model: SavedModel,
        lexicon: Lexicon,
        slot: Slot,
        unwanted: Unwanted,
        distinct_rule: Distinct,
        rng: np.random.Generator,
    ) -> None:
        own = None if slot.is_real else Examples.of(slot, model.alphabet, lexicon)
        examples = own.names if own else []
        self.proposer: RealProposer | NetworkProposer
        if slot.is_real:
            self.proposer = RealProposer(lexicon, slot, rng)
        else:
            self.proposer = NetworkProposer(model, slot, examples, rng)
        self.filter = Filter(model, lexicon, slot, unwanted)
        self.ranker = Ranker(model, lexicon, slot, own, rng)
        rules: list[Rule] = [distinct_rule] if slot.options.distinct else []
        rules += [Variety(slot, examples, lexicon.names)] if slot.strictness else []
        if slot.strictness and not model.tuned_weights:  # It would stay too near its examples.
            rules += [FreshTriples(slot, examples), FewNearCopies(examples)]
        rules += [NoRespellings(slot.likeness.name)] if slot.likeness else []
        steers_length = slot.strictness and not slot.is_narrowed
        self.selector = Selector(
            slot, own.usual_length if own and steers_length else math.inf, rules, rng
        )

        self.steps_per_name = self.proposer.steps_per_name + self.filter.steps_per_name
        self.has_preferences = self.ranker.has_preferences or bool(rules)
        # From 0 to 1: how wide a choice it gets. A high temperature asks for little.
        self.choosiness = 1 if slot.likeness or slot.options.distinct else slot.strictness
        self.saw_every_name = False
        self.last_size = 0
        self.share_kept = 1.0 if slot.is_real or slot.options.allow_known else 1 / 2  # at a guess


def _winners_lacking(
    wanted: Sequence[PersonPlan], queues: dict[Slot, PartQueue]
) -> dict[Slot, int]:
    """How many more each slot needs. A lesser part gets two spares, in case of a clash."""
    needed: Counter[Slot] = Counter()
    for plan, number in Counter(wanted).items():
        needed.update({slot: number * times for slot, times in plan.parts_needed.items()})
    lacking = {slot: number - len(queues[slot].names) for slot, number in needed.items()}
    return {slot: n + (0 if slot.is_lead else 2) for slot, n in lacking.items() if n > 0}
