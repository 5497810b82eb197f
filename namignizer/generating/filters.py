"""Which drawn names are fit to show, and a count of the reasons against the others."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence, Set
from functools import cached_property
from itertools import compress

import numpy as np

from namignizer.alphabet import SEPARATORS, plain, unaccented
from namignizer.cultures.rudeness import is_obscene, reads_as_rude
from namignizer.errors import joined, keyword, phrase
from namignizer.lexicon.english import english_words
from namignizer.lexicon.lexicon import ancestors_lexicon
from namignizer.model import bundled
from namignizer.model.known_names import KnownNames
from namignizer.model.model_file import SavedModel
from namignizer.model.ngrams import NGrams

_MEMORISED, _TOO_NEAR = "well-known names or words", "too near a known name"
_WAYS_OUT = {
    "known": ("try", "allow_known"),
    _MEMORISED: ("try", "allow_known"),
    _TOO_NEAR: ("lower", "min_distance"),
    "excluded": ("shorten", "exclude"),
    "blocked": ("shorten", "block"),
    "rude": ("try", "rude"),
}
_PARTS, _COMPARED_AT_ONCE = 32, 8  # of the known names; and fewer names take no less time
_TRIPLED = re.compile(r"(.)\1\1")
_STRAY_SEPARATOR = re.compile(rf"[{re.escape(SEPARATORS)}]$|[ \-]{{2}}|''|[ .\-]\.")


class Dropped(Counter[str]):
    """The names that were of no use, by the reason."""

    def explained(self) -> str:
        """To follow a sentence: the commonest reasons, and any that the user gave."""
        parts = []
        for place, (reason, number) in enumerate((+self).most_common()):
            if place < 3 or reason in ("excluded", "blocked", "rude"):
                verb, option = _WAYS_OUT.get(reason, ("", ""))
                way_out = phrase(" ({} {})", verb, keyword(option)) if option else ""
                parts.append(phrase("{:,} {}{}", number, reason, way_out))
        return phrase(". Dropped: {}", joined(", ", parts)) if parts else ""


class Unwanted:
    """What the user rules out, as a part or as a whole name, and with any accents."""

    def __init__(self, exclude: Iterable[str] = (), block: Iterable[str] = ()) -> None:
        """The words are normalised."""
        self._excluded = dict.fromkeys(map(_folded, exclude), "excluded")
        blocked = sorted(set(map(_folded, block)) - {""})
        self._blocked = re.compile("|".join(map(re.escape, blocked))) if blocked else None

    def __bool__(self) -> bool:
        return bool(self._excluded or self._blocked)

    def pass_over(self, liked: Iterable[str]) -> None:
        self._excluded |= dict.fromkeys(map(_folded, liked), "that the others are to be like")

    def fault(self, name: str) -> str | None:
        folded = _folded(name)
        if folded in self._excluded:
            return self._excluded[folded]
        return "blocked" if self._blocked and self._blocked.search(folded) else None


def _folded(name: str) -> str:
    """László is laszlo, and Þór thor. The words stay apart."""
    return " ".join(map(plain, name.replace("-", " ").split()))


class NameFilter:
    def __init__(
        self,
        known: KnownNames,
        *,
        allow_known: bool,
        min_distance: int,
        unwanted: Unwanted,
        origin: str = "",
        allow_rude: bool = False,
        infamous: Set[str] = frozenset(),
        spelled_out: str = "",
        memorised: "Memorised | None" = None,
        other_fault: Callable[[str], str | None] = lambda name: None,
    ) -> None:
        self.known = known
        self._allow_known = allow_known
        self._min_distance = min_distance
        self.checks_distance = min_distance > 1  # at 1, to be new is enough
        self._unwanted = unwanted
        self._origin = origin
        self._allow_rude = allow_rude
        self._infamous = set(map(plain, infamous))
        self._spelled_out = spelled_out
        self._memorised = memorised
        self._other_fault = other_fault
        self.dropped = Dropped()

    def passing(self, names: Sequence[str]) -> list[str]:
        faults = {name: fault for name in names if (fault := self._fault(name))}
        if self._memorised:
            found = self._memorised.among([name for name in names if name not in faults])
            faults |= dict.fromkeys(found, _MEMORISED)
        self.dropped.update(faults.values())
        return [name for name in names if name not in faults]

    def far_from_known(self, names: Sequence[str]) -> tuple[set[str], int]:
        """And the comparisons that it took. Most names are near to one of the first few parts."""
        from rapidfuzz import distance, process  # slow to import, and rarely needed

        far, comparisons = list(names), 0
        for known in self._known_in_parts:
            distances = process.cdist(
                list(map(unaccented, far)),
                known,
                scorer=distance.Levenshtein.distance,
                score_cutoff=self._min_distance - 1,
                dtype=np.uint8,
            )
            comparisons += max(len(far), _COMPARED_AT_ONCE) * len(known)
            if not (far := list(compress(far, distances.min(axis=1) >= self._min_distance))):
                break
        self.dropped[_TOO_NEAR] += len(names) - len(far)
        return set(far), comparisons

    def _fault(self, name: str) -> str | None:
        if self._unwanted and (fault := self._unwanted.fault(name)):
            return fault
        if (fault := self._offence(name)) and plain(name) not in self._spelled_out:
            return fault
        if fault := self._other_fault(name):
            return fault
        if not self._allow_known and self.known.has_but_for_accents(name):
            return "known"
        fault = self._fault_of_an_invention(name)
        return fault if fault and name not in self.known else None

    def _offence(self, name: str) -> str | None:
        if plain(name) in self._infamous:
            return "known chiefly for one infamous bearer"
        return "rude" if not self._allow_rude and reads_as_rude(name, self._origin) else None

    def _fault_of_an_invention(self, name: str) -> str | None:
        if is_obscene(name, self._origin):
            return "obscene"
        if _TRIPLED.search(name) and not self._data_has_tripled_letters:
            return "with a tripled letter"
        if not name.isalpha() and (not name[0].isalpha() or _STRAY_SEPARATOR.search(name)):
            return "with a stray separator"
        return None

    @cached_property
    def _data_has_tripled_letters(self) -> bool:
        names = self.known.at(np.arange(0, len(self.known), 1 + len(self.known) // 2_000))
        return sum(bool(_TRIPLED.search(name)) for name in names) >= len(names) / 100

    @cached_property
    def _known_in_parts(self) -> list[list[str]]:
        names = list(map(unaccented, self.known))
        return [names[start::_PARTS] for start in range(min(_PARTS, len(names)))]


class Memorised:
    """What a small list's model remembers from elsewhere: well-known names, and English words.

    Train and Manor are no new dwarves. But Ori is a dwarf's name whoever else has it, so a name is
    let through if the list's trigrams find it as likely as they do the list's own names.
    """

    def __init__(self, model: SavedModel) -> None:
        self._model = model
        # The nearest is enough, for each bundled model knows the names of those before it.
        self._parent = next((title for title in model.ancestors if title in bundled.IDS), None)

    def among(self, names: Sequence[str]) -> set[str]:
        bare = list(map(unaccented, names))
        is_familiar = np.array([name in english_words() for name in bare], bool)
        if self._parent:
            is_familiar |= ancestors_lexicon(self._parent).are_well_known(bare)
        suspects = list(compress(names, is_familiar))
        if not suspects:
            return set()
        misfits = self._trigrams.per_letter(suspects) < self._typical_fit
        return {name for name, is_misfit in zip(suspects, misfits, strict=True) if is_misfit}

    @cached_property
    def _trigrams(self) -> NGrams:
        return NGrams(self._model.alphabet, self._model.known_names.sample(), order=3)

    @cached_property
    def _typical_fit(self) -> float:
        return float(np.median(self._trigrams.per_letter(self._model.known_names.sample())))
