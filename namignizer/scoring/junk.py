"""The junk that only its words give away: placeholders, companies, obscene phrases, initials."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

from namignizer.alphabet import normalise, unaccented
from namignizer.lexicon.lexicon import Lexicon

_WORD_LISTS = Path(__file__).with_name("word_lists")
PLACEHOLDER, INITIALS = "a placeholder", "only initials"
MAYBE_PLACEHOLDER = "a placeholder, but a real name too"
_NAMES_OF_ONE_LETTER = "oO"  # Korean
_FEW_CONSONANTS = re.compile("(?!.[lr].)[b-df-hj-np-tv-xz]{2,3}", re.IGNORECASE | re.ASCII)
_SHORTEST_PIECE = 4  # of a run-together placeholder, such as testname
_ABBREVIATION_AT_END = re.compile(r"[a-z].*\b[A-Z]{2,}\W*$|\.\W*$|\w[./]\w\W*$|\b(SpA|ApS|Oy)$")

_BREAK = re.compile(r"[\s!-/:-@\[-`{-~«»“”„…·¡¿]+|(?<=\d)(?=\D)|(?<=\D)(?=\d)")
_SHORTEST_RUN_TOGETHER = 6  # letters: "n a" is a placeholder, but Na is a name


class JunkFinder:
    def __init__(self, lexicon: Lexicon, blocked: Iterable[str]) -> None:
        self._blocked = Phrases(blocked)
        self._lexicon = lexicon

    def reason(self, text: str) -> str | None:
        words = words_in(text)
        spelled_out = _with_letters_joined(words)  # L.L.C.
        if self._blocked.occur_in(words):
            return "blocked"
        obscene = lists_in("obscene_phrases")["anywhere"]
        if obscene.occur_in(words) or obscene.occur_in(spelled_out):
            return "an obscene phrase"
        if lists_in("placeholders")["also_names"].has(words):
            return MAYBE_PLACEHOLDER
        if self._is_company(text, spelled_out):
            return "a company"
        if is_placeholder(words):
            return PLACEHOLDER
        return INITIALS if self._is_initials(text, words) else None

    def _is_company(self, text: str, words: Sequence[str]) -> bool:
        forms = lists_in("companies")
        if forms["anywhere"].occur_in(words):
            return True
        if len(words) < 2 or not forms["abbreviated"].has(words[-1:]):
            return False
        is_abbreviated = bool(_ABBREVIATION_AT_END.search(text.strip()))
        return is_abbreviated and not self._lexicon.is_given_name(words[0])

    def _is_initials(self, text: str, words: Sequence[str]) -> bool:
        """One kanji is a whole name, and so are the Vietnamese Ý, the Korean O, Ng and Vlk."""
        text = text.strip()
        if self._lexicon.labels.has("kind") and _FEW_CONSONANTS.fullmatch(text):
            return words[0] not in self._lexicon.names
        if not words or not all(len(word) == 1 and word.upper() != word for word in words):
            return False
        return len(text) > 1 or (text.isascii() and text not in _NAMES_OF_ONE_LETTER)


def is_placeholder(words: Sequence[str]) -> bool:
    lists = lists_in("placeholders")
    words = [word for word in words if not word.isdigit()]
    if lists["alone"].has(words) or lists["anywhere"].occur_in(words):
        return True
    sure, linking = lists["alone"].single_words, lists["linking"].single_words
    if len(words) == 1:
        return _is_run_together(words[0], sure, linking)
    others = [word for word in words if word not in sure]
    return len(others) < len(words) and all(
        len(word) == 1 or word in linking or word in lists["also_names"].single_words
        for word in others
    )


def _is_run_together(word: str, sure: set[str], linking: set[str]) -> bool:
    for cut in range(_SHORTEST_PIECE, len(word) - _SHORTEST_PIECE + 1):
        if word[cut:] in sure and (word[:cut] in sure or word[:cut] in linking):
            return True
    return False


def _with_letters_joined(words: list[str]) -> list[str]:
    if len(words) == 1:
        return words
    joined = []
    for is_letter, run in groupby(words, lambda word: len(word) == 1):
        own = list(run)
        joined += ["".join(own)] if is_letter else own
    return joined


def words_in(text: str) -> list[str]:
    """Numbers are words of their own, as in user1."""
    plain = unaccented(normalise(text)).casefold()
    if plain.isalpha():
        return [plain]
    return [word for word in _BREAK.split(plain.replace("&", " and ")) if word]


class Phrases:
    """Words and phrases, matched as whole words in any case and with any accents.

    Each also stands for its words run together, if that is long enough to be unmistakable.
    """

    def __init__(self, entries: Iterable[str]) -> None:
        phrases = {tuple(words) for entry in entries if (words := words_in(entry))}
        joined = {"".join(words) for words in phrases}
        self._phrases = phrases | {
            (word,) for word in joined if len(word) >= _SHORTEST_RUN_TOGETHER
        }
        self._lengths = sorted({len(phrase) for phrase in self._phrases})
        self.single_words = {phrase[0] for phrase in self._phrases if len(phrase) == 1}

    def has(self, words: Sequence[str]) -> bool:
        return tuple(words) in self._phrases

    def occur_in(self, words: Sequence[str]) -> bool:
        if len(words) == 1:
            return words[0] in self.single_words
        return any(
            self.has(words[start : start + length])
            for length in self._lengths
            for start in range(len(words) - length + 1)
        )


@cache
def lists_in(file: str) -> dict[str, Phrases]:
    tables = tomllib.loads((_WORD_LISTS / f"{file}.toml").read_text("utf-8"))
    return {key: Phrases(re.split("[,\n]", text)) for key, text in tables.items()}
