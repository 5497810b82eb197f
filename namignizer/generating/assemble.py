"""Stage 6, assemble: put the slots' winners together as people, in their culture's form.

A part may come again, but a whole name may not. Parts that sound well together are preferred.
"""

import math
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count, islice, pairwise

from namignizer.alphabet import capitalise, normalise, to_ascii, unaccented
from namignizer.cultures.rudeness import is_obscene, reads_as_rude, sound_of
from namignizer.generating.filter import Unwanted
from namignizer.generating.slots import Person, PersonPlan, Slot
from namignizer.generating.templates import MIDDLE
from namignizer.options import ASCII, NATIVE, GenerateOptions

# After so many failures in a row, a plan's people need no longer sound well. Then chance gives way
# to trying every combination, and at last the plan is given up. Each is far beyond bad luck.
TRIES_FOR_A_GOOD_SOUND, TRIES_BY_CHANCE, TRIES_IN_ALL = 30, 2_000, 20_000


@dataclass
class PartQueue:
    """The names that have been selected for one slot, and wait for a person."""

    names: deque[str] = field(default_factory=deque)
    all_winners: Sequence[str] = ()  # of the slot, once it can get no more candidates
    has_run_out: bool = False

    def close(self, all_winners: Sequence[str], is_short: bool) -> None:
        """The slot gets no more candidates. With `is_short`, it has no names to give again."""
        self.all_winners, self.has_run_out = all_winners, is_short


