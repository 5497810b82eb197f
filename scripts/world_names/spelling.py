"""A name as English readers meet it: in Latin letters, without a scholar's marks."""

import re
import unicodedata

from anyascii import anyascii

from namignizer.model.alphabet import capitalise, is_latin

_PLAIN_MARKS = str.maketrans({"’": "'", "‘": "'", "–": "-", "\u200e": ""})
# Where custom differs from anyascii's letter-by-letter spelling. Each rule is applied in turn.
_CYRILLIC = [("[иы]й$", "y"), ("(?<![^ аеёиоуыэюяьъ-])е", "ye"), ("ё", "yo"), ("[ьъ]", "")]
_RULES = {
    "russian": _CYRILLIC,
    "kazakh": [
        ("қ", "k"),
        ("ғ", "g"),
        ("ә", "a"),
        ("ө", "o"),
        ("[ұү]", "u"),
        ("ң", "n"),
        *_CYRILLIC,
    ],
    "ukrainian": [("г", "h"), ("ґ", "g"), ("ий$", "y"), ("и", "y"), ("є", "ye"), ("ї", "yi")],
    "bulgarian": [("ъ", "a"), ("щ", "sht"), ("х", "h"), ("ь", "y")],
    "macedonian": [("ј", "j"), ("ц", "c"), ("х", "h"), ("ќ", "kj"), ("ѓ", "gj"), ("џ", "dzh")],
    "greek": [
        ("ο[υύ]", "ou"),
        ("(?<=[αε])[υύ](?=[θκξπστφχψ])", "f"),
        ("(?<=[αε])[υύ]", "v"),
        ("^μπ", "b"),
        ("^ντ", "d"),
        ("^γκ", "g"),
        ("γ[γκ]", "ng"),
    ],
    "armenian": [("ու", "u"), ("^ե", "ye"), ("^ո", "vo"), ("և", "ev"), ("ռ", "r"), ("ը", "e")],
    "georgian": [],
    "korean": [],
    "chinese": [],
}
# GeoNames marks long vowels and stresses in these, which everyday spelling leaves out.
_UNMARKED = {*_RULES, "arabic", "hebrew", "indian", "japanese", "persian", "tamil", "uzbek"}


def in_latin_letters(name: str, origin: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).translate(_PLAIN_MARKS).split())
    if origin not in _UNMARKED:
        return _in_standard_letters(name, origin)
    if all(is_latin(letter) for letter in name if letter.isalpha()):
        return re.sub("['`]", "", anyascii(name))
    name = name.lower()
    for pattern, replacement in _RULES.get(origin, []):
        name = re.sub(pattern, replacement, name)
    return capitalise(re.sub("['`]", "", anyascii(name).lower()))


def _in_standard_letters(name: str, origin: str) -> str:
    """Sources mix up letters that look alike."""
    if origin == "romanian":
        return name.translate(str.maketrans("şţŞŢ", "șțȘȚ"))
    if origin in ("croatian", "serbian", "vietnamese"):
        return name.replace("Ð", "Đ")
    return name
