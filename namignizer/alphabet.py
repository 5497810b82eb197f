"""What a name is made of: its one normal spelling, and letters to ids and back."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from anyascii import anyascii

from namignizer.errors import DataError, quote

END = 0  # the token that starts a name, ends it, and pads its row
MAX_NAME_LENGTH = 100
MAX_ALPHABET_SIZE = 5_000
SEPARATORS = " -'.·・"
_INNER_MARKS = "\u200c\u200d\u05f3\u05f4\u05be\u0f0b"  # Persian, Indic, Hebrew, Tibetan spelling
_ONE_STYLE = str.maketrans(
    dict.fromkeys("’‘‛`´ʼʻ′", "'")
    | dict.fromkeys("‐‑‒–—", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")  # invisible
)
# Bearers type these in more than one way. India's scripts lay out their letters as Devanagari does.
_ONE_WAY = str.maketrans(
    dict(zip("أإآٱةىёς", "ااااهيеσ", strict=True))
    | dict.fromkeys(SEPARATORS + _INNER_MARKS + "\u0640\u093c", "")
    | {chr(mark): "" for mark in [*range(0x591, 0x5C8), *range(0x64B, 0x660)]}  # vowel points
    | {chr(katakana): chr(katakana - 0x60) for katakana in range(0x30A1, 0x30F7)}
    | {chr(at): chr(0x900 + at % 0x80) for at in [*range(0x980, 0xB00), *range(0xC00, 0xC80)]}
)
LATIN = "LATIN"
CJK = "CJK"  # Chinese characters and kana, which one Japanese word may mix
UNSPACED = (CJK, "HANGUL")
DOT_ABOVE = "\u0307"  # Python's lower case leaves this after the i of İ.


def normalise(name: str) -> str:
    """Lower case, composed accents, single spaces, and one style of apostrophe and hyphen."""
    if name.isascii():
        return tidy(name.lower())
    return unicodedata.normalize("NFC", tidy(name).lower().replace("i" + DOT_ABOVE, "i"))


def tidy(name: str) -> str:
    """As `normalise`, but with its capitals kept."""
    if name.isascii():
        return " ".join(name.replace("`", "'").split())
    return " ".join(unicodedata.normalize("NFC", name).translate(_ONE_STYLE).split())


def capitalise(name: str) -> str:
    """A capital at the start, and after each space or hyphen."""
    if name.isalpha():
        return _capital(name[0]) + name[1:]
    return re.sub(r"(?<![^ -]).", lambda first: _capital(first[0]), name)


@cache
def _capital(letter: str) -> str:
    capital = letter.title()
    return capital if capital.lower() == letter or letter == "ı" else letter  # ß is not Ss


def is_spelled_as_name(name: str) -> bool:
    """Whether a normalised name holds letters, of any script, and at most separators besides."""
    return name.isalpha() or (any(map(str.isalpha, name)) and all(map(_belongs_in_name, name)))


def _belongs_in_name(character: str) -> bool:
    return unicodedata.category(character)[0] in "LM" or character in SEPARATORS + _INNER_MARKS


def to_ascii(name: str) -> str:
    """A name in the 26 letters alone, without its separators."""
    return re.sub("[^a-z]", "", anyascii(name).lower())


def unaccented(name: str) -> str:
    """José is Jose. Letters in their own right stay, as þ, й and が do."""
    return name if name.isascii() else "".join(map(_base_letter, name))


def plain(name: str) -> str:
    """A normalised name as a form would mangle it: O'Brien is obrien, and Þór thor."""
    if name.isascii() and name.isalpha():
        return name
    return to_ascii(name) if is_in_latin(name) else unaccented(name)


def loose(name: str) -> str:
    """A normalised name in another script, without what its bearers vary: أحمد is احمد."""
    return unaccented(unicodedata.normalize("NFKC", name)).translate(_ONE_WAY)


def is_in_latin(name: str) -> bool:
    return name.isascii() or all(is_latin(letter) for letter in name if letter.isalpha())


def is_unspaced(name: str) -> bool:
    """Whether it is in a script whose bearers may leave out the space after a surname."""
    return not name.isascii() and script_of(name) in UNSPACED


