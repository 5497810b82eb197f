"""What the model makes of single words: their probability, their rank, and what they read as."""

from collections.abc import Iterator, Sequence, Set
from typing import Any, NamedTuple

from namignizer.model.alphabet import END, to_ascii, unaccented
from namignizer.model.facts import bearers_of
from namignizer.model.network import Network
from namignizer.model.saved_model import SavedModel
from namignizer.model.spelling import Spelled, spell_in_chunks
from namignizer.scoring.calibration import Calibration
from namignizer.scoring.readings import GUESSES, Reader
from namignizer.scoring.score import END_LETTER, LetterScore

_MANY_BEARERS = 100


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
    is_known_but_for_accents: bool = False


class WordScorer:
    def __init__(self, model: SavedModel, network: Network, *, by_records: bool) -> None:
        self._model = model
        self._network = network
        self._by_records = by_records
        self._reader = Reader(model, network, by_records=by_records)
        self._calibration = Calibration(model)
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
                is_known_but_for_accents=any(form.is_known_but_for_accents for form in forms),
            )
        return words

    def _without_accents(self, text: str) -> set[str]:
        """A model of many origins must not hold one origin's accents against another's names."""
        if not self._model.knows_kinds:
            return set()
        forms = {unaccented(text), to_ascii(text)}
        return {form for form in forms if form and not form.strip(self._model.alphabet.letters)}

    def _words(self, texts: Sequence[str], explain: bool) -> Iterator[Word]:
        model, calibration = self._model, self._calibration
        rank = calibration.names_below if calibration.size else calibration.log_odds
        guesses = min(GUESSES, len(model.alphabet)) if explain else 0
        for chunk, spelled in spell_in_chunks(
            self._network, model.alphabet, texts, guesses=guesses
        ):
            known = [text in model.known_names for text in chunk]
            yield from map(
                Word,
                chunk,
                rank(spelled.targets, spelled.letter_log_probs).tolist(),
                known,
                ((bearers_of(model, chunk) >= _MANY_BEARERS) & self._by_records).tolist(),
                spelled.log_probs.tolist(),
                self._reader.read(chunk, spelled, explain),
                self._letters(chunk, spelled) if explain else [()] * len(chunk),
                map(self._is_known_but_for_accents, chunk, known),
            )

    def _is_known_but_for_accents(self, text: str, is_known: bool) -> bool:
        """Forms often lose the accents: Lukasz is Łukasz."""
        return is_known or (self._model.knows_kinds and text in self._model.known_names.unaccented)

    def _letters(self, parts: Sequence[str], spelled: Spelled) -> Iterator[tuple[LetterScore, ...]]:
        shown = [*self._model.alphabet.letters]
        shown.insert(END, END_LETTER)
        rows = zip(parts, spelled.letter_log_probs.tolist(), spelled.expected.tolist(), strict=True)
        for part, log_probs, expected in rows:
            yield tuple(
                LetterScore(letter, -log_prob, tuple(shown[token] for token in tokens))
                for letter, log_prob, tokens in zip(
                    [*part, END_LETTER], log_probs, expected, strict=False
                )
            )
