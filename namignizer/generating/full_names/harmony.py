"""Names that stand together: the parts of one full name, and the members of one cast."""

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from namignizer.generating.obscenity import is_obscene, sound_of
from namignizer.model.alphabet import to_ascii, unaccented

_ENDING = 3  # letters
_FEWEST_EDITS = 3
_RHYMING_WITH_I = ("ie", "ee", "ei")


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
