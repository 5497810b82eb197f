"""Filling a template, name after name, with parts that suit each other and the rest of the cast."""

from collections import Counter, deque
from collections.abc import Callable, Sequence, Set
from contextlib import suppress
from itertools import islice

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from namignizer.alphabet import normalise, to_ascii, unaccented
from namignizer.errors import OptionError, phrase
from namignizer.generating.constraints import fixed_ending
from namignizer.generating.filters import is_obscene, sound_of
from namignizer.generating.slots import Part, Source, Template
from namignizer.options import GenerateOptions

_REFILLS = 4  # for one part, before giving up
_FIRST_BATCH, _FIRST_BATCH_FOR_A_CAST = 10, 45
_RAREST_INITIAL = 0.001  # of a style's names

Test = Callable[[str], bool]

_ENDING = 3  # letters
_FEWEST_EDITS = 3
_RHYMING_WITH_I = ("ie", "ee", "ei")


class Cast:
    """The names that one slot has been given, and whether another could be told apart from them."""

    def __init__(self, fixed_ending: str = "") -> None:
        # Where all must end alike, they can still differ just before that.
        self._ignored = len(fixed_ending) if len(fixed_ending) >= _ENDING else 0
        self._names: list[str] = []
        self._endings: set[str] = set()
        self.initials: set[str] = set()  # since they last ran out
        self.has_run_out_of_initials = False

    def admits(self, name: str) -> bool:
        if self._ending(name) in self._endings:
            return False
        near = process.extractOne(
            unaccented(name),
            self._names,
            scorer=Levenshtein.distance,
            score_cutoff=_FEWEST_EDITS - 1,
        )
        return near is None

    def has_new_initial(self, name: str) -> bool:
        return unaccented(name[0]) not in self.initials

    def add(self, name: str) -> None:
        self._names.append(unaccented(name))
        self._endings.add(self._ending(name))
        self.initials.add(unaccented(name[0]))

    def start_initials_again(self) -> None:
        self.initials.clear()
        self.has_run_out_of_initials = True

    def _ending(self, name: str) -> str:
        return unaccented(name)[-_ENDING - self._ignored :]


