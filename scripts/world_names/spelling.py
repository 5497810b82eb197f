"""A name as English readers meet it: in Latin letters, without a scholar's marks."""

import re
import unicodedata

from anyascii import anyascii

from namignizer.model.alphabet import capitalise, is_latin
from namignizer.scoring.romanising import RULES, romanised

_PLAIN_MARKS = str.maketrans({"’": "'", "‘": "'", "–": "-", "\u200e": ""})
# GeoNames marks long vowels and stresses in these, which everyday spelling leaves out.
_UNMARKED = {
    *RULES,
    "arabic",
    "chinese",
    "hebrew",
    "indian",
    "japanese",
    "korean",
    "persian",
    "tamil",
    "uzbek",
}


def in_latin_letters(name: str, origin: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).translate(_PLAIN_MARKS).split())
    if origin not in _UNMARKED:
        return _in_standard_letters(name, origin)
    if all(is_latin(letter) for letter in name if letter.isalpha()):
        return re.sub("['`]", "", anyascii(name))
    return capitalise(romanised(name, origin))


def _in_standard_letters(name: str, origin: str) -> str:
    """Sources mix up letters that look alike."""
    if origin == "romanian":
        return name.translate(str.maketrans("şţŞŢ", "șțȘȚ"))
    if origin in ("croatian", "serbian", "vietnamese"):
        return name.replace("Ð", "Đ")
    return name
