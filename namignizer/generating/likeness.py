"""Names that a parent would recognise as being like a given one.

Its real kin are the names of its origin, gender, era and popularity. Among those, or among
inventions guided by their spellings, the best have its rhythm and are no respelling of it.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from namignizer.alphabet import unaccented
from namignizer.errors import OptionError, quote
from namignizer.generating.automaton import Glob
from namignizer.generating.filters import sound_of
from namignizer.generating.slots import Part, Source
from namignizer.model.facts import of_main_kind, records_of
from namignizer.model.labels import HIDDEN, Kind, LabelIds, Origin, changed, filled
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network, forward, forward_in_any_order
from namignizer.model.records import Labels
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

    def __init__(self, typed: str, model: SavedModel, network: Network, asked: LabelIds) -> None:
        read = read_typed(typed, model.alphabet)
        if not read.parts:
            raise OptionError.of("`like` {} cannot be used: {}", quote(typed), read.reason)
        self.name = "".join(read.parts)
        self._model = model
        self._network = network
        self.vector = forward(
            network, model.alphabet.encode([self.name])
        ).last_outputs  # [1, hidden]

        asked_style = model.labels.styles_in(asked)
        own = _narrowed(records_of(model, [self.name], pool_accents=False), asked_style)
        style = self._recorded_style(of_main_kind(own)) or self._guessed_style()
        pooled = records_of(model, [self.name])
        self.records = of_main_kind(_narrowed(pooled, filled(asked_style, style)))
        self.ids: LabelIds = tuple(
            style[column] or (label.guess(self.shares(column)) if label.values else HIDDEN)
            for column, label in enumerate(model.labels)
        )

    def shares(self, column: int) -> np.ndarray:
        """Of each value of a label: by the name's records, or else as the network guesses."""
        totals = self.records.totals(column, 1)[0]
        return totals / totals.sum() if totals.any() else self._chances(column)

    def _recorded_style(self, records: Labels) -> LabelIds | None:
        """The default origin may hold the names of all others, as American does.

        So a name that others have too stays there only if it is common there, or if it is at home
        in many. Theo is American, and Priya is Indian.
        """
        labels = self._model.labels
        styles = sorted({labels.styles_in(tuple(ids)) for ids in records.ids.tolist()})
        styles = [style for style in styles if any(style)]
        if (column := labels.column_of_sort(Origin)) is not None:
            default = self._model.default_ids[column]
            others = [style for style in styles if style[column] not in (default, HIDDEN)]
            for home in [style for style in styles if style[column] == default != HIDDEN]:
                if not others or self._share_of(home, records) * len(others) >= _AT_HOME:
                    return home
            styles = others
        return max(styles, key=self._chance_of, default=None)

    def _share_of(self, style: LabelIds, own: Labels) -> float:
        everyone = self._model.records or own
        total = everyone.counts.sum(where=everyone.rows_with(style), dtype=float)
        return float(own.counts[own.rows_with(style)].sum() / total)

    def _guessed_style(self) -> LabelIds:
        ids = []
        for column, label in enumerate(self._model.labels):
            chances = self._chances(column) if label.is_style else np.zeros(1)
            ids.append(int(chances.argmax()) + 1 if chances.max() >= _SURE_OF_A_STYLE else HIDDEN)
        return tuple(ids)

    def _chance_of(self, style: LabelIds) -> float:
        chances = [self._chances(column)[each - 1] for column, each in enumerate(style) if each]
        return float(np.prod(chances))

    def _chances(self, column: int) -> np.ndarray:
        label = self._model.labels.labels[column]
        return self._network.label_probabilities(label.name, self.vector)[0]


def _narrowed(records: Labels, ids: LabelIds) -> Labels:
    """The rows with these labels, unless there are none."""
    rows = records.rows_with(ids)
    return records.where(rows) if rows.any() else records


def kinship(model: SavedModel, liked: Liked, ids: LabelIds, counts: np.ndarray) -> np.ndarray:
    """For each known name, the log of a weight. It is -inf where `counts` is 0."""
    log_weights = np.where(counts > 0, 0.0, -np.inf)
    records, members = model.records, np.flatnonzero(counts)
    if records is None or not len(members):
        return log_weights
    own = records.where(records.rows_with(model.labels.styles_in(ids))).select(counts > 0)
    for column, label in enumerate(model.labels):
        if label.values and not label.is_style:
            totals = own.totals(column, len(members))  # [members, values]
            shares = totals / np.maximum(totals.sum(axis=1, keepdims=True), 1e-300)
            overlap = np.sqrt(shares) @ np.sqrt(liked.shares(column))  # 1 for the same shares
            log_weights[members] += _PER_TRAIT_OVERLAP * overlap

    # Most origins come without counts, so popularity is that among all origins together.
    kind, of_its_kind = model.labels.column_of_sort(Kind), model.labels.all_hidden
    if kind is not None:
        of_its_kind = changed(of_its_kind, kind, ids[kind])
    bearers = np.bincount(records.name_index, records.counts * records.rows_with(of_its_kind))
    known = model.known_names
    own_bearers = bearers[known.index(liked.name)] if liked.name in known else 0
    by_rank = np.sort(bearers[members])[::-1]
    wanted = max(own_bearers, by_rank[min(_RAREST_MODEL, len(members) // 5)])
    log_weights[members] -= _PER_TENFOLD_POPULARITY * np.abs(np.log10(bearers[members] / wanted))
    return log_weights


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

    def more(self, count: int, also: Sequence[Glob] = ()) -> list[Part]:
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
            opening = Glob.parse("like", f"{self._liked.name[:2]}*", self._alphabet)
            return self._ranked(self._source.more(count, [opening]))
        return []

    def _ranked(self, parts: list[Part]) -> list[Part]:
        names, liked = [part.name for part in parts], self._liked
        lengths = np.array([len(name) for name in names])
        syllables = np.array([self._syllables(name) for name in names])
        merits = -_PER_SYLLABLE * np.abs(syllables - self._syllables(liked.name)).astype(float)
        merits -= _PER_LETTER * np.abs(lengths - len(liked.name))
        if self._are_real:  # they come in order of kinship
            merits -= np.log(np.arange(len(names)) + 5)
        for places, result in forward_in_any_order(self._network, self._alphabet, names):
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
