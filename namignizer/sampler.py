"""`Sampler`: a trained model, ready to generate and to score."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from namignizer.checks import check_number, check_switch, check_type, is_missing, is_table, several
from namignizer.errors import OptionError, counted
from namignizer.generating.constraints import Constraints
from namignizer.generating.generator import GeneratedName, Generator
from namignizer.generating.request import (
    TEMPERATURE,
    TOP_P,
    Request,
    asked_labels,
    asked_syllables,
)
from namignizer.model import bundled, model_file
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network
from namignizer.scoring.junk import JunkFinder
from namignizer.scoring.score import FLAGGED, Score
from namignizer.scoring.scorer import Scorer
from namignizer.word_list import WordList, Words

FLAG_RATE = 0.001
_SCORED_TOGETHER = 50_000  # the more names, the more prefixes they share, and the more memory


def load(path: str | os.PathLike[str] | None = None) -> "Sampler":
    """Open a model file, or else a bundled model by its id. NAMIGNIZER_MODEL sets the default."""
    return Sampler(path or os.environ.get("NAMIGNIZER_MODEL") or bundled.path_of(bundled.DEFAULT))


class Sampler:
    """A trained model, from `load` or `train`. Its `path` is None if it came from no file."""

    def __init__(self, path: str | os.PathLike[str] | SavedModel) -> None:
        self.path: Path | None = None
        if isinstance(path, SavedModel):
            self._model = path
        else:
            self.path = bundled.locate(_as_path(path))
            self._model = model_file.load(self.path)
        self._network = Network(self._model.weights)

    def __repr__(self) -> str:
        title = bundled.title_of(self.path) if self.path else "in memory"
        names = counted(len(self._model.known_names), "name")
        return f"<Sampler {title}: {names}; {self._model.labels}>"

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
        like: str | Sequence[str] | None = None,
        allow_known: bool = False,
        allow_repeats: bool = False,
        min_distance: int = 0,
        exclude: Words | None = None,
        block: Words | None = None,
        labels: Mapping[str, str] | None = None,
        kind: str | None = None,
        origin: str | None = None,
        template: str | None = None,
        known_only: bool = False,
        syllables: int | str | Sequence[int] | None = None,
        distinct: bool = False,
    ) -> list[GeneratedName]:
        """Invent `n` names. If there are fewer to be found, `TooFewNamesError` holds them.

        The options are those of `namignizer generate-names`. `labels` is as {"people": "elf"}.
        `exclude` and `block` take a file, or a list of words and of `Path`s to files.
        """
        request = Request(
            n=n,
            seed=seed,
            temperature=temperature,
            top_p=top_p,
            constraints=Constraints(
                starts_with, ends_with, contains, pattern, min_length, max_length
            ),
            labels=asked_labels(labels, gender, year, kind, origin),
            like=several("like", like, str),
            allow_known=allow_known,
            allow_repeats=allow_repeats,
            min_distance=min_distance or 0,
            exclude=WordList.of("exclude", exclude),
            block=WordList.of("block", block),
            template=template,
            known_only=known_only,
            syllables=asked_syllables(syllables),
            distinct=distinct,
        )
        return Generator(self._model, self._network, request).generate()

    def score(
        self,
        names: Iterable[str],
        *,
        flag_rate: float = FLAG_RATE,
        explain: bool = False,
        block: Words | None = None,
        only_flagged: bool = False,
    ) -> list[Score]:
        """One score for each name, in order. No text is an error: junk gets a verdict.

        A name that holds a word or phrase of `block` is not a name. It is given as to `generate`.
        """
        scores = self.iter_scores(
            names, flag_rate=flag_rate, explain=explain, block=block, only_flagged=only_flagged
        )
        return list(scores)

    def iter_scores(
        self,
        names: Iterable[str],
        *,
        flag_rate: float = FLAG_RATE,
        explain: bool = False,
        block: Words | None = None,
        only_flagged: bool = False,
    ) -> Iterator[Score]:
        """As `score`, a part at a time, so that memory does not grow with the input."""
        check_number("flag_rate", flag_rate, 0, 1)
        check_switch("explain", explain)
        check_switch("only_flagged", only_flagged)
        if is_table(names):
            raise OptionError.of('`names` is a whole table: give one column, as in table["name"]')
        if isinstance(names, bytes) or not isinstance(names, Iterable):
            raise OptionError.of("`names` takes a list of names, not {}", type(names).__name__)
        remaining = map(_as_text, [names] if isinstance(names, str) else names)
        chunks = iter(lambda: list(islice(remaining, _SCORED_TOGETHER)), [])
        junk = JunkFinder(self._model, WordList.of("block", block).read())
        scores = (
            s for chunk in chunks for s in self._scorer.score(chunk, flag_rate, explain, junk)
        )
        return (score for score in scores if score.verdict in FLAGGED or not only_flagged)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to a file, replacing any that is there."""
        model_file.save(replace(self._model, run=None, run_arrays={}), _as_path(path))

    def info(self) -> dict[str, Any]:
        """What `namignizer info --format json` prints."""
        model = self._model
        return {
            "path": str(self.path) if self.path else None,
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
            "styles": model.records.style_sizes() if model.records else [],
        }

    @cached_property
    def _scorer(self) -> Scorer:
        is_frozen = self.path is not None and bundled.title_of(self.path) in bundled.FROZEN
        return Scorer(
            self._model, self._network, as_released=is_frozen or self._model.format_version == 1
        )


def _as_path(path: str | os.PathLike[str]) -> Path:
    check_type("path", path, str, os.PathLike)
    return Path(path or "")


def _as_text(name: object) -> str:
    if isinstance(name, str):
        return name
    if isinstance(name, Iterable):  # a row or a record, whose text would be judged as junk
        raise OptionError.of("`names` must each be text, not {}", type(name).__name__)
    return "" if is_missing(name) else str(name)
