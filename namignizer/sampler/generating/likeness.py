"""Names that feel like one or more given ones.

A name's vector, the network's last state, mostly reflects its ending, so the nearest vectors alone
would all be rhymes. Candidates therefore come in families that share the name's opening, its
middle, its ending, or only its labels. Each family offers its nearest vectors in turn.
"""

from collections import deque
from collections.abc import Sequence
from itertools import chain

import numpy as np

from namignizer.errors import OptionError, quote
from namignizer.model.alphabet import Alphabet
from namignizer.model.labels.label import HIDDEN
from namignizer.model.labels.label_set import LabelIds, LabelSet
from namignizer.model.network import Network
from namignizer.model.spelling import spell, spell_in_chunks
from namignizer.sampler.generating.drawing import Found
from namignizer.sampler.typed_names import read_typed

_COMPARED_WITH = 50  # earlier picks that a new one must not be a respelling of


class Likeness:
    def __init__(self, typed: Sequence[str], network: Network, alphabet: Alphabet) -> None:
        self.names = sorted({_spelling(name, alphabet) for name in typed})
        self._network = network
        self._alphabet = alphabet
        self._vectors = spell(network, alphabet.encode(self.names)).last_outputs  # [names, hidden]

    def label_ids(self, labels: LabelSet) -> LabelIds:
        """What the names read as, together."""
        return tuple(
            label.guess(self._network.label_probabilities(label.name, self._vectors).mean(axis=0))
            if label.values
            else HIDDEN
            for label in labels
        )

    def family_patterns(self) -> list[str]:
        patterns = []
        for name in self.names:
            size = 3 if len(name) > 5 else 2
            middle = name[(len(name) - size + 1) // 2 :][:size]
            patterns += [f"{name[:2]}*", f"?*{middle}*?", f"*{name[-2:]}"]
        return list(dict.fromkeys(patterns))

    def pick(self, families: Sequence[Found], count: int) -> Found:
        """Respellings, of a name or of an earlier pick, come only when all else is used up."""
        from rapidfuzz.distance import Levenshtein  # slow to import, and rarely needed

        picked: Found = []
        respellings: Found = []

        def is_respelling(name: str) -> bool:
            others = [*self.names, *(other for other, _ in picked[-_COMPARED_WITH:])]
            return any(Levenshtein.normalized_similarity(name, other) >= 0.7 for other in others)

        closeness = self._closeness(sorted({name for name, _ in chain(*families)}))
        turns = deque(iter(sorted(family, key=lambda f: -closeness[f[0]])) for family in families)
        while turns and len(picked) < count:
            family = turns.popleft()
            for candidate in family:
                if not is_respelling(candidate[0]):
                    picked.append(candidate)
                    turns.append(family)
                    break
                respellings.append(candidate)
        return (picked + respellings)[:count]

    def _closeness(self, names: Sequence[str]) -> dict[str, float]:
        closeness: dict[str, float] = {}
        centre = _unit(self._vectors).mean(axis=0)
        length = np.mean([len(name) for name in self.names])
        for chunk, spelled in spell_in_chunks(self._network, self._alphabet, names):
            lengths = np.array([len(name) for name in chunk])
            cosines = _unit(spelled.last_outputs) @ centre
            # Of two equally near, prefer the one of like length, and the one that reads better.
            bonus = 0.15 * spelled.log_probs / (lengths + 1) - 0.03 * abs(lengths - length)
            closeness.update(zip(chunk, (cosines + bonus).tolist(), strict=True))
        return closeness


def _spelling(name: str, alphabet: Alphabet) -> str:
    typed = read_typed(name, alphabet)
    if not typed.parts:
        raise OptionError(f"`like` {quote(name)} cannot be used: {typed.reason}")
    return "".join(typed.parts)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
