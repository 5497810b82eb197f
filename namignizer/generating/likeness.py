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

from namignizer.alphabet import plain, unaccented
from namignizer.cultures import FANTASY
from namignizer.errors import OptionError, quote
from namignizer.generating.filters import sound_of
from namignizer.generating.slots import Part, Slot, Source
from namignizer.lexicon.entries import Entries
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import Label, Values
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network, forward
from namignizer.model.typed_names import read_typed

_AT_HOME = 1 / 8_000  # a name with this share of the default style's bearers belongs to it
_SURE_OF_A_STYLE = 0.5

# All in logs of weights. Each is for a whole unit of its measure.
_PER_TRAIT_OVERLAP, _PER_ORIGIN_OVERLAP, _PER_TENFOLD_POPULARITY = 20, 6, 3
_PER_SYLLABLE, _PER_LETTER, _PER_SHARED_SOUND = 1.2, 0.35, 0.5
_NEAREST_KIN = 1_500  # names
_SORTED_TOGETHER = 150  # real names, by their sound
_RAREST_MODEL = 2_000  # in rank: the kin of a rarer name would be mostly odd spellings
_RESPELLING = 0.6  # the share of letters that two spellings of one name have in common
_COMPARED_WITH = 50  # earlier picks that a new one must not be a respelling of
_VOWELS = re.compile("[aeiou]+")


class Liked:
    """A name that was given to `like`, and the labels that it reads as."""

    def __init__(
        self, typed: str, model: SavedModel, lexicon: Lexicon, network: Network, asked: Values
    ) -> None:
        read = read_typed(typed, model.alphabet)
        if not read.parts:
            raise OptionError.of("`like` {} cannot be used: {}", quote(typed), read.reason)
        self.name = "".join(read.parts)
        self._model = model
        self._lexicon = lexicon
        self._network = network
        self._vector = forward(network, model.alphabet.encode([self.name])).last_outputs

        asked_style = lexicon.labels.styles_in(asked)
        self.spellings = {self.name, *lexicon.spellings_of(self.name)}
        pooled = lexicon.look_up([self.name], in_any_spelling=True)
        # Typed with its accents, a name says more of its origin: André is no Andre.
        is_exact = self.name != plain(self.name) and self.name in lexicon.names
        own = _narrowed(
            lexicon.look_up([self.name]) if is_exact else pooled, asked_style
        ).of_main_kind()
        self.values = self._recorded_style(own) or self._guessed_style()
        self.entries = _narrowed(pooled, self.values | asked_style).of_main_kind()
        for trait in _traits(lexicon):
            if value := trait.guess(self.shares(trait)):
                self.values[trait.name] = value

    def shares(self, trait: Label) -> np.ndarray:
        """Of each value: by the lexicon, or else as the network guesses."""
        totals = self.entries.weights_by(trait.name)[0]
        return totals / totals.sum() if totals.any() else self._chances(trait.name).astype(float)

    def _recorded_style(self, own: Entries) -> Values | None:
        """The default origin may hold the names of all others, as American does.

        So a name that others have too stays there only if it is common there, or if it is at home
        in many. Theo is American, and Priya is Indian.
        """
        styles = own.styles()
        if own.labels.has("origin"):
            fantasy = self._lexicon.realms.get(FANTASY, ())
            styles = [style for style in styles if style.get("origin") not in fantasy] or styles
            default = self._model.default_labels.get("origin")
            others = [style for style in styles if style.get("origin") not in (default, None)]
            for home in [style for style in styles if default and style.get("origin") == default]:
                everyone = self._lexicon.entries.where(**home).total_weight()
                share = own.where(**home).total_weight() / everyone
                if not others or share * len(others) >= _AT_HOME:
                    return home
            styles = others

        def claim(style: Values) -> tuple[float, float]:
            return own.where(**style).total_weight(), self._chance_of(style)

        return max(styles, key=claim, default=None)

    def _guessed_style(self) -> Values:
        styles = [label for label in self._model.labels if label.is_style]
        return {
            label.name: label.values[chances.argmax()]
            for label in styles
            if (chances := self._chances(label.name)).max() >= _SURE_OF_A_STYLE
        }

    def _chance_of(self, style: Values) -> float:
        if not self._model.has_learned(style):
            return 0
        labels = self._model.labels
        chances = [self._chances(name)[labels[name].values.index(style[name])] for name in style]
        return float(np.prod(chances))

    def _chances(self, label: str) -> np.ndarray:
        """A name that it does not know may well be a real one."""
        chances = self._network.label_probabilities(label, self._vector)
        return self._lexicon.ruling_out_fantasy(self._model.labels[label], chances)[0]


def _narrowed(entries: Entries, values: Values) -> Entries:
    """The rows with these values, unless there are none."""
    return entries.where(**values) if entries.has(**values) else entries


def _traits(lexicon: Lexicon) -> list[Label]:
    return [label for label in lexicon.labels if label.values and not label.is_style]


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
        for trait in _traits(lexicon):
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
        lexicon, kind = self._lexicon, self._slot.values.get("kind")
        of_kind = {"kind": kind} if kind else {}
        everyone = lexicon.entries.where(**of_kind).totals_by("origin")
        sizes = np.array([everyone.get(each, 1) for each in lexicon.labels["origin"].values])
        entries = lexicon.look_up([self.name, *lexicon.names.at(places)], in_any_spelling=True)
        at_home = np.log1p(entries.where(**of_kind).weights_by("origin") / sizes / _AT_HOME)
        return _overlap(at_home[1:], at_home[0])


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
