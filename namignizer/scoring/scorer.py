"""Scores and verdicts for names as people type them."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, cast

from namignizer.alphabet import (
    MAX_NAME_LENGTH,
    as_turkish,
    is_in_latin,
    is_unspaced,
    normalise,
    unaccented,
)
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
    words_of,
)
from namignizer.options import ScoreOptions
from namignizer.scoring.calibration import UNUSUAL_SHARE
from namignizer.scoring.junk import MAYBE_PLACEHOLDER, JunkFinder
from namignizer.scoring.phrases import words_in
from namignizer.scoring.reads_as import NameReader, ReadsAs
from namignizer.scoring.score import FLAGGED, IMPLAUSIBLE, PLAUSIBLE, SEVERITY, UNUSUAL, Score
from namignizer.scoring.titles import bare_name, gender_of_titles
from namignizer.scoring.whole_names import MOST_WORDS, Cut, Guess, Written
from namignizer.scoring.words import Word, WordScorer

# As in Robert "Bob" Smith, Smith (Jones) and Kumar s/o Raman, and between words in other scripts.
_BETWEEN_WORDS = re.compile('[,/&()"“”„«»•‧＝゠،፡]')
_ANYBODY = "smith"  # stands for a name of which no word can be read
_OF_A_PERSON = ("origin", "origin_confidence", "gender", "gender_confidence", "year", "year_origin")
_FOREIGN_MARK = re.compile("[·・･＝]")  # Chinese and Japanese put one between foreign names.
_TWO_SYLLABLES = re.compile(r"\b([a-z]{1,5})-([a-z]{1,5})\b")


class Scorer:
    def __init__(self, model: SavedModel, lexicon: Lexicon, network: Network) -> None:
        self._model = model
        self._lexicon = lexicon
        self._known = lexicon.names
        # A model with kinds has learned the parts of people's names, and any other whole names.
        self._by_word = model.labels.has("kind")
        self._words = WordScorer(model, lexicon.without_fantasy(), network, self._by_word)
        has_origins = lexicon.labels.has("origin")
        self._reader = NameReader(lexicon, model) if has_origins else None

    def score(self, names: Sequence[str], options: ScoreOptions, junk: JunkFinder) -> list[Score]:
        typed: dict[str, Typed] = {}
        written: dict[str, Written] = {}
        for name in dict.fromkeys(names):
            bare = bare_name(name) if self._by_word and len(name) <= MAX_NAME_LENGTH else name
            typed[name] = self._read(bare)
            own_words = typed[name].parts
            if " " in "".join(own_words) and self._is_borne_by_nobody(own_words[0]):
                own_words = words_of(
                    own_words[0]
                )  # Juan García is a town, but it is read as a man.
            if not is_in_latin(bare) and typed[name].verdict != NOT_A_NAME:
                typed[name], own_words = self._in_other_scripts(bare, typed[name])
            if own_words and self._reader:
                written[name] = Written(
                    own_words[:MOST_WORDS], gender_of_titles(name, bare), self._hyphenated(bare)
                )

        compounds = {name: word for name in typed if (word := self._known_compound(name))}
        parts = {part for name in typed.values() for part in name.parts}
        for each in written.values():
            parts.update(filter(self._model.alphabet.can_spell, [*each.words, *each.hyphenated]))
        words = self._words.score(parts.union(compounds.values()), options.explain)
        for text in words if junk.allowed.single_words else ():
            if unaccented(text) in junk.allowed.single_words:
                words[text] = words[text]._replace(is_common=True)
        read = (
            self._reader.read([*written.values()], words, options.explain) if self._reader else ()
        )
        readings = dict(zip(written, read, strict=True))

        scores = {}
        for name, own in typed.items():
            reading = readings.get(name)
            if reading and is_unspaced(name) and _FOREIGN_MARK.search(name):
                # Its script says nothing of its origin, and its parts are words in text too.
                nobody = dict.fromkeys(_OF_A_PERSON)
                reading = reading._replace(junk=None, fields=nobody, labels={})
            spellings = _spellings(name, reading)
            own = _with_junk(own, spellings, reading, junk)
            score = self._judge(name, own, reading, words, options.flag_rate, compounds.get(name))
            if score.verdict in FLAGGED and any(junk.allowed.has(words_in(x)) for x in spellings):
                score = replace(score, verdict=PLAUSIBLE, reason=None)
            scores[name] = score
        return [scores[name] for name in names]

    def best_guesses(self, names: Sequence[tuple[Sequence[str], str | None]]) -> Iterator[Guess]:
        """For people, each as normalised words and any gender that is known. Nobody is judged.

        To be quick, the network reads only the words that the lexicon lacks.
        """
        reader = cast(NameReader, self._reader)

        @cache
        def readable(word: str) -> str:
            if is_in_latin(word):
                return "".join(read_typed(word, self._model.alphabet).parts)
            return word if reader.can_read(word) else ""

        written = [
            Written(
                tuple(filter(None, map(readable, words)))[:MOST_WORDS] or (_ANYBODY,), gender, []
            )
            for words, gender in names
        ]
        latin = sorted(filter(is_in_latin, {word for each in written for word in each.words}))
        bearers = self._lexicon.without_fantasy().look_up(latin).of_people().weights()
        unknown = {word for word, own in zip(latin, bearers.tolist(), strict=True) if not own}
        return reader.best_guesses(written, self._words.score(unknown, explain=False))

    def _read(self, name: str) -> Typed:
        """The words that the network is to score, in its letters and without punctuation."""
        alphabet, known = self._model.alphabet, self._known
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

    def _in_other_scripts(self, name: str, typed: Typed) -> tuple[Typed, Cut]:
        """What the network can still score, and the words as they were written.

        It stays as it is unless the lexicon has the script of each word that the network lacks.
        """
        latin: Cut = ()
        written: Cut = ()
        for word in words_of(_BETWEEN_WORDS.sub(" ", normalise(name))):
            if is_in_latin(word) and (parts := read_typed(word, self._model.alphabet).parts):
                latin, written = latin + parts, written + parts
            elif self._reader and self._reader.can_read(word):
                written += (word,)
            else:
                return typed, typed.parts
        return typed if typed.parts else Typed(latin, is_partial=True), written

    def _is_borne_by_nobody(self, name: str) -> bool:
        return self._by_word and not self._lexicon.look_up([name]).of_people().total_weight()

    def _hyphenated(self, name: str) -> list[str]:
        """Two short words that may be the syllables of one, as in Suk-hee, joined."""
        return list(map("".join, _TWO_SYLLABLES.findall(name.lower()))) if "-" in name else []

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
        reading: ReadsAs | None,
        words: dict[str, Word],
        flag_rate: float,
        compound: str | None,
    ) -> Score:
        if not (typed.parts or reading):
            return Score(name=name, verdict=typed.verdict or UNSCORABLE, reason=typed.reason)
        own = [words[part] for part in typed.parts]
        fields: dict[str, Any] = {"verdict": PLAUSIBLE}
        if own:
            fields = self._by_the_oddest(own, flag_rate)
        if reading and typed.is_partial:
            fields |= {"known": reading.is_known, "scored_as": " ".join(reading.parts)}
            if fields["verdict"] == PLAUSIBLE and reading.is_doubtful and not reading.is_known:
                fields |= {"verdict": UNUSUAL, "reason": "more like other text than a name"}
        else:
            given = reading.given_name if reading and reading.given_name in words else own[0].text
            fields |= _of_the_letters(own) | words[compound or given].label_fields
        if reading and reading.is_known and fields["verdict"] == IMPLAUSIBLE:
            fields |= {"verdict": PLAUSIBLE, "reason": None, "known": True}  # in its own script
        if typed.verdict:
            fields |= {"verdict": typed.verdict, "reason": typed.reason}
        if reading:
            fields |= reading.fields
            if reading.labels:
                fields["labels"] = fields.get("labels", {}) | reading.labels
            if fields["verdict"] in FLAGGED:  # Junk reads as nobody.
                fields = {key: fields[key] for key in fields if key not in _OF_A_PERSON}
        return Score(name=name, **fields)

    def _by_the_oddest(self, words: list[Word], flag_rate: float) -> dict[str, Any]:
        """A name is as odd as its oddest word."""
        worst = words[0]
        if len(words) > 1:
            worst = max(words, key=lambda w: (SEVERITY[self._verdict(w, flag_rate)[0]], -w.rank))
        verdict, reason = self._verdict(worst, flag_rate)
        if reason and len(words) > 1:
            reason = phrase("{}: {}", worst.text, reason)
        held_out = self._words.held_out
        percentile = 100 * worst.rank / held_out if held_out else None
        return {"verdict": verdict, "reason": reason, "percentile": percentile}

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


def _of_the_letters(words: list[Word]) -> dict[str, Any]:
    log_prob, scored_as = sum([w.log_prob for w in words]), " ".join([w.text for w in words])
    return {
        "log_prob": log_prob,
        "perplexity": math.exp(min(-log_prob / (len(scored_as) + 1), 700)),
        "known": all(word.is_known for word in words),
        "scored_as": scored_as,
        "letters": sum([word.letters for word in words], ()) or None,
    }


def _spellings(name: str, reading: ReadsAs | None) -> list[str]:
    """For a list of words to match: 王伟 is 王 伟 too."""
    if reading and is_unspaced(name):
        return list(dict.fromkeys([name, "".join(reading.parts), " ".join(reading.parts)]))
    return [name]


def _with_junk(
    typed: Typed, spellings: list[str], reading: ReadsAs | None, junk: JunkFinder
) -> Typed:
    """A word list's reason says more than "holds digits" does."""
    if typed.reason in (TOO_LONG, EMAIL):
        return typed
    reason = junk.reason(spellings, reading.junk if reading else None)
    if reason == MAYBE_PLACEHOLDER and not typed.verdict:
        return typed._replace(verdict=UNUSUAL, reason=reason)
    return typed._replace(verdict=NOT_A_NAME, reason=reason) if reason else typed


def _rounded_up(rate: float) -> float:
    """To two significant digits."""
    scale = 10 ** (1 - math.floor(math.log10(rate)))
    return math.ceil(rate * scale) / scale