class Assembler:
    def __init__(self, options: GenerateOptions, unwanted: Unwanted) -> None:
        self._options = options
        self._unwanted = unwanted
        # Real people who may repeat are drawn as in life, where names do clash.
        self._minds_clashes = not (options.known_only and options.allow_repeats)
        self._takes_anybody = not self._minds_clashes and unwanted.is_empty
        self._whole_names: set[str] = set()  # without their accents
        self._recent_leads: deque[str] = deque(maxlen=20)  # about a screenful
        self._failures: dict[PersonPlan, int] = {}  # in a row
        self._combinations: dict[PersonPlan, Iterator[Sequence[str]]] = {}
        self.exhausted_plans: list[PersonPlan] = []  # the plans that have no more people to give
        self.reasons: Counter[str] = Counter()  # for which the user's lists dropped whole names

    def assemble(
        self, wanted: Sequence[PersonPlan], queues: Mapping[Slot, PartQueue]
    ) -> list[Person]:
        """The wanted people in order, up to the first for whom the winners are too few."""
        people: list[Person] = []
        while len(people) < len(wanted):
            if self._takes_anybody and (quick := self._as_they_come(wanted[len(people) :], queues)):
                people += quick
            elif person := self._next_person(wanted[len(people)], queues):
                people.append(person)
            else:
                break
        return people

    def _as_they_come(
        self, wanted: Sequence[PersonPlan], queues: Mapping[Slot, PartQueue]
    ) -> list[Person]:
        """Up to the first failure or empty queue. This is what makes 100,000 real people quick."""
        takers = {plan: [queues[slot].names.popleft for slot in plan.slots] for plan in set(wanted)}
        with_patronymics = {plan for plan in takers if any(x.is_patronymic for x in plan.slots)}
        people = []
        with suppress(IndexError):
            for plan in wanted:
                parts = [take() for take in takers[plan]]
                if plan in with_patronymics:
                    parts = [x.part_from(n) or "" for x, n in zip(plan.slots, parts, strict=True)]
                if len(set(parts)) < len(parts):  # Nobody is called Martin Martin.
                    self._failures[plan] = self._failures.get(plan, 0) + 1
                    break
                people.append(Person(plan, tuple(parts)))
        return people

    def _next_person(self, plan: PersonPlan, queues: Mapping[Slot, PartQueue]) -> Person | None:
        """None if the plan is exhausted, or if a queue must first be filled again."""
        failures = self._failures.pop(plan, 0)
        while failures <= TRIES_IN_ALL + len(self._whole_names):
            if failures > TRIES_BY_CHANCE or plan in self._combinations:
                lists = [queues[slot].all_winners for slot in plan.slots]
                if all(lists):
                    return self._next_combination(plan, lists)
            if short_queue := _short_queue(plan, queues):
                if short_queue.has_run_out:
                    break
                self._failures[plan] = failures
                return None
            is_choosy = self._minds_clashes and not plan.template.is_one_name
            parts = self._take_parts(plan, queues, is_choosy and failures < TRIES_FOR_A_GOOD_SOUND)
            if parts and self._accept(plan, parts):
                return Person(plan, tuple(parts))
            failures += 1
        self.exhausted_plans.append(plan)
        return None

    def _next_combination(self, plan: PersonPlan, lists: Sequence[Sequence[str]]) -> Person | None:
        """Goes through every combination of the slots' names, so that no shortfall is false."""
        combinations = self._combinations.setdefault(plan, _all_combinations(lists))
        for names in islice(combinations, TRIES_IN_ALL + len(self._whole_names)):
            parts = [slot.part_from(n) or "" for slot, n in zip(plan.slots, names, strict=True)]
            if self._accept(plan, parts):
                return Person(plan, tuple(parts))
        self.exhausted_plans.append(plan)
        return None

    def _take_parts(
        self, plan: PersonPlan, queues: Mapping[Slot, PartQueue], is_choosy: bool
    ) -> list[str]:
        """One from each slot's queue. A choosy try gives none if they clash.

        The parts of a failed try are dropped, or they would block their queues.
        """
        if not is_choosy:
            return [slot.part_from(queues[slot].names.popleft()) or "" for slot in plan.slots]
        parts = [""] * len(plan.slots)
        for place in sorted(range(len(parts)), key=lambda place: place != plan.lead):
            slot, queue = plan.slots[place], queues[plan.slots[place]].names
            # The lead comes in its turn. Another part may be any of the next few.
            for name in list(islice(queue, 1 if slot.is_lead else 10)):
                parts[place] = slot.part_from(name) or ""
                if not clashes(plan, parts, place):
                    queue.remove(name)
                    break
            else:
                queue.popleft()
                return []
        if parts[plan.lead] in self._recent_leads and not self._options.allow_repeats:
            return []
        self._recent_leads.append(parts[plan.lead])
        return parts

    def _accept(self, plan: PersonPlan, parts: Sequence[str]) -> bool:
        """Whether this whole name may be given. If so, it is remembered."""
        if len(set(parts)) < len(parts):
            return False
        if self._minds_clashes and not plan.template.is_one_name and is_rude(plan, parts):
            return False
        if self._options.allow_repeats and self._unwanted.is_empty:  # There is nothing to look up.
            return True
        whole = unaccented(normalise(plan.template.pattern.format(*parts)))
        shown = whole
        if self._options.script in (NATIVE, ASCII):  # Lee and Yi are one name in Hangul.
            texts = [slot.write(part) for slot, part in zip(plan.slots, parts, strict=True)]
            shown = plan.pattern.format(*texts).lower()
        if shown in self._whole_names:
            return False
        if reason := self._unwanted.reason(whole) or self._unwanted.reason(shown):
            self.reasons[reason] += 1
            return False
        if not self._options.allow_repeats:
            self._whole_names.add(shown)
        return True


def _short_queue(plan: PersonPlan, queues: Mapping[Slot, PartQueue]) -> PartQueue | None:
    for slot, needed in plan.parts_needed.items():
        if len(queues[slot].names) < needed:
            return queues[slot]
    return None


