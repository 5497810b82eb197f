"""Lists of words and phrases, which match whole words in any case and with any accents."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations
from pathlib import Path

from namignizer.alphabet import is_in_latin, is_unspaced, loose, normalise, unaccented

_WORD_LISTS = Path(__file__).with_name("word_lists")
_BREAK = re.compile(r"[\s!-/:-@\[-`{-~«»“”„…·¡¿]+|(?<=\d)(?=\D)|(?<=\D)(?=\d)")
_SHORTEST_RUN_TOGETHER = 6  # letters: "n a" is a placeholder, but Na is a name
_SHORTEST_INSIDE = 3  # letters of a word that is found with no space around it, as in Chinese


def words_in(text: str) -> list[str]:
    """Numbers are words of their own, as in user1."""
    is_plain = text.isascii() and text.isalpha()  # as most names are
    plain = text.lower() if is_plain else unaccented(normalise(text)).casefold()
    words = [plain] if plain.isalpha() else _BREAK.split(plain.replace("&", " and "))
    return [word if is_in_latin(word) else loose(word) or word for word in words if word]


class Phrases:
    """Each also stands for its words run together, if that is long enough to be unmistakable."""

    def __init__(self, entries: Iterable[str]) -> None:
        phrases = {tuple(words) for entry in entries if (words := words_in(entry))}
        joined = {"".join(words) for words in phrases}
        self._phrases = phrases | {
            (word,) for word in joined if len(word) >= _SHORTEST_RUN_TOGETHER
        }
        self._lengths = sorted({len(phrase) for phrase in self._phrases})
        self._first_words = {phrase[0] for phrase in self._phrases}
        self.single_words = {phrase[0] for phrase in self._phrases if len(phrase) == 1}

    def has(self, words: Sequence[str]) -> bool:
        return tuple(words) in self._phrases

    def found_in(self, words: Sequence[str]) -> list[Sequence[str]]:
        if len(words) == 1 and words[0] in self.single_words:
            return [words]
        if len(words) == 1:
            if not is_unspaced(word := words[0]):
                return []
            pairs = combinations(range(len(word) + 1), 2)
            inside = (word[start:end] for start, end in pairs if end - start >= _SHORTEST_INSIDE)
            return [[each] for each in inside if each in self.single_words]
        if self._first_words.isdisjoint(words):  # as with most names
            return []
        runs = (words[at : at + n] for n in self._lengths for at in range(len(words) - n + 1))
        return list(filter(self.has, runs))


@cache
def lists_in(file: str) -> dict[str, Phrases]:
    tables = tomllib.loads((_WORD_LISTS / f"{file}.toml").read_text("utf-8"))
    return {key: Phrases(re.split("[,\n]", text)) for key, text in tables.items()}
