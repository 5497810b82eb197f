"""What the model makes of single words: their probability, their rank, and what they read as."""

import re
from collections.abc import Iterator, Sequence, Set
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from namignizer.alphabet import END, to_ascii, unaccented
from namignizer.lexicon.entries import Entries
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import GIVEN, Label, LabelSet
from namignizer.model.model_file import SavedModel
from namignizer.model.network import ForwardPass, Network, forward, forward_in_chunks
from namignizer.scoring.calibration import Calibration
from namignizer.scoring.score import END_LETTER, LetterScore

GUESSES = 3
_DOUBLED = re.compile(r"(.{3,5})\1$")
_ONE_SIDED = 0.95
_SURELY_NOT_GIVEN = 0.03  # the network's chance that an unknown word is a given name

Reading = dict[str, Any]  # fields of a `Score`


def _is_plain(text: str) -> bool:
    return text.isascii() and text.isalpha()


class Word(NamedTuple):
    text: str
    rank: float  # held-out names below it; with none held out, its odds against random typing
    is_known: bool
    is_common: bool
    log_prob: float
    label_fields: dict[str, Any]
    letters: tuple[LetterScore, ...]
    guesses: np.ndarray  # the network's chance of each value of the `guessed_labels`, then a 0


def guessed_labels(labels: LabelSet) -> list[Label]:
    return [x for x in labels if x.name in ("kind", "gender", "origin") and len(x.values) > 1]


class WordScorer:
    def __init__(
        self, model: SavedModel, lexicon: Lexicon, network: Network, by_word: bool
    ) -> None:
        self._model = model
        self._network = network
        self._lexicon = lexicon
        self._reader = LabelReader(model, lexicon, network)
        self._calibration = Calibration(model, lexicon, by_word)
        self.held_out = self._calibration.size

    def score(self, texts: Set[str], explain: bool) -> dict[str, Word]:
        plain = {text: self._without_accents(text) for text in texts if not _is_plain(text)}
        spellings = sorted({*texts}.union(*plain.values()))
        words = {word.text: word for word in self._words(spellings, explain)}
        for text, others in plain.items():
            forms = [words[text], *(words[other] for other in others)]
            words[text] = words[text]._replace(
                rank=max(form.rank for form in forms),
                is_common=any(form.is_common for form in forms),
                is_known=any(form.is_known for form in forms),
            )
        return words

    def _without_accents(self, text: str) -> set[str]:
        """A name's accents must not count against it, so it is also judged without them."""
        forms = {unaccented(text), to_ascii(text)}
        return {form for form in forms if form and not form.strip(self._model.alphabet.letters)}

    def _words(self, texts: Sequence[str], explain: bool) -> Iterator[Word]:
        model, calibration = self._model, self._calibration
        rank = calibration.names_below if calibration.size else calibration.log_odds
        guesses = min(GUESSES, len(model.alphabet)) if explain else 0
        for chunk, result in forward_in_chunks(
            self._network, model.alphabet, texts, guesses=guesses
        ):
            entries = self._lexicon.look_up(chunk, in_any_spelling=True)
            yield from map(
                Word,
                chunk,
                rank(result.targets, result.letter_log_probs).tolist(),
                (entries.weights() > 0).tolist(),
                self._are_common(chunk, entries).tolist(),
                result.log_probs.tolist(),
                self._reader.read(entries.of_main_kind(), result, explain),
                self._letters(chunk, result) if explain else [()] * len(chunk),
                self._guesses(result),
            )

    def _guesses(self, result: ForwardPass) -> np.ndarray:
        """[words, values]."""
        outputs, labels = result.last_outputs, guessed_labels(self._model.labels)
        chances = [self._network.label_probabilities(each.name, outputs) for each in labels]
        return np.hstack([*chances, np.zeros((len(outputs), 1), np.float32)])

    def _are_common(self, texts: Sequence[str], entries: Entries) -> np.ndarray:
        """A list of names with no counts is taken to hold its well-known ones."""
        are_common = entries.weights() > 0
        are_common[are_common] = self._lexicon.are_well_known(list(compress(texts, are_common)))
        are_common |= entries.of_people().uncounted().weights() > 0
        # Yueyue would pass for typing, but it is the given name Yue, doubled.
        doubled = {at: found[1] for at, text in enumerate(texts) if (found := _DOUBLED.match(text))}
        halves = self._lexicon.look_up(list(doubled.values())).where(kind=GIVEN)
        are_common[list(doubled)] |= halves.uncounted().weights() > 0
        return are_common

    def _letters(
        self, parts: Sequence[str], result: ForwardPass
    ) -> Iterator[tuple[LetterScore, ...]]:
        shown = [*self._model.alphabet.letters]
        shown.insert(END, END_LETTER)
        rows = zip(parts, result.letter_log_probs.tolist(), result.expected.tolist(), strict=True)
        for part, log_probs, expected in rows:
            yield tuple(
                LetterScore(letter, -log_prob, tuple(shown[token] for token in tokens))
                for letter, log_prob, tokens in zip(
                    [*part, END_LETTER], log_probs, expected, strict=False
                )
            )


