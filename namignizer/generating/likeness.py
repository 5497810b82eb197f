"""Names that a parent would recognise as being like a given one.

Its kin are the real names of its origin, gender, era and popularity, and that are at home in the
same other countries. The likest have its sound as well, and are no respelling of it. Inventions are
judged by comparison with its kin.
"""

import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, zip_longest

import numpy as np

from namignizer.alphabet import unaccented
from namignizer.cultures.rudeness import sound_of
from namignizer.errors import OptionError
from namignizer.generating.liked import Liked, at_home
from namignizer.generating.slots import Part, Slot, Source
from namignizer.lexicon.lexicon import Lexicon

# All in logs of weights. Each is for a whole unit of its measure.
_PER_TRAIT_OVERLAP, _PER_ORIGIN_OVERLAP, _PER_TENFOLD_POPULARITY = 20, 14, 3
_PER_SYLLABLE, _PER_LETTER, _PER_SHARED_SOUND = 1.2, 0.5, 0.7
_NEAREST_KIN = 1_500  # names
_SORTED_TOGETHER = 150  # real names, by their sound
_RAREST_MODEL = 2_000  # in rank: the kin of a rarer name would be mostly odd spellings
_RESPELLING = 0.6  # the share of letters that two spellings of one name have in common
_COMPARED_WITH = 50  # earlier picks that a new one must not be a respelling of
_VOWELS = re.compile("[aeiou]+")


