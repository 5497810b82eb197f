"""How many syllables a name has, as its origin would say it: Jane has one, and Akane three.

A syllable is a vowel, or a run of vowels that the language says as one.
"""

import re
from functools import cache

from anyascii import anyascii

from namignizer.model.alphabet import is_latin, unaccented

_VOWEL = "[aeiouyæœøıə]"
_VOWELS = re.compile(f"{_VOWEL}+")
_WORD_BREAK = re.compile(r"[ \-.·・]")
_Y_AS_CONSONANT = re.compile("y(?=[aeiou])|(?<=[aeiou])y")
_SOUNDED_L_OR_R = "(?<![aeiouy])[lr](?![aeiouy])(?<=..)"  # Vlk and Petr

# By origin, the runs of vowels that are one syllable. Any other vowel is a syllable by itself.
_RUNS = {
    "irish scottish vietnamese burmese khmer thai": f"{_VOWEL}+",
    "chinese": "[iu]?(?:a[io]|ei|ou|[aeo])|iu|ui",
    "korean": "ae|eo|eu|oe|ui|oo|ee|ou",
    "japanese": "aa|ai|ei|ii|oo|ou|uu",
    "welsh breton": "w?(?:i?(?:[aeo][iuwy]|[ao]e|[aeo])|[iuy]w|wy|[iuy])|w",
    "french": "eau|ea(?=n)|oeu|[iy](?:eu|ou|[aeo])|ou[iy]|[aeou][iy]|[aeo]u|(?<=[gq])u[aeiouy]+|ee",
    "spanish mexican catalan basque filipino": "[iu]?[aeo][iu]?|ui|iu",
    "portuguese brazilian": "(?<=[gq])u[aeio][iu]?|[aeo][iu]|ui|i[aeo]$",
    "italian romanian": "i[aeou]|u[aeio]|[aeo]i|[ae]u",
    "polish": "i[aeou]|[ae]u",
    "czech slovak": f"[aeo]u|{_SOUNDED_L_OR_R}",
    "croatian serbian slovenian macedonian": "(?<![aeiou])r(?![aeiou])",
    "german": "[ae][iuy]|aa|ee|oo|ie|[aou]e|(?<=q)u[aeio]",
    "dutch": "[aeo]{2}i|eeu|ieu|[aeou][iuy]|aa|ee|oo|[aio]e",
    "finnish estonian": "aa|ee|ii|oo|uu|yy|[aeouy]i|[aeio]u|[ao]y|ie|uo|yo",
    "danish norwegian swedish icelandic old-norse": "aa|au|e[iy]|ai|[oø]y",
    "latvian lithuanian": "i?(?:a[iu]|ei|ui|uo)|ie|i[ou]",
    "greek": "[aeo]i|ou",
    "arabic maghrebi persian hebrew indian tamil senegalese": "aa|ee|ii|oo|uu|[ae]i|[ao]u",
    "maori indonesian": "a[iu]",
}
_Y_IS_A_VOWEL = "czech slovak polish finnish danish norwegian swedish icelandic old-norse german "
_Y_IS_A_VOWEL += "dutch french welsh breton vietnamese lithuanian"
# By origin, the accents that part a vowel from its neighbour: María, Zoë.
_PARTING = {"spanish": "íúï", "mexican": "íú", "catalan": "íúïü", "french": "éèëïü", "dutch": "ëï"}

_SAID_AS_ENGLISH = (None, "american", "english")
_ENGLISH_SILENT = re.compile(
    r"(?<=[aeiouy][^aeiouy])e(?=$|(?<![cgsxz]e)s$)"  # Jane and James, but not Moses
    r"|(?<=nn|ll|tt|rr|mm|[nr][cg]|r[klnst]|ch|th)e$"  # Lynne and George, but not Dante
    r"|(?<=rl)e(?=s$)|(?<=[gq])ue$"  # Charles, Monique
    r"|(?<=kat|ros|rac|lak)e(?=l[aeiy]|m[ao]r)"  # Katelyn, Rosemary
)
# From Greek or Spanish.
_SAID_IN_FULL = re.compile(r"(?:^jos|phoeb|nelop|lliop|phon|hermion|^ren)e$")
# A syllable ends after each of these, although a vowel follows.
_ENGLISH_PARTED = re.compile(
    r"(?<![cgt])(?<!sh)i(?=[aou])(?!am$(?<=lliam))"  # Liam, but not Marcia or William
    r"|(?<=..[^aeiouy])(?<!dan)i(?=e[lnt]|er$)"  # Gabriel and Xavier, but not Daniel
    r"|e(?=a$|ah|an[an]|atr|o(?![fr]|nard))"  # Leah, Deanna, Beatrice, Leo
    r"|(?<![gjq])u(?=a|e[l])|ou(?=i)"  # Joshua, Samuel, Louise
    r"|o(?=a$|ah|an[an]|el)|(?<=[lz])o(?=e)|a(?=o)|(?<!ch)a(?=el$)"  # Noah, Zoe, Naomi, Rafael
    r"|(?<=[aeiou])[iy](?=[aiou]|e[lnr])|(?<!.{2}n)(?<=[^aeiou])y(?=[ao])"  # Maya, Ryan
    r"|[aeiou](?=[ëïé])|é(?=[ao])"  # Zoë, Léa
)


def count_syllables(name: str, origin: str | None) -> int:
    """Of a normalised name. With no origin it is read as English."""
    if not name.isascii() and not all(is_latin(letter) for letter in name if letter.isalpha()):
        name, origin = anyascii(name).lower(), "japanese" if max(name) > "\u3040" else "russian"
    words = [name] if name.isalpha() else _WORD_BREAK.split(name.replace("'", ""))
    if origin in _SAID_AS_ENGLISH:
        return max(sum(map(_in_english, words)), 1)
    return max(sum(_in_origin(word, origin or "") for word in words), 1)


def _in_english(word: str) -> int:
    if word.startswith("mc"):
        word = "mac" + word[2:]
    if "e" in word and not _SAID_IN_FULL.search(word):
        word = _ENGLISH_SILENT.sub("", word)
    runs = _VOWELS.findall(unaccented(word))
    if max(map(len, runs), default=0) < 2:  # as in most names, and many times faster
        return len(runs)
    return len(_VOWELS.findall(unaccented(_ENGLISH_PARTED.sub(lambda v: v[0] + "|", word))))


def _in_origin(word: str, origin: str) -> int:
    origin = origin.replace(" ", "-")
    if origin == "french":
        word = re.sub("(?<=..)(?<![aeiouy])(?:(?<=[gq])u)?es?$", "", word)
    for letter in _PARTING.get(origin, ""):
        word = word.replace(letter, f"|{letter}" if letter in "ëïü" else f"|{letter}|")
    word = unaccented(word)
    if origin not in _Y_IS_A_VOWEL.split():
        word = _Y_AS_CONSONANT.sub("j", word)
    return len(_syllable(origin).findall(word))


@cache
def _syllable(origin: str) -> re.Pattern[str]:
    runs = [pattern for origins, pattern in _RUNS.items() if origin in origins.split()]
    return re.compile("|".join([*runs, _VOWEL]))
