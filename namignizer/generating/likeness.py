"""Names that a parent would recognise as being like a given one.

Its real kin are the names of its origin, gender, era and popularity. Among those, or among
inventions guided by their spellings, the best have its rhythm and are no respelling of it.
"""

from collections.abc import Callable
from contextlib import suppress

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
from namignizer.model.network import Network, forward, forward_in_any_order
from namignizer.model.typed_names import read_typed

_AT_HOME = 1 / 8_000  # a name with this share of the default style's bearers belongs to it
_SURE_OF_A_STYLE = 0.5

# All in logs of weights. Each is for a whole unit of its measure.
_PER_TRAIT_OVERLAP, _PER_TENFOLD_POPULARITY = 20, 4.5
_PER_SYLLABLE, _PER_LETTER, _PER_COSINE, _PER_NAT_A_LETTER = 2.5, 0.4, 3, 8
_RAREST_MODEL = 2_000  # in rank: the kin of a rarer name would be mostly odd spellings
_RESPELLING = 0.6  # the share of letters that two spellings of one name have in common
_COMPARED_WITH = 50  # earlier picks that a new one must not be a respelling of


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
        self.vector = forward(network, model.alphabet.encode([self.name])).last_outputs  # [1, H]

        asked_style = lexicon.labels.styles_in(asked)
        self.spellings = {self.name, *lexicon.spellings_of(self.name)}
        pooled = lexicon.look_up([self.name], in_any_spelling=True)
        # Typed with its accents, a name says more of its origin: André is no Andre.
        is_exact = self.name != plain(self.name) and self.name in lexicon.names
        own = _narrowed(
            lexicon.look_up([self.name]) if is_exact else pooled, asked_style
        ).of_main_kind()
        self.values = self._recorded_style(own) or self._guessed_style()
        self._entries = _narrowed(pooled, self.values | asked_style).of_main_kind()
        for trait in self._traits():
            if value := trait.guess(self._shares(trait)):
                self.values[trait.name] = value

    def kinship(self, slot: Slot, weights: np.ndarray) -> np.ndarray:
        """For each known name, the log of a weight. It is -inf where `weights` is 0."""
        log_weights = np.where(weights > 0, 0.0, -np.inf)
        lexicon, members = self._lexicon, np.flatnonzero(weights)
        if not len(members):
            return log_weights
        style = lexicon.labels.styles_in(slot.values)
        theirs = lexicon.entries.where(**style).only(weights > 0)
        for trait in self._traits():
            totals = theirs.weights_by(trait.name)  # [members, values]
            shares = totals / np.maximum(totals.sum(axis=1, keepdims=True), 1e-300)
            overlap = np.sqrt(shares) @ np.sqrt(self._shares(trait))  # 1 for the same shares
            log_weights[members] += _PER_TRAIT_OVERLAP * overlap

        popularity, own = theirs.weights(), self._entries.where(**style).total_weight()
        wanted = max(own, np.sort(popularity)[::-1][min(_RAREST_MODEL, len(members) // 5)])
        log_weights[members] -= _PER_TENFOLD_POPULARITY * np.abs(np.log10(popularity / wanted))
        return log_weights

    def _traits(self) -> list[Label]:
        return [label for label in self._lexicon.labels if label.values and not label.is_style]

    def _shares(self, trait: Label) -> np.ndarray:
        """Of each value: by the lexicon, or else as the network guesses."""
        totals = self._entries.weights_by(trait.name)[0]
        return totals / totals.sum() if totals.any() else self._chances(trait.name)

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
        chances = self._network.label_probabilities(label, self.vector)
        return self._lexicon.ruling_out_fantasy(self._model.labels[label], chances)[0]


def _narrowed(entries: Entries, values: Values) -> Entries:
    """The rows with these values, unless there are none."""
    return entries.where(**values) if entries.has(**values) else entries


class Alike:
    """The likest of another source's names."""

    def __init__(
        self,
        source: Source,
        liked: Liked,
        model: SavedModel,
        network: Network,
        syllables: Callable[[str], int],
        are_real: bool,
    ) -> None:
        self._source = source
        self._liked = liked
        self._alphabet = model.alphabet
        self._network = network
        self._syllables = syllables
        self._are_real = are_real
        self._waiting: list[Part] = []  # the best first
        self._given: list[str] = []

    def more(self, count: int, also: str = "") -> list[Part]:
        candidates = min(3 * count + 100, count + 2_000)
        if also:
            return self._picked(self._ranked(self._source.more(candidates // 4, also)), count)[0]
        self._waiting += self._ranked(self._source.more(max(candidates - len(self._waiting), 1)))
        if not self._are_real and not self._given:
            self._waiting = _every_third(self._with_its_opening(candidates // 4), self._waiting)
        picked, self._waiting = self._picked(self._waiting, count)
        return picked

    def examples(self) -> list[str]:
        return self._source.examples()

    def why_short(self) -> str:
        return self._source.why_short()

    def _with_its_opening(self, count: int) -> list[Part]:
        """An invention has no era or fame to show its kinship by, so some share a first sound."""
        with suppress(OptionError):  # the user's own constraints rule it out
            return self._ranked(self._source.more(count, f"{self._liked.name[:2]}*"))
        return []

    def _ranked(self, parts: list[Part]) -> list[Part]:
        names, liked = [part.name for part in parts], self._liked
        lengths = np.array([len(name) for name in names])
        syllables = np.array([self._syllables(name) for name in names])
        merits = -_PER_SYLLABLE * np.abs(syllables - self._syllables(liked.name)).astype(float)
        merits -= _PER_LETTER * np.abs(lengths - len(liked.name))
        if self._are_real:  # they come in order of kinship
            merits -= np.log(np.arange(len(names)) + 5)
        readable = (
            ["".join(read_typed(name, self._alphabet).parts) for name in names]
            if self._are_real
            else names
        )
        for places, result in forward_in_any_order(self._network, self._alphabet, readable):
            merits[places] += _PER_COSINE * (_unit(result.last_outputs) @ _unit(liked.vector)[0])
            if not self._are_real:
                merits[places] += _PER_NAT_A_LETTER * result.log_probs / (lengths[places] + 1)
        return [parts[place] for place in np.argsort(-merits, kind="stable")]

    def _picked(self, ranked: list[Part], count: int) -> tuple[list[Part], list[Part]]:
        """Those picked, and the rest. Respellings come only when all else is used up."""
        picked: list[Part] = []
        rest: list[Part] = []
        for part in ranked:
            if len(picked) < count and not self._is_respelling(part.name):
                picked.append(part)
                self._given.append(part.name)
            else:
                rest.append(part)
        missing = count - len(picked)
        return picked + rest[:missing], rest[missing:]

    def _is_respelling(self, name: str) -> bool:
        """Of the liked name, of which it may also hold the greater part, or of an earlier pick."""
        from rapidfuzz.distance import LCSseq, Levenshtein  # slow to import, and rarely needed

        name, liked = sound_of(unaccented(name)), sound_of(unaccented(self._liked.name))
        if LCSseq.similarity(name, liked) > max(_RESPELLING * len(liked), 2):
            return True
        earlier = self._given[-_COMPARED_WITH:]
        return any(
            Levenshtein.normalized_similarity(name, sound_of(other)) > _RESPELLING
            for other in earlier
        )


def _every_third(some: list[Part], others: list[Part]) -> list[Part]:
    places = [*(2 * rank + 1.5 for rank in range(len(some))), *range(len(others))]
    parts = [*some, *others]
    return [parts[index] for index in np.argsort(places)]


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
