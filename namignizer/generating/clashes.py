"""Parts that sound wrong together: Mary Perry, Oka Okafor, Alan Nash."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from namignizer.alphabet import capitalise, to_ascii, unaccented
from namignizer.cultures.rudeness import is_obscene, reads_as_rude, sound_of
from namignizer.generating.slots import Part, Sort
from namignizer.generating.templates import MIDDLE

_SHORTEST_RHYME = 3  # letters
_RHYMING_WITH_I = ("ie", "ee", "ei")


def clashes(sort: Sort, parts: Sequence[Part], are_letters_asked: bool) -> bool:
    """Whether the last of these clashes with an earlier one, or with the template's own words."""
    at, name, fixed = len(parts) - 1, parts[-1].name, sort.template.fixed_words
    if sort.slots[at].is_by_custom:  # Ivan Ivanovich is no accident
        return False
    if at and parts[-2].name == name.partition(" ")[0]:  # Trần Đức Đức Sơn
        return True
    stocks = sort.slots[at].culture.stocks
    lists = [own for word in stocks.keys() - {MIDDLE} for own in stocks[word].values()]
    if any(capitalise(name) in own for own in lists):
        return True  # Lucius Julius Gaius
    earlier = [part.name for part in parts[:-1] if not part.slot.is_by_custom]
    may_rhyme = bool(sort.slots[at].culture.feminine_surnames)  # as Gaius Julius must
    if any(echo(name, other, may_rhyme) for other in earlier):
        return True
    if any(echo(name, word) for own in fixed for word in own):
        return True
    # One letter in common at the seam is let be if the user may have asked for that letter.
    fewest = 2 if at == sort.lead and are_letters_asked else 1
    before, after = (fixed[at] or earlier)[-1:], fixed[at + 1][:1]
    seams = [*((word, name) for word in before), *((name, word) for word in after)]
    return any(run_together(first, second, fewest) for first, second in seams)


def is_rude(sort: Sort, parts: Sequence[Part]) -> bool:
    """Whether two neighbours spell something that neither does alone.

    Real parts must spell it as a whole, or Yoshi Tanaka would be rude.
    """
    fixed, origin = sort.template.fixed_words, parts[0].slot.values.get("origin", "")
    words = [*fixed[0], *(w for at, part in enumerate(parts) for w in (part.name, *fixed[at + 1]))]
    offends = reads_as_rude if all(part.slot.is_real for part in parts) else is_obscene
    return any(
        offends(first + second, origin) and not (offends(first, origin) or offends(second, origin))
        for first, second in pairwise(words)
    )


def echo(one: str, other: str, may_rhyme: bool = False) -> bool:
    """Whether two parts rhyme or repeat each other."""
    one, other = _heard(one), _heard(other)
    if min(len(one), len(other)) < _SHORTEST_RHYME:
        return one.startswith(other) or other.startswith(one)
    return (
        (_rhyme(one) == _rhyme(other) and not may_rhyme)
        or one[:3] == other[:3]
        or one in other
        or other in one
        or Levenshtein.normalized_similarity(one, other) >= 0.6
    )


def run_together(first: str, second: str, fewest_letters: int) -> bool:
    """Whether one ends as the next begins."""
    pairs = [(_heard(first), _heard(second)), (unaccented(first), unaccented(second))]
    sizes = range(fewest_letters, min(len(first), len(second)) + 1)
    return any(a.endswith(b[:size]) for a, b in pairs for size in sizes)


@lru_cache(50_000)
def _heard(name: str) -> str:
    return sound_of(to_ascii(name)) or name


def _rhyme(heard: str) -> str:
    """The last two sounds."""
    return heard[-3:-2] + "i" if heard.endswith(_RHYMING_WITH_I) else heard[-2:]
