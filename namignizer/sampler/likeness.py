"""Names that feel like a given one.

A name's vector, the network's last state, mostly reflects its ending, so the nearest vectors alone
would all be rhymes. Candidates therefore come in families that share the name's opening, its
middle, its ending, or only its gender and era. Each family offers its nearest vectors in turn.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

import numpy as np

from namignizer.alphabet import Alphabet
from namignizer.labels import HIDDEN
from namignizer.sampler.generating import Found
from namignizer.sampler.network import Network
from namignizer.sampler.spelling import spell, spell_in_chunks

_SURE_OF_GENDER = 0.7  # below this a name is taken as unisex
_COMPARED_WITH = 50  # earlier picks that a new one must not be a respelling of


class Likeness:
    def __init__(self, name: str, network: Network, alphabet: Alphabet) -> None:
        self.name = name
        self._network = network
        self._alphabet = alphabet
        self._vector = spell(network, alphabet.encode([name])).last_outputs  # [1, hidden]

    def label_ids(self) -> tuple[int, int]:
        """The likeliest decade: Eleanor is of the 1920s or the 2010s, not of their average."""
        genders = self._network.label_probabilities("gender", self._vector)[0]
        decades = self._network.label_probabilities("decade", self._vector)[0]
        return (
            int(genders.argmax()) + 1 if genders.max(initial=0) >= _SURE_OF_GENDER else HIDDEN,
            int(decades.argmax()) + 1 if len(decades) else HIDDEN,
        )

    def family_patterns(self) -> list[str]:
        name, size = self.name, 3 if len(self.name) > 5 else 2
        middle = name[(len(name) - size + 1) // 2 :][:size]
        return [f"{name[:2]}*", f"?*{middle}*?", f"*{name[-2:]}"]

    def pick(self, families: Sequence[Found], count: int) -> Found:
        """Respellings, of the name or of an earlier pick, come only when all else is used up."""
        from rapidfuzz.distance import Levenshtein  # slow to import, and rarely needed

        picked: Found = []
        respellings: Found = []
        for candidate in self._in_turns(families):
            others = [self.name, *(name for name, _ in picked[-_COMPARED_WITH:])]
            nearest = max(Levenshtein.normalized_similarity(candidate[0], o) for o in others)
            (picked if nearest < 0.7 else respellings).append(candidate)
            if len(picked) == count:
                break
        return (picked + respellings)[:count]

    def _in_turns(self, families: Sequence[Found]) -> Iterator[tuple[str, float]]:
        closeness = self._closeness(sorted({name for name, _ in chain(*families)}))
        ranked = [sorted(family, key=lambda found: -closeness[found[0]]) for family in families]
        return filter(None, chain.from_iterable(zip_longest(*ranked)))

    def _closeness(self, names: Sequence[str]) -> dict[str, float]:
        closeness: dict[str, float] = {}
        for chunk, spelled in spell_in_chunks(self._network, self._alphabet, names):
            vectors, lengths = spelled.last_outputs, np.array([len(name) for name in chunk])
            norms = np.linalg.norm(vectors, axis=1) * np.linalg.norm(self._vector)
            cosines = vectors @ self._vector[0] / (norms + 1e-9)
            # Of two equally near, prefer the one of like length, and the one that reads better.
            bonus = 0.15 * spelled.log_probs / (lengths + 1) - 0.03 * abs(lengths - len(self.name))
            closeness.update(zip(chunk, (cosines + bonus).tolist(), strict=True))
        return closeness
