"""A name as English readers meet it: in Latin letters, without a scholar's marks."""

import re
import unicodedata

from anyascii import anyascii

from namignizer.alphabet import capitalise, is_latin
from namignizer.cultures import culture

_PLAIN_MARKS = str.maketrans({"’": "'", "‘": "'", "–": "-", "\u200e": ""})


def in_latin_letters(name: str, origin: str) -> str:
    romanising = culture(origin).romanising
    name = " ".join(unicodedata.normalize("NFC", name).translate(_PLAIN_MARKS).split())
    if not romanising.plain:
        return name.translate(str.maketrans(romanising.look_alikes))
    if all(is_latin(letter) for letter in name if letter.isalpha()):
        return re.sub("['`]", "", anyascii(name))
    return capitalise(romanising.apply(name))