def script_of(word: str) -> str:
    """Unicode's word for it, such as THAI. A word that mixes scripts has its last in that order."""
    if word.isascii():
        return LATIN
    letters = filter(str.isalpha, unicodedata.normalize("NFKC", word))
    title = unicodedata.name(max(letters, default=word[0]), CJK)
    return CJK if title.startswith(("HIRAGANA", "KATAKANA", "IDEOGRAPHIC")) else title.split()[0]


@cache
def _base_letter(letter: str) -> str:
    title = unicodedata.name(letter, "")
    if title.startswith("COMBINING"):
        return ""
    if title.startswith(("LATIN", "GREEK")) and " WITH " in title:
        with suppress(KeyError):
            return unicodedata.lookup(title.partition(" WITH ")[0])
    return letter


@cache
def is_latin(letter: str) -> bool:
    return "LATIN" in unicodedata.name(letter, "")


@dataclass(frozen=True)
class Alphabet:
    """The letters that a model knows. Their ids count from 1, because 0 is `END`."""

    letters: str

    @classmethod
    def of(cls, names: Iterable[str]) -> "Alphabet":
        """The letters of these names, in order."""
        letters = "".join(sorted(set("".join(names))))
        if len(letters) > MAX_ALPHABET_SIZE:
            raise DataError(
                f"the names use {len(letters):,} different letters, "
                f"and the limit is {MAX_ALPHABET_SIZE:,}"
            )
        return cls(letters)

    def __len__(self) -> int:
        """The number of tokens: the letters, and `END`."""
        return len(self.letters) + 1

    @cached_property
    def ids(self) -> dict[str, int]:
        return {letter: index for index, letter in enumerate(self.letters, start=1)}

    def can_spell(self, name: str) -> bool:
        return not name.strip(self.letters)

    def encode(self, names: Sequence[str]) -> np.ndarray:
        """Ids of shape [names, longest + 1], so that every row holds at least one `END`."""
        code_points = np.frombuffer("".join(names).encode("utf-32-le"), np.uint32)
        ids = self._id_by_code_point.take(code_points, mode="clip")
        if not ids.all():
            letter = chr(code_points[ids.argmin()])
            name = next(name for name in names if letter in name)
            raise DataError(f"{quote(name)} holds {letter!r}, which is not in the alphabet")
        lengths = np.fromiter(map(len, names), np.int32, len(names))
        rows = np.full((len(names), lengths.max(initial=0) + 1), END, np.int32)
        rows[np.arange(rows.shape[1]) < lengths[:, None]] = ids
        return rows

    def decode(self, rows: np.ndarray) -> list[str]:
        """The names in ids of shape [names, steps]."""
        if rows.shape[1] == 0:
            return [""] * len(rows)
        code_points = np.ascontiguousarray(self._code_points[rows])
        return code_points.view(f"U{rows.shape[1]}").ravel().tolist()  # NumPy drops trailing NULs

    @cached_property
    def _code_points(self) -> np.ndarray:
        return np.array([0, *map(ord, self.letters)], np.uint32)

    @cached_property
    def _id_by_code_point(self) -> np.ndarray:
        table = np.zeros(self._code_points.max() + 2, np.int32)  # the last cell: all beyond it
        table[self._code_points] = np.arange(len(self))
        return table


def real_steps(targets: np.ndarray) -> np.ndarray:
    """True at each letter of encoded rows and at the `END` that closes it, false on padding."""
    return np.arange(targets.shape[1]) <= (targets != END).sum(axis=1, keepdims=True)


def as_turkish(name: str) -> str:
    """As `normalise`, with I as ı. In Turkish, the capital of i is İ."""
    return normalise(name.replace("I", "ı"))


def with_dotless_i(forms: Sequence[str]) -> list[str]:
    """Each normalised. I is ı where its own name, or the others, show that it is Turkish."""
    text = "".join(forms)
    if "ı" not in text and "İ" not in text:
        return list(map(normalise, forms))
    surely = {as_turkish(form) for form in forms if "ı" in form or "İ" in form}
    capitals = [form for form in forms if form.isupper() and ("I" in form or "İ" in form)]
    dots_its_capitals = sum("İ" in form for form in capitals) > len(capitals) / 5
    return [
        as_turkish(form)
        if as_turkish(form) in surely or (dots_its_capitals and form.isupper())
        else normalise(form)
        for form in forms
    ]
