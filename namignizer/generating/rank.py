"""Stage 4, rank: one score for each candidate, in log-odds that a careful reader would print it.

The network draws good names among bad ones. An invention's *merit* is a weighted sum of measures
that compare it with real names of its slot. Quick measures are taken of every candidate, and slow
ones only of a shortlist. A likeness to a liked name is added where one was asked for.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, cached_property

import numpy as np

from namignizer.alphabet import Alphabet
from namignizer.generating.slots import Batch, Slot
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import Values
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network, forward_in_any_order
from namignizer.model.ngrams import NGrams

# These are from scripts/fit_merit.py. Analogies and a real start have more weight than it gives
# them, and the network less, since fresh readings of winners bear that out.
FITTED_WEIGHTS = {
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
# These are set by hand. A reader may let such names pass, but they are no true inventions.
FAULT_WEIGHTS = {"cut_short": -4, "glued": -1, "mistyped": -1, "odd_words": -20, "affix": -20}

Measures = Mapping[str, Sequence[float] | np.ndarray]  # each with a number for every name


def examples_for(slot: Slot, alphabet: Alphabet, lexicon: Lexicon) -> list[str]:
    """The real names with which a slot's inventions are compared."""
    kin = slot.likeness.nearest_kin(slot.labels, slot.required_labels) if slot.likeness else []
    return list(filter(alphabet.can_spell, kin or commonest_names(lexicon, slot.labels)))


def commonest_names(lexicon: Lexicon, labels: Values, most: int = 6_000) -> list[str]:
    """The commonest real names with these labels. More would cost time, and be mostly rarities."""
    weights = lexicon.typical_weights(**labels)
    if np.count_nonzero(weights) < 30:  # A trait that so few have borrows its style's names.
        weights = lexicon.typical_weights(**lexicon.labels.styles_in(labels))
    places = np.flatnonzero(weights)
    if len(places) > most:
        places = np.random.default_rng(0).permutation(places)  # Ties must not go by the alphabet.
        places = places[np.argpartition(-weights[places], most)[:most]]
    return lexicon.names.at(np.sort(places))