class Reserve:
    """One source's names that are waiting for a place."""

    def __init__(self, source: Source, batch: int) -> None:
        self.source = source
        self.is_dry = False
        self._names = source.names()
        self._batch = batch
        self._taken = 0  # from the source
        self._waiting: deque[Part] = deque()

    def take(self, suits: Test, refills: int = 0) -> Part | None:
        """The first that suits. Those that do not go to the back."""
        for refill in range(refills + 1):
            if refill or not self._waiting:
                self._refill()
            for _ in range(len(self._waiting)):
                if suits(self._waiting[0].name):
                    return self._waiting.popleft()
                self._waiting.rotate(-1)
        return None

    def look_for(self, pattern: str) -> None:
        with suppress(OptionError):  # the user's own constraints rule it out
            self._waiting += islice(self.source.names(pattern), _FIRST_BATCH_FOR_A_CAST)

    def _refill(self) -> None:
        if not self.is_dry:
            size = max(self._batch, self._taken // 2)
            found = list(islice(self._names, size))
            self._taken += size
            self.is_dry = len(found) < size
            self._waiting.extendleft(reversed(found))


class Assembler:
    def __init__(self, options: GenerateOptions, template: Template, excluded: Set[str]) -> None:
        self._options = options
        self._template = template
        self._excluded = set(map(unaccented, excluded))
        self._fixed_words = template.words()
        self._used: list[set[str]] = [set() for _ in template.slots]
        self._casts = [Cast(fixed_ending(options))]
        self._casts += [Cast() for _ in template.slots[1:]]
        self._why_short = ""

    def assemble(self, sources: Sequence[Sequence[Source]]) -> list[list[Part]]:
        """`sources` has one for each slot, for each sort of person. The sorts take turns."""
        n = self._options.n
        names: list[list[Part]] = []
        batch = _FIRST_BATCH_FOR_A_CAST if self._options.distinct else _FIRST_BATCH
        turns = deque([Reserve(source, batch) for source in row] for row in sources)
        while turns and len(names) < n:
            reserves = turns.popleft()
            if parts := self._one_name(reserves):
                names.append(parts)
                turns.append(reserves)
        return names

    def why_short(self) -> str:
        return self._why_short

    def _one_name(self, reserves: Sequence[Reserve]) -> list[Part] | None:
        parts: list[Part] = []
        for reserve in reserves:
            part = self._next_part(reserve, [part.name for part in parts])
            if part is None:
                self._why_short = self._why_none(reserve)
                return None
            parts.append(part)
        for part, used, cast in zip(parts, self._used, self._casts, strict=True):
            if not self._options.allow_repeats:
                used.add(unaccented(part.name))
            if self._options.distinct:
                cast.add(part.name)
        return parts

    def _next_part(self, reserve: Reserve, earlier: list[str]) -> Part | None:
        cast = self._casts[len(earlier)]

        def suits(name: str) -> bool:
            return self._suits(name, earlier)

        def stands_out(name: str) -> bool:
            return cast.admits(name) and suits(name)

        def stands_out_at_once(name: str) -> bool:
            return cast.has_new_initial(name) and stands_out(name)

        if not self._options.distinct:
            return reserve.take(suits, _REFILLS)
        part = reserve.take(stands_out_at_once)
        if part is None and not earlier and not cast.has_run_out_of_initials:
            self._look_for_new_initials(reserve, cast)
            part = reserve.take(stands_out_at_once)
        if part is None:
            cast.start_initials_again()
            part = reserve.take(stands_out, 0 if earlier else _REFILLS)
        # A later part may have to end as all its kind do, as with -dóttir.
        return part or (reserve.take(suits, _REFILLS) if earlier else None)

    def _suits(self, name: str, earlier: list[str]) -> bool:
        slot, fixed = len(earlier), self._fixed_words
        if unaccented(name) in self._used[slot]:
            return False
        if any(echo(name, other) for other in [*earlier, *(word for own in fixed for word in own)]):
            return False
        # One letter in common at the seam is let be if the user may have asked for that letter.
        fewest = 2 if not earlier and self._options.asked_letters else 1
        before, after = (fixed[slot] or earlier)[-1:], fixed[slot + 1][:1]
        seams = [*((word, name) for word in before), *((name, word) for word in after)]
        if any(run_together(first, second, fewest) for first, second in seams):
            return False
        if self._excluded and slot == len(self._template.slots) - 1:
            whole = normalise(self._template.fill([*earlier, name]))
            return unaccented(whole) not in self._excluded
        return True

    def _look_for_new_initials(self, reserve: Reserve, cast: Cast) -> None:
        initials = Counter(name[0] for name in reserve.source.examples())
        common = [each for each, n in initials.items() if n >= _RAREST_INITIAL * initials.total()]
        unused = "".join(each for each in common if each.isalpha() and cast.has_new_initial(each))
        if unused:
            reserve.look_for(f"[{unused}]*")

    def _why_none(self, reserve: Reserve) -> str:
        if self._options.distinct:
            if reserve.is_dry:
                return phrase("{}, or leave out `distinct`", reserve.source.why_short())
            return phrase("the others are too alike. To get more, leave out `distinct`")
        if reserve.is_dry:
            return reserve.source.why_short()
        return phrase("the others rhyme with the rest of `template`, or repeat it, or run into it")


def echo(one: str, other: str) -> bool:
    """Whether two parts rhyme or repeat each other, as in Mary Perry and Oka Okafor."""
    one, other = _heard(one), _heard(other)
    if min(len(one), len(other)) < _ENDING:
        return one == other or one.startswith(other) or other.startswith(one)
    return (
        _rhyme(one) == _rhyme(other)
        or one[:3] == other[:3]
        or one in other
        or other in one
        or Levenshtein.normalized_similarity(one, other) >= 0.6
    )


def run_together(first: str, second: str, fewest_letters: int) -> bool:
    """Whether one ends as the next begins, as in Alan Nash, or they spell something rude."""
    if is_obscene(first + second) and not is_obscene(first) and not is_obscene(second):
        return True
    pairs = [(_heard(first), _heard(second)), (unaccented(first), unaccented(second))]
    sizes = range(fewest_letters, min(len(first), len(second)) + 1)
    return any(a.endswith(b[:size]) for a, b in pairs for size in sizes)


def _heard(name: str) -> str:
    return sound_of(to_ascii(name)) or name


def _rhyme(heard: str) -> str:
    """The last two sounds."""
    return heard[-3:-2] + "i" if heard.endswith(_RHYMING_WITH_I) else heard[-2:]