class LabelReader:
    """What a word reads as: its labels by the lexicon, or else by the network."""

    def __init__(self, model: SavedModel, lexicon: Lexicon, network: Network) -> None:
        self._model = model
        self._network = network
        self._lexicon = lexicon
        # Traits are read more surely within a style, and the default one is a fair guess. But that
        # takes a second pass of the network, which the bundled model is too large to afford.
        style = {} if model.uses_bundled_lexicon else model.labels.styles_in(model.default_labels)
        self._trait_reader = Network.of(model, style) if style else None
        self._usual_origin = model.default_labels.get("origin")
        # A known name's lack of a trait means something only if other names have that trait.
        self._recorded_traits = [x for x in model.labels.traits if lexicon.entries.values(x.name)]

    def read(self, entries: Entries, result: ForwardPass, explain: bool) -> list[Reading]:
        is_known = entries.weights() > 0
        is_given = self._are_given_names(entries, is_known, result)
        readings: list[Reading] = [{"labels": {}} if explain else {} for _ in is_known]
        for_traits = forward(self._trait_reader, result.targets) if self._trait_reader else result
        for label in self._model.labels:
            if len(label.values) < 2 or (label.is_style and not explain):
                continue
            guessed = _may_guess(label, is_known & (label in self._recorded_traits), is_given)
            if not label.is_style:
                own = entries if label.is_of_a_person else self._of_one_origin(entries, readings)
                totals = own.weights_by(label.name)
                has_facts = totals.sum(axis=1) > 0
                if label.is_of_a_person:
                    has_facts &= is_given | _is_one_sided(totals, entries.weights())
                    guessed &= is_given
                shares = totals[has_facts] / totals[has_facts].sum(axis=1, keepdims=True)
                _note(readings, has_facts, label, label.recorded_fields(shares), shares)
                guessed &= ~has_facts
            vectors = (result if label.is_style else for_traits).last_outputs
            chances = self._chances(label, vectors[guessed])
            _note(readings, guessed, label, label.score_fields(chances), chances)
        for reading in readings if self._usual_origin else ():
            if "year" in reading:  # The network's sense of an era is mostly of the default origin.
                reading.setdefault("year_origin", self._usual_origin)
        return readings

    def _of_one_origin(self, entries: Entries, readings: list[Reading]) -> Entries:
        """A name's era differs by origin, so only the one with most of its dated bearers counts.

        That origin is noted in the name's reading.
        """
        if not entries.labels.has("origin"):
            return entries
        dated = entries.with_any("decade").of_main_value("origin")
        for place, origin in zip(
            dated.places().tolist(), dated.first_values("origin"), strict=True
        ):
            readings[place]["year_origin"] = origin
        return dated

    def _chances(self, label: Label, vectors: np.ndarray) -> np.ndarray:
        chances = self._network.label_probabilities(label.name, vectors)
        return self._lexicon.ruling_out_fantasy(label, chances)

    def _are_given_names(
        self, entries: Entries, is_known: np.ndarray, result: ForwardPass
    ) -> np.ndarray:
        """In a model without given names as a kind, every name counts as one."""
        kinds = self._model.labels["kind"].values if self._model.labels.has("kind") else ()
        if GIVEN not in kinds:
            return np.ones(len(is_known), bool)
        recorded = entries.where(kind=GIVEN).weights() > 0
        chances = self._network.label_probabilities("kind", result.last_outputs)
        return np.where(is_known, recorded, chances[:, kinds.index(GIVEN)] > _SURELY_NOT_GIVEN)


def _is_one_sided(by_gender: np.ndarray, in_all: np.ndarray) -> np.ndarray:
    """Most Kowalskas are on lists of women, and hardly any on one of men. Nowak is on both."""
    return (by_gender.max(axis=1) >= _ONE_SIDED * by_gender.sum(axis=1)) & (
        by_gender.max(axis=1) > in_all / 2
    )


def _may_guess(label: Label, is_known: np.ndarray, is_given: np.ndarray) -> np.ndarray:
    """A surname or a place has no decade, and no gender unless its records say so."""
    if label.is_style:
        return np.ones(len(is_known), bool)
    return ~is_known | is_given if label.is_of_a_person else ~is_known & is_given


def _note(
    readings: list[Reading],
    which: np.ndarray,
    label: Label,
    fields: dict[str, list[Any]],
    chances: np.ndarray,
) -> None:
    for row, place in enumerate(np.flatnonzero(which).tolist()):
        reading = readings[place]
        for name, values in fields.items():
            reading[name] = values[row]
        if "labels" in reading:
            reading["labels"][label.name] = likeliest(label.values, chances[row])


def likeliest(values: Sequence[str], chances: np.ndarray) -> list[dict[str, Any]]:
    best = np.argsort(-chances, kind="stable")[:GUESSES]
    return [{"value": values[i], "probability": round(float(chances[i]), 6)} for i in best]
