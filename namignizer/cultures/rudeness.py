"""Names that are rude in English, by their spelling or their sound."""

import re
from functools import cache
from itertools import groupby
from pathlib import Path

from namignizer.alphabet import to_ascii

_SNIGGERED_AT = """balls bottom bum butts fanny gay gaylord hooker hyman pecker seaman shag weiner
    wiener willie willy"""
_WORD_BREAK = re.compile(r"[ \-]")
_SAID_AS = {"ph": "f", "sch": "sh", "y": "i"}  # and any other of these spellings as k
_SPELLINGS = re.compile(r"ph|sch|y|ck|kh|q|c(?![heiy])")
_DOUBLED_CONSONANT = re.compile(r"([^aeiou])\1+")


def is_laughed_at(name: str) -> bool:
    """Some real names are no obscenities, and are jokes in a playground all the same."""
    return is_obscene(name) or any(word in _SNIGGERED_AT.split() for word in name.split())


def is_obscene(name: str) -> bool:
    """Whether it holds an English obscenity, in its own spelling or one that sounds the same."""
    inside, whole = _obscenities()
    if name.isascii() and name.isalpha():
        sounds = [sound_of(name)]
    else:
        sounds = [sound_of(to_ascii(word)) for word in [name, *_WORD_BREAK.split(name)]]
    if not whole.isdisjoint(sounds) or inside.search(sounds[0]):
        return True
    undoubled, doubles = _DOUBLED_CONSONANT.subn(lambda found: found[1], sounds[0])
    return bool(doubles and inside.search(undoubled))


def sound_of(word: str) -> str:
    """One spelling for letters that sound alike: Phyllis is fillis."""
    return _SPELLINGS.sub(lambda found: _SAID_AS.get(found[0], "k"), word)


@cache
def _obscenities() -> tuple[re.Pattern[str], frozenset[str]]:
    """A pattern for those that offend anywhere in a name, and those that do as whole words."""
    lines = Path(__file__).with_name("rude_in_english.txt").read_text("utf-8").splitlines()
    globs = [sound_of(glob) for line in lines if not line.startswith("#") for glob in line.split()]
    inside = sorted({glob.strip("*") for glob in globs if "*" in glob})
    by_first = {
        first: [word[1:] for word in words] for first, words in groupby(inside, lambda w: w[0])
    }
    # Grouped by first letter, the pattern is several times faster than one long alternation.
    pattern = "|".join(f"{first}(?:{'|'.join(rests)})" for first, rests in by_first.items())
    return re.compile(pattern), frozenset(glob for glob in globs if "*" not in glob)
