"""A cast: people whose names a reader can tell apart. No part comes twice."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from namignizer.alphabet import normalise, unaccented
from namignizer.errors import OptionError, phrase
from namignizer.generating.clashes import clashes, is_rude
from namignizer.generating.constraints import fixed_ending
from namignizer.generating.filters import Unwanted
from namignizer.generating.people import Person
from namignizer.generating.slots import Part, Sort, Source
from namignizer.options import GenerateOptions

_FIRST_BATCH, _WITH_NEW_INITIALS = 10, 6  # names
_REFILLS = 10  # for one part, before giving up
_RAREST_INITIAL = 0.001  # of a style's names
_ENDING = 3  # letters
_FEWEST_EDITS = 3

Test = Callable[[Part], bool]


class Taken:
    """The names that one slot has been given, and whether another could be told apart from them."""

    def __init__(self, fixed_ending: str = "") -> None:
        # Where all must end alike, they can still differ just before that.
        self._ignored = len(fixed_ending) if len(fixed_ending) >= _ENDING else 0
        self.names: list[str] = []
        self._endings: set[str] = set()
        self._initials: set[str] = set()  # since they last ran out
        self.has_run_out_of_initials = False

    def admits(self, name: str) -> bool:
        if self._ending(name) in self._endings:
            return False
        near = process.extractOne(
            unaccented(name),
            self.names,
            scorer=Levenshtein.distance,
            score_cutoff=_FEWEST_EDITS - 1,
        )
        return near is None

    def has_new_initial(self, name: str) -> bool:
        return unaccented(name[0]) not in self._initials

    def add(self, name: str) -> None:
        self.names.append(unaccented(name))
        self._endings.add(self._ending(name))
        self._initials.add(unaccented(name[0]))

    def start_initials_again(self) -> None:
        self._initials.clear()
        self.has_run_out_of_initials = True

    def _ending(self, name: str) -> str:
        return unaccented(name)[-_ENDING - self._ignored :]


class Reserve:
    """One source's names that are waiting for a place."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.is_dry = False
        self._names = source.names()
        self._taken = 0  # from the source
        self._waiting: deque[Part] = deque()

    def take(self, suits: Test, refills: int = 0) -> Part | None:
        """The first that suits. Those that do not go to the back."""
        for refill in range(refills + 1):
            if refill or not self._waiting:
                self._refill()
            for _ in range(len(self._waiting)):
                if suits(self._waiting[0]):
                    return self._waiting.popleft()
                self._waiting.rotate(-1)
        return None

    def look_for_new_initials(self, taken: Taken) -> None:
        initials = Counter(name[0] for name in self.source.examples())
        common = [each for each, n in initials.items() if n >= _RAREST_INITIAL * initials.total()]
        if unused := "".join(e for e in common if e.isalpha() and taken.has_new_initial(e)):
            with suppress(OptionError):  # the user's own constraints rule it out
                self._waiting += islice(self.source.names(f"[{unused}]*"), _WITH_NEW_INITIALS)

    def _refill(self) -> None:
        if not self.is_dry:
            size = max(_FIRST_BATCH, self._taken // 2)
            found = list(islice(self._names, size))
            self._taken += size
            self.is_dry = len(found) < size
            self._waiting.extendleft(reversed(found))


class Cast:
    """As `People`, for `distinct`."""

    def __init__(self, options: GenerateOptions, unwanted: Unwanted) -> None:
        self._options = options
        self._unwanted = unwanted
        self._leads = Taken(fixed_ending(options))
        self._others: dict[str, Taken] = {}  # by slot
        self._reserves: dict[Source, Reserve] = {}
        self._why_short = ""

    def of(self, sort: Sort, sources: Sequence[Source]) -> Iterator[Person]:
        for source in set(sources) - self._reserves.keys():
            self._reserves[source] = Reserve(source)
        taken = [self._others.setdefault(slot.word, Taken()) for slot in sort.slots]
        taken[sort.lead] = self._leads
        while True:
            parts: list[Part] = []
            for source, own in zip(sources, taken, strict=True):
                part = self._next_part(sort, parts, self._reserves[source], own)
                if part is None:
                    self._why_short = self._why_none(self._reserves[source])
                    return
                parts.append(part)
            for part, own in zip(parts, taken, strict=True):
                own.add(part.name)
            yield sort, tuple(parts)

    def why_short(self) -> str:
        return self._why_short

    def _next_part(
        self, sort: Sort, earlier: list[Part], reserve: Reserve, taken: Taken
    ) -> Part | None:
        slot, is_lead = sort.slots[len(earlier)], len(earlier) == sort.lead

        def suits(part: Part) -> bool:
            return self._suits(sort, [*earlier, part])

        def is_new(part: Part) -> bool:
            return unaccented(part.name) not in taken.names and suits(part)

        def stands_out(part: Part) -> bool:
            return taken.admits(part.name) and suits(part)

        def stands_out_at_once(part: Part) -> bool:
            return taken.has_new_initial(part.name) and stands_out(part)

        if slot.word in slot.culture.stocks:
            return reserve.take(suits, _REFILLS)
        part = reserve.take(stands_out_at_once)
        if part is None and is_lead and not taken.has_run_out_of_initials:
            reserve.look_for_new_initials(taken)
            part = reserve.take(stands_out_at_once)
        if part is None:
            taken.start_initials_again()
            part = reserve.take(stands_out, _REFILLS if is_lead else 0)
        # Another part may have to end as all its kind do, as with -dóttir.
        return part or (None if is_lead else reserve.take(is_new, _REFILLS))

    def _suits(self, sort: Sort, parts: list[Part]) -> bool:
        names = [part.name for part in parts]
        if names[-1] in names[:-1] or clashes(sort, parts, bool(self._options.asked_letters)):
            return False
        if len(parts) < len(sort.slots):
            return True
        whole = normalise(sort.template.pattern.format(*names))
        return not self._unwanted.fault(whole) and not is_rude(sort, parts)

    def _why_none(self, reserve: Reserve) -> str:
        if reserve.is_dry:
            return phrase("{}, or leave out `distinct`", reserve.source.why_short())
        return phrase("the others are too alike. To get more, leave out `distinct`")
