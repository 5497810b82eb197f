"""`Sampler`: a trained model, ready to generate and to score."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from namignizer.checks import check_number
from namignizer.errors import OptionError, TooFewNamesError, quote
from namignizer.model import bundled, model_file
from namignizer.model.alphabet import MAX_NAME_LENGTH, capitalise, normalise
from namignizer.model.network import Network
from namignizer.sampler.generating.automaton import Glob
from namignizer.sampler.generating.collector import Collector, Found
from namignizer.sampler.generating.constraints import Constraints, look_ahead
from namignizer.sampler.generating.drawing import Distribution
from namignizer.sampler.generating.filters import NameFilter
from namignizer.sampler.generating.label_choice import choose_labels
from namignizer.sampler.generating.likeness import Likeness
from namignizer.sampler.generating.steering import Steering
from namignizer.sampler.scoring.scorer import Score, Scorer
from namignizer.sampler.typed_names import read_typed

MAX_NAMES = 1_000_000
TEMPERATURE, TOP_P, FLAG_RATE = 0.8, 1.0, 0.001
_SCORED_TOGETHER = 50_000  # the more names, the more prefixes they share, and the more memory

Words = str | os.PathLike[str] | Iterable[str]  # a file of them, or the words themselves


@dataclass(frozen=True, slots=True)
class GeneratedName:
    name: str
    log_prob: float
    known: bool

    def __str__(self) -> str:
        return self.name


def load(path: str | os.PathLike[str] | None = None) -> "Sampler":
    """Open a model file, or else a bundled model by its id. NAMIGNIZER_MODEL sets the default."""
    return Sampler(path or os.environ.get("NAMIGNIZER_MODEL") or bundled.path_of(bundled.DEFAULT))


class Sampler:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = bundled.locate(path)
        self._model = model_file.load(self.path)
        self._network = Network(self._model.weights)
        self._known = self._model.known_names

    def generate(
        self,
        n: int = 10,
        *,
        seed: int | None = None,
        temperature: float = TEMPERATURE,
        top_p: float = TOP_P,
        starts_with: str | None = None,
        ends_with: str | None = None,
        contains: str | None = None,
        pattern: str | None = None,
        min_length: int | None = None,
        max_length: int | None = None,
        gender: str | None = None,
        year: int | str | None = None,
        like: str | None = None,
        allow_known: bool = False,
        allow_repeats: bool = False,
        min_distance: int = 0,
        exclude: Words | None = None,
        block: Words | None = None,
        labels: Mapping[str, str] | None = None,
    ) -> list[GeneratedName]:
        """Invent `n` names. If there are fewer to be found, `TooFewNamesError` holds them."""
        check_number("n", n, 1, MAX_NAMES, whole=True)
        check_number("seed", seed, 0, whole=True)
        check_number("temperature", temperature, 0.01, 10)
        check_number("top_p", top_p, 0.01, 1)
        check_number("min_distance", min_distance, 0, MAX_NAME_LENGTH, whole=True)
        if allow_known and min_distance:
            raise OptionError("`allow_known` and `min_distance` contradict each other")

        likeness = None if like is None else self._likeness(like)
        asked = [("gender", gender), ("decade", year), *(labels or {}).items()]
        ids = choose_labels(
            self._model,
            [(key, str(value)) for key, value in asked if value is not None],
            likeness.label_ids(self._model.labels) if likeness else None,
        )
        steering = Steering(self._model, self._network, ids)
        network = steering.network(temperature)
        rng = np.random.default_rng(seed)
        distribution = Distribution(network, self._model.alphabet, temperature, top_p, rng)
        name_filter = NameFilter(
            self._known,
            allow_known=allow_known,
            min_distance=min_distance,
            exclude=self._words(exclude) | ({likeness.name} if likeness else set()),
            block=self._words(block),
        )
        collector = Collector(distribution, name_filter, steering, allow_repeats)
        constraints = Constraints(starts_with, ends_with, contains, pattern, min_length, max_length)
        if likeness:
            found = self._find_alike(likeness, collector, n, constraints)
        else:
            found = self._find(collector, n, constraints)

        names = [GeneratedName(capitalise(name), lp, name in self._known) for name, lp in found]
        if len(names) < n:
            why = collector.why_short(list(constraints.given()))
            raise TooFewNamesError(f"found only {len(names):,} of {n:,} names: {why}", names)
        return names

    def score(
        self, names: Iterable[str], *, flag_rate: float = FLAG_RATE, explain: bool = False
    ) -> list[Score]:
        """One score for each name, in order. No text is an error: junk gets a verdict."""
        return list(self.iter_scores(names, flag_rate=flag_rate, explain=explain))

    def iter_scores(
        self, names: Iterable[str], *, flag_rate: float = FLAG_RATE, explain: bool = False
    ) -> Iterator[Score]:
        """As `score`, a part at a time, so that memory does not grow with the input."""
        check_number("flag_rate", flag_rate, 0, 1)
        remaining = map(_as_text, [names] if isinstance(names, str) else names)
        chunks = iter(lambda: list(islice(remaining, _SCORED_TOGETHER)), [])
        return (s for chunk in chunks for s in self._scorer.score(chunk, flag_rate, explain))

    def info(self) -> dict[str, Any]:
        model = self._model
        return {
            "path": str(self.path),
            "format_version": model.format_version,
            "known_names": len(model.known_names),
            "alphabet": model.alphabet.letters,
            "genders": list(model.labels.genders),
            "decades": list(model.labels.decades),
            "parameters": sum(array.size for array in model.weights.values()),
            "started_from": model.ancestors[0] if model.ancestors else None,
            "held_out_names": len(model.held_out.names),
            "held_out_loss": model.held_out.loss,
            "held_out_is_optimistic": model.held_out.optimistic,
            "settings": asdict(model.settings),
            "label_values": {each.name: list(each.values) for each in model.labels if each.values},
            "default_labels": dict(model.default_labels),
        }

    @cached_property
    def _scorer(self) -> Scorer:
        return Scorer(self._model, self._network)

    def _find(
        self, collector: Collector, count: int, constraints: Constraints, also: Sequence[Glob] = ()
    ) -> Found:
        alphabet, known_names = self._model.alphabet, self._model.known_names
        automaton, lengths = constraints.compile(alphabet, known_names.longest, also)
        if not constraints.given() and not also:
            return collector.draw(count, max_length=lengths[-1])
        return collector.search(
            count, automaton, look_ahead(automaton, lengths, alphabet, collector.examples)
        )

    def _find_alike(
        self, likeness: Likeness, collector: Collector, count: int, constraints: Constraints
    ) -> Found:
        candidates = min(10 * count + 100, count // 4 + 2000)
        families = []
        for pattern in likeness.family_patterns():
            glob = Glob.parse("like", pattern, self._model.alphabet)
            with suppress(OptionError):  # this family contradicts the user's own constraints
                families.append(self._find(collector, candidates, constraints, [glob]))
        rest = max(candidates, count - sum(map(len, families)))
        return likeness.pick([*families, self._find(collector, rest, constraints)], count)

    def _likeness(self, name: str) -> Likeness:
        typed = read_typed(name, self._model.alphabet)
        if not typed.parts:
            raise OptionError(f"`like` {quote(name)} cannot be used: {typed.reason}")
        return Likeness("".join(typed.parts), self._network, self._model.alphabet)

    def _words(self, words: Words | None) -> set[str]:
        """Each as written, and as the model would spell it: José also rules out Jose."""
        if isinstance(words, str | os.PathLike):
            from namignizer.data_utils.tables.name_file import read_words  # slow to import

            words = read_words(words)
        written = set(map(normalise, words or ()))
        folded = {"".join(read_typed(word, self._model.alphabet).parts) for word in written}
        return (written | folded) - {""}


def _as_text(name: object) -> str:
    """A data frame's missing value is a blank, and must not turn into the name Nan."""
    if isinstance(name, str):
        return name
    return "" if name is None or (isinstance(name, float) and math.isnan(name)) else str(name)
