"""Names that a parent would recognise as being like a given one.

Its real kin are the names of its origin, gender, era and popularity. Among those, or among
inventions guided by their spellings, the best have its rhythm and are no respelling of it.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from namignizer.errors import OptionError
from namignizer.generating.automaton import Glob
from namignizer.generating.liked import Liked
from namignizer.generating.obscenity import sound_of
from namignizer.generating.source import Part, Source
from namignizer.model.alphabet import unaccented
from namignizer.model.labels.kind import Kind
from namignizer.model.labels.label_set import LabelIds, changed
from namignizer.model.network import Network
from namignizer.model.saved_model import SavedModel
from namignizer.model.spelling import spell_in_any_order

# All in logs of weights. Each is for a whole unit of its measure.
_PER_TRAIT_OVERLAP, _PER_TENFOLD_POPULARITY = 20, 4.5
_PER_SYLLABLE, _PER_LETTER, _PER_COSINE, _PER_NAT_A_LETTER = 2.5, 0.4, 3, 8
_RAREST_MODEL = 2_000  # in rank: the kin of a rarer name would be mostly odd spellings
_RESPELLING = 0.6  # the share of letters that two spellings of one name have in common
_COMPARED_WITH = 50  # earlier picks that a new one must not be a respelling of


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
        for places, spelled in spell_in_any_order(self._network, self._alphabet, names):
            merits[places] += _PER_COSINE * (_unit(spelled.last_outputs) @ _unit(liked.vector)[0])
            if not self._are_real:
                merits[places] += _PER_NAT_A_LETTER * spelled.log_probs / (lengths[places] + 1)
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
