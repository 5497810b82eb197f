"""From a request to its names: choose the labels, then draw, search or look for likenesses."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from namignizer.errors import OptionError, TooFewNamesError
from namignizer.model.alphabet import Alphabet, normalise
from namignizer.model.network import Network
from namignizer.model.saved_model import SavedModel
from namignizer.sampler.generating.automaton import Glob
from namignizer.sampler.generating.borrowed import Borrowed
from namignizer.sampler.generating.collector import Collector
from namignizer.sampler.generating.constraints import look_ahead
from namignizer.sampler.generating.drawing import Distribution, Found
from namignizer.sampler.generating.filters import NameFilter
from namignizer.sampler.generating.label_choice import choose_labels
from namignizer.sampler.generating.likeness import Likeness
from namignizer.sampler.generating.request import Request, WordList
from namignizer.sampler.generating.steering import LARGEST_SMALL_LIST, Steering
from namignizer.sampler.typed_names import read_typed


@dataclass(frozen=True, slots=True)
class GeneratedName:
    """A name, its log-probability with no label given, and whether it is in the training data."""

    name: str
    log_prob: float
    known: bool

    def __str__(self) -> str:
        return self.name


class Generator:
    def __init__(self, model: SavedModel, unlabelled: Network, request: Request) -> None:
        self._model = model
        self._request = request
        alphabet = model.alphabet
        self._likeness = Likeness(request.like, unlabelled, alphabet) if request.like else None
        guessed = self._likeness.label_ids(model.labels) if self._likeness else None
        ids = choose_labels(model, request.labels, guessed)
        self._steering = Steering(model, unlabelled, ids, request.temperature)

        distribution = Distribution(
            self._steering.network,
            alphabet,
            request.temperature,
            request.top_p,
            np.random.default_rng(request.seed),
        )
        liked = self._likeness.names if self._likeness else []
        asked_letters = request.constraints.letters().union(*liked)
        may_borrow = len(model.known_names) <= LARGEST_SMALL_LIST and not request.allow_known
        name_filter = NameFilter(
            model.known_names,
            style_fault=self._steering.style_faults(asked_letters),
            allow_known=request.allow_known,
            min_distance=request.min_distance,
            exclude=_spellings(request.exclude, alphabet).union(liked),
            block=_spellings(request.block, alphabet),
            borrowed=Borrowed(model) if may_borrow else None,
        )
        self._collector = Collector(
            distribution, name_filter, self._steering, request.allow_repeats
        )

    def generate(self) -> list[GeneratedName]:
        n, known = self._request.n, self._model.known_names
        found = self._find_alike(self._likeness, n) if self._likeness else self._find(n)
        may_be_known = self._request.allow_known
        names = [
            GeneratedName(self._model.capitals.write(name, is_known), log_prob, is_known)
            for name, log_prob in self._steering.as_scored(found)
            for is_known in [bool(may_be_known and name in known)]
        ]
        if len(names) < n:
            why = self._collector.why_short(list(self._request.constraints.given()))
            raise TooFewNamesError(f"found only {len(names):,} of {n:,} names: {why}", names)
        return names

    def _find(self, count: int, also: Sequence[Glob] = ()) -> Found:
        alphabet, constraints = self._model.alphabet, self._request.constraints
        automaton, lengths = constraints.compile(alphabet, self._model.known_names.longest, also)
        if not constraints.given() and not also:
            return self._collector.draw(count, max_length=lengths[-1])
        chances = look_ahead(automaton, lengths, alphabet, self._steering.examples)
        return self._collector.search(count, automaton, chances)

    def _find_alike(self, likeness: Likeness, count: int) -> Found:
        candidates = min(10 * count + 100, count // 4 + 2000)
        families = []
        for pattern in likeness.family_patterns():
            glob = Glob.parse("like", pattern, self._model.alphabet)
            with suppress(OptionError):  # this family contradicts the user's own constraints
                families.append(self._find(candidates, [glob]))
        rest = max(candidates, count - sum(map(len, families)))
        return likeness.pick([*families, self._find(rest)], count)


def _spellings(given: WordList, alphabet: Alphabet) -> set[str]:
    """Each word as written, and as the model would spell it: José also rules out Jose."""
    words = list(given.words)
    for file in given.files:
        from namignizer.data_utils.tables.name_file import read_words  # slow to import

        words += read_words(file)
    written = set(map(normalise, words))
    folded = {"".join(read_typed(word, alphabet).parts) for word in written}
    return (written | folded) - {""}
