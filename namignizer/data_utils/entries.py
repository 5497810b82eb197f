"""An entry of a list as a writer types it: a bullet, a name, a note. Or else a sentence."""

import re

BULLET = re.compile(r"\s*(?:[•·◦▪‣]\s*|(?:[-–—*+]|\(?\d+[.):]?)\s+|\d+[.)](?=\D))")
_NOTE = re.compile(r"\s+[-–=#]+\s+|\s*(?:--|—|[:(\[\t])")
_TICK_OR_LINK = re.compile(r"^\[[ xX]\] |\[\[|\]\]")
_BETWEEN_NAMES = re.compile(r"[,;，、](?![^()]{0,100}\))\s*(?:(?:and|or|&) )?")
_QUOTES = '"“”„«»'
_MOST_WORDS = 4  # of a name among others on a line
_FEWEST_WORDS_UNCAPITALISED = 7  # of a sentence with no capitals to tell it by


def name_and_note(entry: str) -> tuple[str, str]:
    entry = entry.strip()
    if entry.isalpha():
        return entry, ""
    bullet = BULLET.match(entry)
    plain = _TICK_OR_LINK.sub("", entry[bullet.end() if bullet else 0 :][:1000])
    name, *note = _NOTE.split(plain, maxsplit=1)
    if len(name) > 2 and name[0] == name[-1] == "'":
        name = name[1:-1]
    return (name.strip(_QUOTES + ",; "), "".join(note)) if name else (entry, "")


def names_in_a_row(text: str, fewest: int = 3) -> list[str]:
    """The entries of a text such as "Aelin, Lirael (f), and Elia.", or none if it is not one."""
    entries = [
        each.strip() for each in _BETWEEN_NAMES.split(text.strip().removesuffix(".")) if each
    ]
    names = [name_and_note(entry)[0] for entry in entries]
    if len(names) < fewest or _NOTE.search(re.sub(r"\([^()]*\)", "", entries[0][:200])):
        return []
    odd = sum(name.count(" ") >= _MOST_WORDS or is_sentence(name) for name in names)
    odd += 0 if text.islower() else sum(name[:1].islower() for name in names)
    return entries if odd < len(names) / 4 else []


def is_sentence(text: str) -> bool:
    """A name has small words too, but between capitals: Santa Cruz de la Palma."""
    words = text.split()
    if len(words) < 3:
        return len(words) == 2 and words[1].islower() and len(words[1]) > 4 and text[-1] in ".!?"
    if text.islower() or text.isupper():
        return len(words) >= _FEWEST_WORDS_UNCAPITALISED or (
            text[-1] in ".!?" and len(words[-1]) > 4
        )
    small = [word for word in words if word.islower()]
    return words[-1].islower() or sum(len(word) > 4 for word in small) > 1 or len(small) > 3
