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


def romanised(name: str, language: str) -> str:
    """In lower case."""
    name = name.lower()
    for pattern, replacement in RULES.get(language, []):
        name = re.sub(pattern, replacement, name)
    return re.sub("['`]", "", anyascii(name).lower())
