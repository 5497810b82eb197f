"""Names in other alphabets, as their bearers would write them in Latin letters."""

import re

from anyascii import anyascii

# Where custom differs from anyascii's letter-by-letter spelling. Each rule is applied in turn.
_CYRILLIC = [("[иы]й$", "y"), ("(?<![^ аеёиоуыэюяьъ-])е", "ye"), ("ё", "yo"), ("[ьъ]", "")]
RULES = {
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
}

# A name is of the first of these languages that one of its letters marks.
_MARKS = {
    "kazakh": "қғәөұүң",
    "ukrainian": "іїєґ",
    "macedonian": "јљњџѓќѕђћ",
    "russian": "\u0400-\u052f",
    "greek": "\u0370-\u03ff\u1f00-\u1fff",
    "armenian": "\u0530-\u058f",
    "georgian": "\u10a0-\u10ff\u1c90-\u1cbf",
}
_WORD = re.compile(f"[a-z{''.join(_MARKS.values())}\u0300-\u036f]+")


def in_latin_letters(name: str) -> str:
    """A normalised name. Scripts that leave out vowels or show no sounds stay as they are."""
    found = [language for language, marks in _MARKS.items() if re.search(f"[{marks}]", name)]
    return _WORD.sub(lambda word: romanised(word[0], found[0]), name) if found else name


def romanised(name: str, language: str) -> str:
    """In lower case."""
    name = name.lower()
    for pattern, replacement in RULES.get(language, []):
        name = re.sub(pattern, replacement, name)
    return re.sub("['`]", "", anyascii(name).lower())
