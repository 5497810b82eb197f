"""`Sampler`: a trained model, ready to generate and to score."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from namignizer.checks import (
    Words,
    check_type,
    is_missing,
    is_table,
    method_takes,
)
from namignizer.errors import OptionError, TooFewNamesError, counted, detail, phrase
from namignizer.generating.filter import Unwanted
from namignizer.generating.pipeline import Pipeline, Progress
from namignizer.generating.plan import RequestPlan
from namignizer.generating.results import Names, Table
from namignizer.generating.slots import PersonPlan, Slot
from namignizer.lexicon.about import about
from namignizer.lexicon.lexicon import lexicon_of
from namignizer.model import bundled, model_file
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network
from namignizer.options import GenerateOptions, ScoreOptions
from namignizer.scoring.junk import JunkFinder
from namignizer.scoring.score import FLAGGED, Score
from namignizer.streams import path_to_write

if TYPE_CHECKING:
    from namignizer.scoring.scorer import Scorer

_SCORED_TOGETHER = 100_000  # the more names, the more prefixes they share, and the more memory


def load(path: str | os.PathLike[str] | None = None) -> "Sampler":
    """Open a model file, or else a bundled model by its id. NAMIGNIZER_MODEL sets the default."""
    return Sampler(path or os.environ.get("NAMIGNIZER_MODEL") or bundled.path_of(bundled.DEFAULT))


@dataclass(frozen=True, kw_only=True)
class _NamesToGenerate(GenerateOptions):
    progress: Progress | None = None


@dataclass(frozen=True)
class _NamesToScore(ScoreOptions):
    names: Iterable[str | None]


class Sampler:
    """A trained model, from `load` or `train`. Its `path` is None if it came from no file."""

    def __init__(self, path: str | os.PathLike[str] | SavedModel) -> None:
        self.path: Path | None = None
        if isinstance(path, SavedModel):
            self._model = path
        else:
            self.path = bundled.locate(_as_path(path))
            self._model = model_file.load(self.path)
        self.lexicon = lexicon_of(self._model)
        self._network = Network(self._model.weights)

    def __repr__(self) -> str:
        title = bundled.title_of(self.path) if self.path else "in memory"
        names = counted(len(self.lexicon.names), "name")
        return f"<Sampler {title}: {names}; {self.lexicon.labels}>"

    @method_takes(_NamesToGenerate)
    def generate(self, options: _NamesToGenerate) -> Names:
        """Invent `n` names. If there are fewer to be found, `TooFewNamesError` holds them.

        The options are those of `namignizer generate-names`. `labels` is as {"people": "elf"}.
        `exclude` and `block` take a file, or a list of words and of `Path`s to files. `progress`
        is called now and then with the number of names so far, and may raise to stop the work.
        """
        model, lexicon = self._model, self.lexicon
        plan = RequestPlan(model, lexicon, self._network, options)
        exclude, block = _read_words(options.exclude), _read_words(options.block)
        unwanted = Unwanted(model.alphabet, lexicon, exclude, block, plan.liked_spellings)
        pipeline = Pipeline(model, lexicon, options, unwanted)
        people = pipeline.run(plan.turns, options.progress)
        names = Table(people, model, lexicon, self._network, options).rows(plan.notes)
        if len(names) < options.n:
            found = f"found only {len(names):,} of {options.n:,} names: "
            raise TooFewNamesError(phrase("{}{}", detail(found), pipeline.why_short()), names)
        return names

    @method_takes(GenerateOptions)
    def parts_of_people(self, options: GenerateOptions) -> dict[PersonPlan, list[dict[str, float]]]:
        """For a caller who puts people together itself: each plan, and its slots' weighted parts.

        A slot of real names has every one of them, and any other has `n` inventions.
        """
        model, lexicon = self._model, self.lexicon
        nothing = Unwanted(model.alphabet, lexicon)

        @cache
        def parts(slot: Slot) -> dict[str, float]:
            weights: dict[str, float] = defaultdict(float)
            for name, weight in Pipeline(model, lexicon, options, nothing).names_for(slot).items():
                weights[slot.write(slot.part_from(name) or "")] += weight
            return weights

        turns = RequestPlan(model, lexicon, self._network, options).turns
        plans = [plan for turn in turns for of_a_gender in turn for plan in of_a_gender]
        return {plan: list(map(parts, plan.slots)) for plan in plans}

    @method_takes(_NamesToScore)
    def score(self, options: _NamesToScore) -> list[Score]:
        """One score for each name, in order. No text is an error: junk gets a verdict.

        A name that holds a word or phrase of `block` is not a name, and one in `allow` is never
        flagged. They are given as to `generate`.
        """
        return list(self.iter_scores(**vars(options)))

    @method_takes(_NamesToScore)
    def iter_scores(self, options: _NamesToScore) -> Iterator[Score]:
        """As `score`, a part at a time, so that memory does not grow with the input."""
        names = options.names
        if is_table(names):
            raise OptionError.of('`names` is a whole table: give one column, as in table["name"]')
        if isinstance(names, bytes) or not isinstance(names, Iterable):
            raise OptionError.of("`names` takes a list of names, not {}", type(names).__name__)
        remaining = map(_as_text, [names] if isinstance(names, str) else names)
        chunks = iter(lambda: list(islice(remaining, _SCORED_TOGETHER)), [])
        junk = JunkFinder(
            self.lexicon.without_fantasy(), *map(_read_words, (options.block, options.allow))
        )
        scores = (score for chunk in chunks for score in self.scorer.score(chunk, options, junk))
        return (score for score in scores if score.verdict in FLAGGED or not options.only_flagged)

    def about(self, name: str, origin: str | None = None) -> dict[str, Any]:
        """Who bears a name, where and when: what `namignizer about --format json` prints for it."""
        if not isinstance(name, str):
            raise OptionError.of("`name` takes text, not {}", type(name).__name__)
        usual = self._model.starting_style | self._model.default_labels
        check_type("origin", origin, str)
        only = self.lexicon.labels.values_meant([("origin", origin)] if origin else [])
        return about(self.lexicon, name, usual.get("origin"), only)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to a file, replacing any that is there."""
        check_type("path", path, str, os.PathLike)
        finished = replace(self._model, run=None, run_arrays={})
        model_file.save(finished, path_to_write("path", path or ""))

    def info(self) -> dict[str, Any]:
        """What `namignizer info --format json` prints."""
        model, lexicon = self._model, self.lexicon
        return {
            "path": str(self.path) if self.path else None,
            "format_version": model.format_version,
            "known_names": len(lexicon.names),
            "alphabet": model.alphabet.letters,
            "genders": list(model.labels.genders),
            "decades": list(model.labels.decades),
            "parameters": sum(array.size for array in model.weights.values()),
            "started_from": model.ancestors[0] if model.ancestors else None,
            "held_out_names": len(model.held_out.names),
            "held_out_loss": model.held_out.loss,
            "held_out_is_optimistic": model.held_out.optimistic,
            "settings": asdict(model.settings),
            "label_values": {
                each.name: list(each.values) for each in lexicon.labels if each.values
            },
            "default_labels": dict(model.default_labels),
            "styles": lexicon.style_sizes(),
            "realms": {realm: list(origins) for realm, origins in lexicon.realms.items()},
        }

    @cached_property
    def scorer(self) -> "Scorer":
        from namignizer.scoring.scorer import Scorer  # slow to import

        return Scorer(self._model, self.lexicon, self._network)


def _read_words(given: Words | None) -> list[str]:
    if not given:
        return []
    from namignizer.readers.name_file import read_words  # slow to import

    return read_words(given)


def _as_path(path: str | os.PathLike[str]) -> Path:
    check_type("path", path, str, os.PathLike)
    return Path(path or "")


def _as_text(name: object) -> str:
    if isinstance(name, str):
        return name
    if isinstance(name, Iterable):  # a row or a record, whose text would be judged as junk
        raise OptionError.of("`names` must each be text, not {}", type(name).__name__)
    return "" if is_missing(name) else str(name)