class Ranker:
    def __init__(
        self,
        model: SavedModel,
        lexicon: Lexicon,
        slot: Slot,
        examples: Sequence[str],
        rng: np.random.Generator,
    ) -> None:
        self._model = model
        self._known = lexicon.names
        self._slot = slot
        self._rng = rng
        style = lexicon.labels.styles_in(slot.labels)
        self._traits = {} if slot.is_real else lexicon.labels.traits_in(slot.labels)
        # It has the style given and the traits hidden, so that it can guess those from a name.
        self._trait_reader = Network.of(model, style) if self._traits else None
        self._merit = Merit(examples, model.alphabet, lexicon, style) if slot.strictness else None
        self._ranked = 0
        self.has_preferences = bool(self._merit or self._traits or slot.likeness)

    def score(self, batch: Batch, wanted: int) -> np.ndarray:
        """The scores of a batch from which about `wanted` names will be selected."""
        slot, names, scores = self._slot, batch.names, np.zeros(len(batch.names))
        if not names or not self.has_preferences:
            return scores
        if slot.is_real:  # They come in order of kinship with the liked name, which still counts.
            places = self._ranked + np.arange(len(names))
            # Sound decides only within each 150, since distant kin are often rare names.
            scores -= np.log(places % 150 + 5) + 10 * (places // 150)
            self._ranked += len(names)
        else:  # A little noise keeps the same few from winning for every seed.
            scores += 0.12 * self._rng.gumbel(size=len(names))
        if slot.likeness:
            scores += slot.likeness.of_sound(names, slot.language)
        if self._merit:
            scores += slot.strictness * _weighted(
                self._merit.quick_measures(names, batch.log_probs)
            )
        if slot.is_real:
            return scores

        shortlist = self._shortlist(names, scores, share=max(1 / 4, 4 * wanted / len(names)))
        best = [names[at] for at in shortlist]
        if self._trait_reader:
            scores[shortlist] += self._trait_scores(best, self._trait_reader)
        if self._merit and wanted <= 2_000:  # For more, the slow measures would take minutes.
            is_new = [name not in self._known for name in best]
            slow = _weighted(self._merit.slow_measures(best))
            scores[shortlist] += slot.strictness * slow * is_new
        is_unchecked = np.ones(len(names), bool)
        is_unchecked[shortlist] = False
        # This outweighs what selection charges, so they win only when better names run out.
        return scores - 25 * is_unchecked

    def _shortlist(self, names: Sequence[str], scores: np.ndarray, share: float) -> list[int]:
        """The best share of each initial, short and long apart, so that selection has a choice."""
        usual_length = self._merit.usual_length if self._merit else 0
        groups = defaultdict(list)
        for at in np.argsort(-scores).tolist():
            groups[names[at][0], len(names[at]) > usual_length].append(at)
        return [at for group in groups.values() for at in group[: 1 + int(share * len(group))]]

    def _trait_scores(self, names: Sequence[str], reader: Network) -> np.ndarray:
        """Many draws for boys would pass for girls. So each is read back, traits hidden."""
        fits = np.ones(len(names))
        for rows, result in forward_in_any_order(reader, self._model.alphabet, names):
            for trait, value in self._traits.items():
                chances = reader.label_probabilities(trait, result.last_outputs)
                fits[rows] *= self._model.labels[trait].fits(chances, value)
        return 0.3 * np.log(fits + 1e-12)


def _weighted(measures: Measures) -> np.ndarray:
    weights = FITTED_WEIGHTS | FAULT_WEIGHTS
    return np.sum([weights[name] * np.array(measures[name], float) for name in measures], axis=0)


class Merit:
    """Measures of inventions, against the real names that are its examples."""

    def __init__(
        self, examples: Sequence[str], alphabet: Alphabet, lexicon: Lexicon, style: Values
    ) -> None:
        forward, backward = sorted(examples), sorted(name[::-1] for name in examples)
        self._examples, self._real = forward, set(forward)
        self._lexicon, self._style = lexicon, style
        self._forward = NGrams(alphabet, forward, order=5)
        self._backward = NGrams(alphabet, backward, order=5)
        self._endings_after = cache(lambda stem: _what_follows(stem, forward))
        self._stems_before = cache(
            lambda ending: {stem[::-1] for stem in _what_follows(ending[::-1], backward)}
        )
        lengths = np.array([len(name) for name in examples])
        self.usual_length, self._length_spread = float(lengths.mean()), max(lengths.std(), 1)

    def quick_measures(self, names: Sequence[str], log_probs: np.ndarray) -> Measures:
        """`log_probs` are by the network that drew the names."""
        lengths = np.array([len(name) for name in names])
        forward = self._forward.letter_log_probs(names)  # [names, steps]
        backward = self._backward.letter_log_probs([name[::-1] for name in names])
        stutter = re.compile(r"(...).*\1|(..)\2")
        return {
            "network": log_probs,
            "forward": forward.sum(axis=1),
            "backward": backward[:, :3].sum(axis=1) + backward.min(axis=1),
            "ending": forward[np.arange(len(names)), lengths],  # whether a name may stop there
            "length": lengths,  # which makes up for the probability that every letter costs
            "odd_length": ((lengths - self.usual_length) / self._length_spread) ** 2,
            "repeats": [len(name) - len(set(name)) for name in names],
            "several_words": [not name.isalpha() for name in names],
            "stutter": [bool(stutter.search(name)) for name in names],
            "odd_words": [not name.isalpha() and self._has_odd_words(name) for name in names],
        }

    def slow_measures(self, names: Sequence[str]) -> Measures:
        return {
            "analogies": np.log1p([self._analogies(name) for name in names]),
            "real_start": [self._longest_real_start(name) / len(name) for name in names],
            "cut_short": [self._lexicon.starting_with(name).has(**self._style) for name in names],
            "affix": [self._is_affix(name) for name in names],
            "glued": [self._is_glued(name) for name in names],
            "mistyped": [self._is_mistyped(name) for name in names],
        }

    def _analogies(self, name: str) -> int:
        """How many analogies vouch for it, as in: Kirkton is to Kirkby as Ashton is to Ashby.

        Parts that real names exchange are true parts. It is cut where the most are found, into a
        stem of two letters or more and an ending of three or more.
        """
        most = 0
        for cut in range(2, len(name) - 2):
            if stems := self._stems_before(name[cut:]):
                others = filter(None, self._endings_after(name[:cut])[:30])  # More would be slow.
                most = max(most, sum(len(stems & self._stems_before(each)) for each in others))
        return most

    def _longest_real_start(self, name: str) -> int:
        at = bisect_left(self._examples, name)
        neighbours = self._examples[max(at - 1, 0) : at + 1]
        sizes = range(len(name) + 1)
        return max(size for size in sizes for other in neighbours if other[:size] == name[:size])

    def _is_glued(self, name: str) -> bool:
        """Whether it is two real names, as Lindbergström is Lindberg and Bergström.

        The first has six letters or more, since a shorter name is inside many others by chance.
        """
        heads = [cut for cut in range(6, len(name) - 2) if name[:cut] in self._real]
        starts = range(3, len(name) - 4)
        return any(name[at:] in self._real for cut in heads for at in starts if at <= cut)

    def _is_mistyped(self, name: str) -> bool:
        """Whether it is a long real name with an inner letter added or dropped, or two swapped."""
        for at in range(2, len(name) - 1) if len(name) >= 6 else ():
            start, rest = name[:at], name[at:]
            if start + rest[1:] in self._real or start + rest[1::-1] + rest[2:] in self._real:
                return True
            if any(ending[1:] == rest for ending in self._endings_after(start)):
                return True
        return False

    def _is_affix(self, name: str) -> bool:
        """Whether several real names use it as only an ending or a start, like Dóttir or Mac An."""
        return len(self._stems_before(name)) + len(self._endings_after(name + " ")) >= 3

    def _has_odd_words(self, name: str) -> bool:
        """Whether it has several words, and fits no frame of real names, such as *-sur-Mer."""
        frames = _frames_of(name)
        return len(frames) > 1 and self._real_frames.isdisjoint(frames)

    @cached_property
    def _real_frames(self) -> set[str]:
        several_words = [name for name in self._examples if not name.isalpha()]
        uses = Counter(frame for name in several_words for frame in _frames_of(name))
        return {frame for frame in uses if uses[frame] > 1}


def _frames_of(name: str) -> list[str]:
    """The name with a star in place of each of its words in turn."""
    return [f"{name[: w.start()]}*{name[w.end() :]}" for w in re.finditer(r"[^ \-]+", name)]


def _what_follows(start: str, ordered: Sequence[str]) -> list[str]:
    first, last = bisect_left(ordered, start), bisect_left(ordered, start + chr(0x10FFFF))
    return [name[len(start) :] for name in ordered[first:last]]
