"""Words that a user gives to `exclude` or `block`: in files, or as they are."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass

from namignizer.checks import several
from namignizer.errors import OptionError, keyword, quote

_FILE_NAME = re.compile(r".*\.(txt|csv|tsv|json|xlsx?|ods|gz)", re.IGNORECASE)

# A file of words, or a list in which each path is a file and each string is a word.
Words = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


@dataclass(frozen=True)
class WordList:
    files: tuple[str, ...]
    words: tuple[str, ...]

    @classmethod
    def of(cls, option: str, given: Words | None) -> "WordList":
        if isinstance(given, str):
            return cls((given,), ())
        items = several(option, given, str, os.PathLike)
        words = tuple(item for item in items if isinstance(item, str))
        if words and all(map(_FILE_NAME.fullmatch, words)):
            raise OptionError.of(
                "{} takes the text in a list as words: give {} as a Path",
                keyword(option),
                quote(words[0]),
            )
        return cls(tuple(os.fspath(item) for item in items if not isinstance(item, str)), words)

    def read(self) -> list[str]:
        words = list(self.words)
        for file in self.files:
            from namignizer.data_utils.tables.name_file import read_words  # slow to import

            words += read_words(file)
        return words
