"""A name as someone typed it, turned into the words that a model can score."""

import re
import unicodedata
from typing import NamedTuple

from namignizer.alphabet import (
    DOT_ABOVE,
    MAX_NAME_LENGTH,
    SEPARATORS,
    Alphabet,
    is_latin,
    is_spelled_as_name,
    normalise,
    tidy,
    to_ascii,
)

NOT_A_NAME, UNSCORABLE = "not-a-name", "unscorable"
BLANK, EMAIL, TOO_LONG = "blank", "an email address", f"longer than {MAX_NAME_LENGTH} letters"
_SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})
_DOTTED_I = re.compile(rf"(?<!\w)İ|i{DOT_ABOVE}")
_WORD_BREAK = re.compile(f"[{re.escape(SEPARATORS)}]")


class Typed(NamedTuple):
    parts: tuple[str, ...]  # empty if the letters cannot be scored
    verdict: str | None = None  # set only if it can be reached without a model
    reason: str | None = None
    is_partial: bool = False  # it has other words too, in a script that the model lacks


def read_typed(text: str, alphabet: Alphabet, by_word: bool = False) -> Typed:
    """Split at the separators that the alphabet lacks, or with `by_word` into all its words."""
    text = text.strip()
    is_one_plain_word = text.isascii() and text.isalpha() and len(text) <= MAX_NAME_LENGTH
    if is_one_plain_word and not text.lower().strip(alphabet.letters):  # as most names are
        return Typed((text.lower(),))
    if len(text) > 10 * MAX_NAME_LENGTH:
        return Typed((), NOT_A_NAME, TOO_LONG)
    name = normalise(text).replace(", ", " ")
    if DOT_ABOVE in alphabet.ids:  # An alphabet with that dot as a letter spells İpek with it.
        name = normalise(_DOTTED_I.sub("\0", tidy(text))).replace(", ", " ")
        name = name.replace("\0", "i" + DOT_ABOVE)
    if len(name) > MAX_NAME_LENGTH:
        return Typed((), NOT_A_NAME, TOO_LONG)
    if not is_spelled_as_name(name):
        return Typed((), NOT_A_NAME, _what_it_is(name))

    parts: tuple[str, ...] = (name,)
    if name.strip(alphabet.letters) or (by_word and not name.isalpha()):
        folded = "".join(_fold(letter, alphabet) for letter in name)
        parts = _parts(folded, "'" if by_word else alphabet.letters)
        unknown = "".join(parts).strip(alphabet.letters)
        if unknown or not parts:
            reason = f"the model does not know the letter {(unknown or name)[0]}"
            return Typed((), UNSCORABLE, f"{reason}; it may well be a real name")
    return Typed(parts)


def words_of(name: str) -> tuple[str, ...]:
    """Of a normalised name, without its initials."""
    return _parts(name, kept="'")


def _what_it_is(text: str) -> str:
    if not text:
        return BLANK
    if re.search(r"\S@\S+\.\S", text):
        return EMAIL
    return "holds digits" if any(map(str.isdigit, text)) else "holds symbols"


def _fold(letter: str, alphabet: Alphabet) -> str:
    """The nearest letters that the alphabet has: é to e, þ to th. Other scripts stay."""
    if letter in alphabet.ids:
        return letter
    if letter == "'" or unicodedata.category(letter) in ("Mn", "Cf"):
        return ""
    base = unicodedata.normalize("NFKD", letter)[0].lower()
    if is_latin(letter):
        return to_ascii(letter) or letter
    return base if base in alphabet.ids else letter


def _parts(name: str, kept: str) -> tuple[str, ...]:
    """Split at the separators that are not `kept`, and leave out initials and suffixes."""
    marked = _WORD_BREAK.sub(lambda mark: mark[0] if mark[0] in kept else "\n", name)
    parts = [part for part in map(str.strip, marked.split("\n")) if part]
    words = [part for part in parts if part not in _SUFFIXES and not _is_initial(part)]
    return tuple(words or filter(None, ["".join(parts)]))


def _is_initial(part: str) -> bool:
    return len(part) == 1 and part.upper() != part  # one kanji is a whole name
