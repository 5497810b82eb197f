"""Scores and verdicts for names as people type them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from namignizer.model.alphabet import END, MAX_NAME_LENGTH, normalise, unaccented
from namignizer.model.network import Network
from namignizer.model.saved_model import SavedModel
from namignizer.model.spelling import Spelled, spell_in_chunks
from namignizer.sampler.scoring.calibration import UNUSUAL, Calibration
from namignizer.sampler.scoring.readings import GUESSES, Reader
from namignizer.sampler.scoring.score import END_LETTER, VERDICTS, LetterScore, Score
from namignizer.sampler.typed_names import UNSCORABLE, Typed, read_typed


class _Word(NamedTuple):
    """What the model makes of one part of a name."""

    rank: float  # held-out names below it; with none held out, its odds against random typing
    text: str
    is_known: bool
    log_prob: float
    label_fields: dict[str, Any]
    letters: tuple[LetterScore, ...]


class Scorer:
    def __init__(self, model: SavedModel, network: Network, *, by_records: bool = True) -> None:
        self._model = model
        self._network = network
        self._known = model.known_names
        self._reader = Reader(model, network, by_records=by_records)
        self._by_records = by_records
        self._by_word = model.knows_kinds
        self._calibration = Calibration(model)

    def score(self, names: Sequence[str], flag_rate: float, explain: bool) -> list[Score]:
        typed = {name: self._read(name) for name in set(names)}
        parts = {part for name in typed.values() for part in name.parts}
        plain = self._without_accents(parts)
        compounds = {name: word for name in typed if (word := self._known_compound(name))}
        spellings = sorted(parts.union(plain.values(), compounds.values()))
        words = {word.text: word for word in self._words(spellings, explain)}
        for part, other in plain.items():
            if words[other].rank > words[part].rank:
                words[part] = words[part]._replace(rank=words[other].rank)
        scores = {
            name: self._judge(name, typed[name], words, flag_rate, compounds.get(name))
            for name in typed
        }
        return [scores[name] for name in names]

    def _read(self, name: str) -> Typed:
        """A full name is a given name and a surname, but a known one such as Ó Briain is whole."""
        typed = read_typed(name, self._model.alphabet)
        if not self._by_word or name.isalpha() or all(part in self._known for part in typed.parts):
            return typed
        return read_typed(name, self._model.alphabet, by_word=True)

    def _known_compound(self, name: str) -> str | None:
        """The first word, if the data has it without its hyphen: Jean-Luc is Jeanluc, not Jean."""
        if "-" not in name or not self._by_records:
            return None
        first = normalise(name[:MAX_NAME_LENGTH]).partition(" ")[0]
        joined = unaccented(first.replace("-", ""))
        return joined if "-" in first and joined in self._known else None

    def _without_accents(self, parts: Iterable[str]) -> dict[str, str]:
        """A model of many origins must not hold one origin's accents against another's names."""
        if not self._by_word:
            return {}
        letters = self._model.alphabet.letters
        plain = {part: unaccented(part) for part in parts if not part.isascii()}
        return {part: own for part, own in plain.items() if own and not own.strip(letters)}

    def _words(self, parts: Sequence[str], explain: bool) -> Iterator[_Word]:
        alphabet, calibration = self._model.alphabet, self._calibration
        rank = calibration.names_below if calibration.size else calibration.log_odds
        guesses = min(GUESSES, len(alphabet)) if explain else 0
        for chunk, spelled in spell_in_chunks(self._network, alphabet, parts, guesses=guesses):
            yield from map(
                _Word,
                rank(spelled.targets, spelled.letter_log_probs).tolist(),
                chunk,
                [part in self._known for part in chunk],
                spelled.log_probs.tolist(),
                self._reader.read(chunk, spelled, explain),
                self._letters(chunk, spelled) if explain else [()] * len(chunk),
            )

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

    def _judge(
        self,
        name: str,
        typed: Typed,
        words: dict[str, _Word],
        flag_rate: float,
        compound: str | None,
    ) -> Score:
        if not typed.parts:
            return Score(name=name, verdict=typed.verdict or UNSCORABLE, reason=typed.reason)
        own = [words[part] for part in typed.parts]
        log_prob, scored_as = sum([word.log_prob for word in own]), " ".join(typed.parts)
        # A name is as odd as its oddest part. Parts that are known names cannot be flagged.
        worst = own[0]
        if len(own) > 1:
            worst = max(own, key=lambda word: (self._verdict(word, flag_rate)[0], -word.rank))
        severity, reason = self._verdict(worst, flag_rate)
        if reason and len(own) > 1:
            reason = f"{worst.text}: {reason}"
        held_out = self._calibration.size
        return Score(
            name=name,
            log_prob=log_prob,
            perplexity=math.exp(min(-log_prob / (len(scored_as) + 1), 700)),
            percentile=100 * worst.rank / held_out if held_out else None,
            verdict=typed.verdict or VERDICTS[severity],
            reason=typed.reason or reason,
            known=all(word.is_known for word in own),
            scored_as=scored_as,
            **words[compound or typed.parts[0]].label_fields,
            letters=sum([word.letters for word in own], ()) or None,
        )

    def _verdict(self, word: _Word, flag_rate: float) -> tuple[int, str | None]:
        """A place in VERDICTS, and the reason."""
        held_out = self._calibration.size
        if not held_out:
            unusual = word.rank < 0 and not word.is_known
            reason = "more like random typing than a name; no held-out names to set a flag rate by"
            return (1, reason) if unusual else (0, None)
        flagged = (word.rank + 1) / (held_out + 1) <= flag_rate
        if not flagged and word.rank >= UNUSUAL * held_out:
            return 0, None
        if word.is_known:
            return 1, "a known name, with a rare spelling"
        if flagged:
            return 2, f"less name-like than {100 - 100 * flag_rate:.10g}% of real names"
        reason = f"among the least name-like {UNUSUAL:.0%}"
        if word.rank == 0:
            lowest = _rounded_up(1 / (held_out + 1))
            reason += f"; with {held_out:,} held-out names, flagging needs --flag-rate {lowest:g}"
        return 1, reason


def _rounded_up(rate: float) -> float:
    """To two significant digits."""
    scale = 10 ** (1 - math.floor(math.log10(rate)))
    return math.ceil(rate * scale) / scale
