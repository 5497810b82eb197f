"""How likely a careful reader is to print an invention, by comparison with real names of its kind.

A name's merit is a weighted sum of measures of it, in log-odds. Some measures are quick, and are
taken of every draw. The slow ones are for a shortlist.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from namignizer.alphabet import Alphabet
from namignizer.generating.analogies import Analogies
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import Values
from namignizer.model.ngrams import NGrams

# From scripts/fit_merit.py. Analogy and a real start have more weight than that gives them, and
# the network less: among winners, fresh readings bear that out.
FITTED = {
    "network": 0.13,
    "forward": 0.18,
    "backward": 0.14,
    "ending": 0.22,
    "length": 0.38,
    "odd_length": -0.17,
    "repeats": -0.25,
    "stutter": -0.8,
    "several_words": -1.1,
    "analogies": 0.85,
    "real_start": 0.8,
}
# A reader may let these pass, but they are no true inventions.
FAULTS = {"cut_short": -4, "glued": -1, "mistyped": -1, "unframed": -20, "affix": -20}
WEIGHTS = FITTED | FAULTS

_ORDER = 5  # of the n-grams
_FEWEST_EXAMPLES, _MOST_EXAMPLES = 30, 6_000
_RECOGNISABLE = 6  # letters: a shorter name is inside many others by chance
_FEWEST_USES_OF_AN_AFFIX = 3
_STUTTER = re.compile(r"(...).*\1|(..)\2")
_WORD = re.compile(r"[^ \-]+")

Measures = Mapping[str, Sequence[float] | np.ndarray]  # by the names in `WEIGHTS`


def merit_of(measures: Measures) -> np.ndarray:
    return np.sum([WEIGHTS[name] * np.array(measures[name], float) for name in measures], axis=0)


def examples_of(lexicon: Lexicon, values: Values) -> list[str]:
    """The commonest real names with these labels. A trait that few have borrows its style's."""
    weights = lexicon.typical_weights(**values)
    if np.count_nonzero(weights) < _FEWEST_EXAMPLES:
        weights = lexicon.typical_weights(**lexicon.labels.styles_in(values))
    places = np.flatnonzero(weights)
    if len(places) > _MOST_EXAMPLES:
        places = np.random.default_rng(0).permutation(places)  # or ties would go by the alphabet
        places = places[np.argpartition(-weights[places], _MOST_EXAMPLES)[:_MOST_EXAMPLES]]
    return lexicon.names.at(np.sort(places))


class Judge:
    def __init__(
        self, examples: Sequence[str], alphabet: Alphabet, lexicon: Lexicon, style: Values
    ) -> None:
        self.analogies = Analogies(examples)
        self._examples, self._real = examples, set(examples)
        self._lexicon, self._style = lexicon, style
        self._forward = NGrams(alphabet, examples, _ORDER)
        self._backward = NGrams(alphabet, [name[::-1] for name in examples], _ORDER)
        lengths = np.array([len(name) for name in examples])
        self._usual_length, self._length_spread = float(lengths.mean()), max(lengths.std(), 1)

    def quick_measures(self, names: Sequence[str], log_probs: np.ndarray) -> Measures:
        """`log_probs` are by the network that drew the names."""
        lengths = np.array([len(name) for name in names])
        forward = self._forward.letter_log_probs(names)  # [names, steps]
        backward = self._backward.letter_log_probs([name[::-1] for name in names])
        return {
            "network": log_probs,
            "forward": forward.sum(axis=1),
            "backward": backward[:, :3].sum(axis=1) + backward.min(axis=1),
            "ending": forward[np.arange(len(names)), lengths],  # whether a name may stop there
            "length": lengths,  # every letter costs some probability
            "odd_length": ((lengths - self._usual_length) / self._length_spread) ** 2,
            "repeats": [len(name) - len(set(name)) for name in names],
            "several_words": [not name.isalpha() for name in names],
            "stutter": [bool(_STUTTER.search(name)) for name in names],
            "unframed": [not name.isalpha() and self._is_unframed(name) for name in names],
        }

    def slow_measures(self, names: Sequence[str]) -> Measures:
        return {
            "analogies": np.log1p([self.analogies.count(name) for name in names]),
            "real_start": [self.analogies.shared_start(name) / len(name) for name in names],
            "cut_short": [self._lexicon.starting_with(name).has(**self._style) for name in names],
            "affix": [self._is_affix(name) for name in names],
            "glued": [self._is_glued(name) for name in names],
            "mistyped": [self._is_mistyped(name) for name in names],
        }

    def _is_glued(self, name: str) -> bool:
        """Lindbergström is Lindberg and Bergström, or Lindberg and Ström."""
        heads = [cut for cut in range(_RECOGNISABLE, len(name) - 2) if name[:cut] in self._real]
        starts = range(3, len(name) - _RECOGNISABLE + 2)
        return any(name[at:] in self._real for cut in heads for at in starts if at <= cut)

    def _is_mistyped(self, name: str) -> bool:
        """Whether it is a real name with an inner letter added, or dropped, or two swapped."""
        if len(name) < _RECOGNISABLE:
            return False
        for at in range(2, len(name) - 1):
            start, rest = name[:at], name[at:]
            if start + rest[1:] in self._real or start + rest[1::-1] + rest[2:] in self._real:
                return True
            if any(ending[1:] == rest for ending in self.analogies.endings_after(start)):
                return True
        return False

    def _is_unframed(self, name: str) -> bool:
        """Of several words, only one may be invented: the * of Saint-*, or of *-sur-Mer."""
        frames = _frames_of(name)
        return len(frames) > 1 and self._frames.isdisjoint(frames)

    def _is_affix(self, name: str) -> bool:
        """Dóttir is only an ending, and Mac An only a start."""
        uses = self.analogies.stems_before(name) + self.analogies.endings_after(name + " ")
        return len(uses) >= _FEWEST_USES_OF_AN_AFFIX

    @cached_property
    def _frames(self) -> set[str]:
        several_words = [name for name in self._examples if not name.isalpha()]
        uses = Counter(frame for name in several_words for frame in _frames_of(name))
        return {frame for frame in uses if uses[frame] > 1}


def _frames_of(name: str) -> list[str]:
    return [f"{name[: word.start()]}*{name[word.end() :]}" for word in _WORD.finditer(name)]
