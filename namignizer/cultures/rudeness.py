"""Rude names, in English and in the languages of a name's origin.

An invention is refused if an obscenity is anywhere inside it, since another can be drawn. A real
name is rude only if it reads so as a whole: Dick does, and Yamashita and Benedict do not.
"""

import re
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from namignizer.alphabet import plain, to_ascii
from namignizer.cultures import culture

OTHER_LANGUAGES = Path(__file__).with_name("rude_in_other_languages.txt")
_ENGLISH = Path(__file__).with_name("rude_in_english.txt")
_WORD_BREAK = re.compile(r"[ \-]")
_SAID_AS = {"ph": "f", "sch": "sh", "y": "i"}  # and any other of these spellings as k
_SPELLINGS = re.compile(r"ph|sch|y|ck|kh|q|c(?![heiy])")
_DOUBLED_CONSONANT = re.compile(r"([^aeiou])\1+")


def reads_as_rude(name: str, origin: str = "") -> bool:
    """Whether the whole of a normalised name is a rude word, as it is spelled."""
    return plain(name) in _english_words() or name in _own_words(origin)


@lru_cache(20_000)  # A tuned network draws its favourites in every request.
def is_obscene(name: str, origin: str = "") -> bool:
    """Whether a normalised name holds an obscenity. An English one may be spelled as it sounds."""
    if (own := _own_pattern(origin)) and own.search(name):
        return True
    inside, whole = _english_sounds()
    if name.isascii() and name.isalpha():
        sounds = [sound_of(name)]
    else:
        sounds = [sound_of(to_ascii(word)) for word in [name, *_WORD_BREAK.split(name)]]
    if not whole.isdisjoint(sounds) or inside.search(sounds[0]):
        return True
    if not _DOUBLED_CONSONANT.search(sounds[0]):
        return False
    return bool(inside.search(_DOUBLED_CONSONANT.sub(lambda found: found[1], sounds[0])))


def sound_of(word: str) -> str:
    """One spelling for letters that sound alike in English: Phyllis is fillis."""
    return _SPELLINGS.sub(lambda found: _SAID_AS.get(found[0], "k"), word)


@cache
def words_by_language(path: Path) -> dict[str, list[str]]:
    """Reads a file whose lines are a language's code, a colon and its words."""
    pairs = (line.split(":") for line in _lines(path))
    return {language: words.split() for language, words in pairs}


def _lines(path: Path) -> list[str]:
    return [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]


@cache
def _english_words() -> frozenset[str]:
    """With their plurals. Bare words have none, or Hoe would take the surname Hoes with it."""
    globs = " ".join(_lines(_ENGLISH)).split()
    plurals = [glob.strip("*") + "s" for glob in globs if "*" in glob]
    return frozenset([*(glob.strip("*=") for glob in globs), *plurals])


@cache
def _english_sounds() -> tuple[re.Pattern[str], frozenset[str]]:
    """A pattern for the sounds that offend anywhere in a name, and those that do as whole words."""
    globs = [sound_of(glob) for glob in " ".join(_lines(_ENGLISH)).split() if glob[0] != "="]
    inside = sorted({glob.strip("*") for glob in globs if "*" in glob})
    by_first = {
        first: [word[1:] for word in words] for first, words in groupby(inside, lambda w: w[0])
    }
    # Grouped by first letter, the pattern is several times faster than one long alternation.
    pattern = "|".join(f"{first}(?:{'|'.join(rests)})" for first, rests in by_first.items())
    return re.compile(pattern), frozenset(glob for glob in globs if "*" not in glob)


def _own_globs(origin: str) -> list[str]:
    lists = words_by_language(OTHER_LANGUAGES)
    return [glob for language in culture(origin).languages for glob in lists.get(language, [])]


@cache
def _own_words(origin: str) -> frozenset[str]:
    return frozenset(glob.strip("*") for glob in _own_globs(origin))


@cache
def _own_pattern(origin: str) -> re.Pattern[str] | None:
    """A glob becomes a pattern with a word's edge at each end that has no star."""
    edged = [rf"\b{glob}\b" for glob in _own_globs(origin)]
    patterns = [each.replace(r"\b*", "").replace(r"*\b", "") for each in edged]
    return re.compile("|".join(patterns)) if patterns else None
