"""Scores and verdicts for names as people type them."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from namignizer.alphabet import MAX_NAME_LENGTH, as_turkish, normalise, unaccented
from namignizer.cultures import in_latin_letters
from namignizer.errors import Message, Piece, joined, phrase
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network
from namignizer.model.typed_names import (
    EMAIL,
    NOT_A_NAME,
    TOO_LONG,
    UNSCORABLE,
    Typed,
    read_typed,
)
from namignizer.options import ScoreOptions
from namignizer.scoring.calibration import UNUSUAL_SHARE
from namignizer.scoring.junk import MAYBE_PLACEHOLDER, JunkFinder
from namignizer.scoring.phrases import words_in
from namignizer.scoring.score import FLAGGED, IMPLAUSIBLE, PLAUSIBLE, SEVERITY, UNUSUAL, Score
from namignizer.scoring.titles import bare_name
from namignizer.scoring.words import Word, WordScorer

# As in Robert "Bob" Smith, Smith (Jones) and Kumar s/o Raman, and between words in other scripts.
_BETWEEN_WORDS = re.compile('[,/&()"“”„«»•‧＝゠،፡]')


class Scorer:
    def __init__(self, model: SavedModel, lexicon: Lexicon, network: Network) -> None:
        self._model = model
        self._known = lexicon.names
        # A model with kinds has learned the parts of people's names, and any other whole names.
        self._by_word = model.labels.has("kind")
        self._words = WordScorer(model, lexicon.without_fantasy(), network, self._by_word)

    def score(self, names: Sequence[str], options: ScoreOptions, junk: JunkFinder) -> list[Score]:
        typed = {name: _with_junk(name, self._read(name), junk) for name in set(names)}
        compounds = {name: word for name in typed if (word := self._known_compound(name))}
        parts = {part for name in typed.values() for part in name.parts}
        words = self._words.score(parts.union(compounds.values()), options.explain)
        for text in words if junk.allowed.single_words else ():
            if unaccented(text) in junk.allowed.single_words:
                words[text] = words[text]._replace(is_common=True)
        scores = {
            name: self._judge(name, typed[name], words, options.flag_rate, compounds.get(name))
            for name in typed
        }
        for name, score in scores.items():
            if score.verdict in FLAGGED and junk.allowed.has(words_in(name)):
                scores[name] = replace(score, verdict=PLAUSIBLE, reason=None)
        return [scores[name] for name in names]

    def _read(self, name: str) -> Typed:
        """The words to score: in the model's letters, and without titles or punctuation."""
        alphabet, known = self._model.alphabet, self._known
        if self._by_word and len(name) <= MAX_NAME_LENGTH:
            name = bare_name(name)
        typed = read_typed(name, alphabet)
        if typed.reason == TOO_LONG:
            return typed
        if "I" in name and normalise(name) not in known and as_turkish(name) in known:
            return Typed((as_turkish(name),))
        if typed.parts and name.isalpha():
            return typed

        if typed.verdict == NOT_A_NAME:
            name = _BETWEEN_WORDS.sub(" ", name)
            spaced = read_typed(name, alphabet)
            if spaced.verdict == NOT_A_NAME:
                return typed
            typed = spaced
        if typed.verdict == UNSCORABLE:
            name = in_latin_letters(normalise(name))
            romanised = read_typed(name, alphabet)
            if not romanised.parts:
                return typed
            typed = romanised
        # A full name is a given name and a surname, but a known one such as Ó Briain is whole.
        if not self._by_word or all(part in known for part in typed.parts):
            return typed
        by_word = read_typed(name, alphabet, by_word=True)
        return by_word if by_word.parts else typed

    def _known_compound(self, name: str) -> str | None:
        """The first word, if the data has it without its hyphen: Jean-Luc is Jeanluc, not Jean."""
        if "-" not in name:
            return None
        first = normalise(name[:MAX_NAME_LENGTH]).partition(" ")[0]
        joined = unaccented(first.replace("-", ""))
        return joined if "-" in first and joined in self._known else None

    def _judge(
        self,
        name: str,
        typed: Typed,
        words: dict[str, Word],
        flag_rate: float,
        compound: str | None,
    ) -> Score:
        if not typed.parts:
            return Score(name=name, verdict=typed.verdict or UNSCORABLE, reason=typed.reason)
        own = [words[part] for part in typed.parts]
        log_prob, scored_as = sum([word.log_prob for word in own]), " ".join(typed.parts)
        # A name is as odd as its oddest part.
        worst = own[0]
        if len(own) > 1:
            worst = max(own, key=lambda w: (SEVERITY[self._verdict(w, flag_rate)[0]], -w.rank))
        verdict, reason = self._verdict(worst, flag_rate)
        if reason and len(own) > 1:
            reason = phrase("{}: {}", worst.text, reason)
        held_out = self._words.held_out
        return Score(
            name=name,
            log_prob=log_prob,
            perplexity=math.exp(min(-log_prob / (len(scored_as) + 1), 700)),
            percentile=100 * worst.rank / held_out if held_out else None,
            verdict=typed.verdict or verdict,
            reason=typed.reason or reason,
            known=all(word.is_known for word in own),
            scored_as=scored_as,
            **words[compound or typed.parts[0]].label_fields,
            letters=sum([word.letters for word in own], ()) or None,
        )

    def _verdict(self, word: Word, flag_rate: float) -> tuple[str, str | None]:
        """And the reason. A known name is never flagged."""
        held_out = self._words.held_out
        if word.is_common:
            return PLAUSIBLE, None
        if not held_out:
            unusual = word.rank < 0 and not word.is_known
            reason = "more like random typing than a name; no held-out names to set a flag rate by"
            return (UNUSUAL, reason) if unusual else (PLAUSIBLE, None)
        flagged = (word.rank + 1) / (held_out + 1) <= flag_rate
        if not flagged and word.rank >= UNUSUAL_SHARE * held_out:
            return PLAUSIBLE, None
        if word.is_known:
            return UNUSUAL, "a known name, with a rare spelling"
        if flagged:
            return IMPLAUSIBLE, f"less name-like than {100 - 100 * flag_rate:.10g}% of real names"
        reason = f"among the least name-like {UNUSUAL_SHARE:.0%}"
        if word.rank == 0:
            lowest = _rounded_up(1 / (held_out + 1))
            flag = Message.of(Piece("--flag-rate", "flag_rate"))
            advice = phrase(
                "with {:,} held-out names, flagging needs {} {:g}", held_out, flag, lowest
            )
            reason = joined("; ", [reason, advice])
        return UNUSUAL, reason


def _with_junk(name: str, typed: Typed, junk: JunkFinder) -> Typed:
    """A word list's reason says more than "holds digits" does."""
    reason = None if typed.reason in (TOO_LONG, EMAIL) else junk.reason(name)
    if reason == MAYBE_PLACEHOLDER and not typed.verdict:
        return Typed(typed.parts, UNUSUAL, reason)
    return Typed(typed.parts, NOT_A_NAME, reason) if reason else typed


def _rounded_up(rate: float) -> float:
    """To two significant digits."""
    scale = 10 ** (1 - math.floor(math.log10(rate)))
    return math.ceil(rate * scale) / scale