class Likeness:
    """How like the liked name the names of one slot are, in logs of weights."""

    def __init__(
        self, liked: Liked, lexicon: Lexicon, slot: Slot, syllables: Callable[[str], int]
    ) -> None:
        self.name = liked.name
        self._liked = liked
        self._lexicon = lexicon
        self._slot = slot
        self._syllables = syllables

    def kinship(self, weights: np.ndarray) -> np.ndarray:
        """For each known name. It is -inf where `weights` is 0."""
        log_weights = np.where(weights > 0, 0.0, -np.inf)
        lexicon, members = self._lexicon, np.flatnonzero(weights)
        if not len(members):
            return log_weights
        style = lexicon.labels.styles_in(self._slot.values)
        theirs = lexicon.entries.where(**style).only(weights > 0)
        for trait in lexicon.labels.traits:
            totals = theirs.weights_by(trait.name)  # [members, values]
            # An era is told by a name's share of each decade's births, however few those were.
            scale = 1 if trait.is_of_a_person else 1 / np.maximum(totals.sum(axis=0), 1e-300)
            own = self._liked.shares(trait) * totals.any(axis=0)
            log_weights[members] += _PER_TRAIT_OVERLAP * _overlap(totals * scale, own * scale)

        popularity, own = theirs.weights(), self._liked.entries.where(**style).total_weight()
        wanted = max(own, np.sort(popularity)[::-1][min(_RAREST_MODEL, len(members) // 5)])
        log_weights[members] -= _PER_TENFOLD_POPULARITY * np.abs(np.log10(popularity / wanted))

        if lexicon.labels.has("origin"):
            nearest = members[np.argsort(-log_weights[members])[: 2 * _NEAREST_KIN]]
            log_weights[nearest] += _PER_ORIGIN_OVERLAP * self._shared_origins(nearest)
        return log_weights

    def nearest_kin(self) -> list[str]:
        """None, where the whole style is hardly more."""
        if not self._lexicon.has_records:
            return []
        log_weights = self.kinship(self._lexicon.typical_weights(**self._slot.required))
        if np.isfinite(log_weights).sum() < 2 * _NEAREST_KIN:
            return []
        return self._lexicon.names.at(np.argpartition(-log_weights, _NEAREST_KIN)[:_NEAREST_KIN])

    def of_sound(self, names: Sequence[str]) -> np.ndarray:
        syllables = np.array([self._syllables(name) for name in names])
        lengths = np.array([len(name) for name in names])
        own = _sounds(self.name)
        return (
            _PER_SHARED_SOUND * np.array([len(own & _sounds(name)) for name in names])
            - _PER_SYLLABLE * np.abs(syllables - self._syllables(self.name))
            - _PER_LETTER * np.abs(lengths - len(self.name))
        )

    def _shared_origins(self, places: np.ndarray) -> np.ndarray:
        """Theo and Hugo are both at home in France and in Sweden. Vihaan and Riot are not."""
        kind = {"kind": self._slot.values["kind"]} if "kind" in self._slot.values else {}
        homes = at_home(self._lexicon, [self.name, *self._lexicon.names.at(places)], kind)
        return _overlap(homes[1:], homes[0])


def _overlap(rows: np.ndarray, own: np.ndarray) -> np.ndarray:
    """For each row of amounts, 1 if it is in the same proportions as `own`, and at least 0."""
    shares = rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-300)
    return np.sqrt(shares) @ np.sqrt(own / max(own.sum(), 1e-300))


def _sounds(name: str) -> set[tuple[str, str]]:
    """What the ear picks out."""
    heard = sound_of(unaccented(name))
    vowels = _VOWELS.findall(heard) or [""]
    return {
        ("opening", "vowel" if _VOWELS.match(heard) else heard[0]),
        ("first vowel", vowels[0][:1]),
        ("last vowel", vowels[-1][-1:]),
        ("last letter", heard[-1]),
        ("ending", heard[-2:]),
    }


class Alike:
    """The likest of another source's names."""

    def __init__(self, source: Source, likeness: Likeness, are_real: bool) -> None:
        self._source = source
        self._likeness = likeness
        self._are_real = are_real
        self._recent: deque[str] = deque(maxlen=_COMPARED_WITH)

    def names(self, also: str = "") -> Iterator[Part]:
        parts = self._source.names(also)
        if self._are_real:
            parts = self._by_sound(parts)
        elif not also:
            parts = self._with_its_letters(parts)
        return self._respellings_last(parts)

    def stock(self) -> dict[Part, float]:
        return dict.fromkeys(self._source.stock(), 1)

    def examples(self) -> list[str]:
        return self._source.examples()

    def why_short(self) -> str:
        return self._source.why_short()

    def _by_sound(self, parts: Iterator[Part]) -> Iterator[Part]:
        """They come in order of kinship, which still counts."""
        while some := list(islice(parts, _SORTED_TOGETHER)):
            merits = self._likeness.of_sound([part.name for part in some])
            merits -= np.log(np.arange(len(some)) + 5)
            yield from (some[place] for place in np.argsort(-merits))

    def _with_its_letters(self, parts: Iterator[Part]) -> Iterator[Part]:
        """An invention has no era or fame to show its kinship by, so a few share an end with it."""
        name, streams = self._likeness.name, [parts]
        for pattern in (f"{name[:2]}*", f"*{name[-2:]}"):
            with suppress(OptionError):  # the user's own constraints rule it out
                streams.append(islice(self._source.names(pattern), _COMPARED_WITH))
        turns = zip_longest(*streams, parts)
        return filter(None, chain.from_iterable(turns))

    def _respellings_last(self, parts: Iterator[Part]) -> Iterator[Part]:
        """They come only if they keep piling up, or when all else is used up."""
        respellings: deque[Part] = deque()
        for part in parts:
            if not self._is_respelling(part.name):
                self._recent.append(sound_of(part.name))
                yield part
                continue
            respellings.append(part)
            if len(respellings) > _SORTED_TOGETHER:
                yield respellings.popleft()
        yield from respellings

    def _is_respelling(self, name: str) -> bool:
        """Of the liked name, of which it may also hold the greater part, or of an earlier pick."""
        from rapidfuzz.distance import LCSseq, Levenshtein  # slow to import, and rarely needed

        name, liked = sound_of(unaccented(name)), sound_of(unaccented(self._likeness.name))
        if LCSseq.similarity(name, liked) > max(_RESPELLING * len(liked), 2):
            return True
        return any(
            Levenshtein.normalized_similarity(name, other) > _RESPELLING for other in self._recent
        )