def _all_combinations(lists: Sequence[Sequence[str]]) -> Iterator[Sequence[str]]:
    """Each once. A long stride with no factor in common with their number visits all, mixed."""
    total = math.prod(map(len, lists))
    stride = next(n for n in count(total * 5 // 8 + 1) if math.gcd(n, total) == 1)
    for turn in range(total):
        number, combination = turn * stride % total, []
        for names in lists:
            number, place = divmod(number, len(names))
            combination.append(names[place])
        yield combination


def clashes(plan: PersonPlan, parts: Sequence[str], place: int) -> bool:
    """Whether one part sounds wrong with the others, or with the template's own words.

    Parts that have not been chosen yet are empty.
    """
    slot, name, fixed = plan.slots[place], parts[place], plan.template.fixed_words
    if any(first == second.partition(" ")[0] != "" for first, second in pairwise(parts)):
        return True  # as in Trần Đức Đức Sơn
    if slot.is_patronymic_or_listed:  # Ivan Ivanovich is no accident.
        return False
    for word, lists in slot.culture.fixed_lists.items():
        if word != MIDDLE and any(capitalise(name) in own for own in lists.values()):
            return True  # as in Lucius Julius Gaius, who has two first names
    free = {at: part for at, part in enumerate(parts) if not plan.slots[at].is_patronymic_or_listed}
    may_rhyme = bool(slot.culture.feminine_surnames)  # Where parts agree in gender, they must.
    if any(echo(name, part, may_rhyme) for at, part in free.items() if part and at != place):
        return True
    if any(echo(name, word) for words in fixed for word in words):
        return True
    before = (fixed[place] or [part for at, part in free.items() if at < place])[-1:]
    after = (fixed[place + 1] or [part for at, part in free.items() if at > place])[:1]
    seams = [*((word, name) for word in before), *((name, word) for word in after)]
    # One letter in common at the seam is let be if the user may have asked for that letter.
    fewest = 2 if slot.options.asked_letters else 1
    return any(run_together(first, second, fewest) for first, second in seams)


def is_rude(plan: PersonPlan, parts: Sequence[str]) -> bool:
    """Whether two neighbours spell something rude that neither does alone.

    Real parts must spell it as a whole, or Hiroshi Tanaka would be rude.
    """
    fixed, lead = plan.template.fixed_words, plan.slots[plan.lead]
    words = [*fixed[0], *(word for at, part in enumerate(parts) for word in (part, *fixed[at + 1]))]
    are_real = all(slot.is_real for slot in plan.slots)
    if are_real and lead.options.rude:
        return False
    offends = reads_as_rude if are_real else is_obscene
    return any(
        offends(first + second, lead.language)
        and not (offends(first, lead.language) or offends(second, lead.language))
        for first, second in pairwise(words)
    )


def echo(one: str, other: str, may_rhyme: bool = False) -> bool:
    """Whether two parts rhyme or repeat each other, as in Mary Perry and Oka Okafor."""
    from rapidfuzz.distance import Levenshtein  # slow to import, and not needed for single names

    one, other = _heard(one), _heard(other)
    if min(len(one), len(other)) < 3:  # Anything so short rhymes with much.
        return one.startswith(other) or other.startswith(one)
    return (
        (_last_two_sounds(one) == _last_two_sounds(other) and not may_rhyme)
        or one[:3] == other[:3]
        or one in other
        or other in one
        or Levenshtein.normalized_similarity(one, other) >= 0.6
    )


def run_together(first: str, second: str, fewest_letters: int) -> bool:
    """Whether one ends as the next begins, as in Alan Nash."""
    pairs = [(_heard(first), _heard(second)), (unaccented(first), unaccented(second))]
    sizes = range(fewest_letters, min(len(first), len(second)) + 1)
    return any(a.endswith(b[:size]) for a, b in pairs for size in sizes)


@lru_cache(50_000)
def _heard(name: str) -> str:
    return sound_of(to_ascii(name)) or name


def _last_two_sounds(heard: str) -> str:
    return heard[-3:-2] + "i" if heard.endswith(("ie", "ee", "ei")) else heard[-2:]
