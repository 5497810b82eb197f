"""What a piece of text is: a header, a number, a name with a note, a run of names, or a sentence.

Headers are known in the main European languages. Accents and case play no part in them.
"""

import math
import re
import unicodedata
from collections.abc import Container, Sequence

from anyascii import anyascii

from namignizer.cultures import origin_called
from namignizer.lexicon.english import english_words
from namignizer.model.labels import BUILT_IN, Gender

# What a column may hold. Each built-in label's name is a role too.
NAME, COUNT, OTHER = "name", "count", "other"
THING = "thing"  # a town or a character, which is the name only if no header says name
RANK = "rank"  # a rank or a share, which must not be taken for the count
_WORDS = {
    RANK: """rank ranks ranking position pos percent percentage pct prop proportion share rate
        ratio cumulative change rang platz rangfolge anteil prozent puesto porcentaje pourcentage
        posizione percentuale posicao percentagem positie plass plats miejsce sija""",
    OTHER: """id ids key index row line place order code zip age length alter orden edad ordre
        ordem roll dice email mail phone telephone tel mobile date address postcode meaning note
        notes remarks description comment comments pronunciation bedeutung significado signification
        d""",
    NAME: """name names firstname firstnames forename forenames givenname lastname surname
        surnames fullname nickname placename fname lname mname vorname vornamen nachname nachnamen
        familienname namen prenom prenoms preusuel nom noms nombre nombres apellido apellidos nome
        nomes cognome sobrenome apelido naam voornaam voornamen achternaam navn fornavn efternavn
        etternavn namn fornamn efternamn tilltalsnamn nafn etunimi sukunimi imie imiona nazwisko
        jmeno prijmeni prenume""",
    COUNT: """count counts n number num frequency freq frec total births babies occurrences weight
        quantity amount people anzahl haufigkeit haeufigkeit geburten nombre effectif frequence
        naissances frecuencia cantidad numero nacimientos conteggio frequenza occorrenze totale
        quantidade frequencia contagem registos aantal antal antall fjoldi lukumaara liczba
        pocet""",
    THING: """word words town towns city cities village villages place places settlement character
        characters girls boys person player hero npc label title ort stadt commune
        ciudad municipio comune""",
}
WORDS = {role: frozenset(text.split()) for role, text in _WORDS.items()}
WORDS |= {label.name: label.headers for label in BUILT_IN}
# The parts of a person's name, in order.
_PARTS = (
    r"first.*|given.*|fore.*|fname|vorname|prenom|nombre|nome|voornaam|forna..|etunimi|imie|jmeno",
    r"middle.*|mname",
    r"last.*|famil.*|surname|lname|nachname|nom|apel+idos?|cognome|sobrenome|achternaam|e..erna..|"
    r"sukunimi|nazwisko|prijmeni",
)
# With these around it, a word for name is still a header and not somebody's name.
_QUALIFIER = re.compile(
    "first|given|last|family|full|middle|baby|childs?|girls?|boys?|s|place|town|city|character|"
    "customer|contact|person|list|of|by|in|e|d|primer|primeiro|proprio|pierwsze|usuel"
)
_HEADS_NAMES = re.compile(r"(first|sur)?names|(vor)?namen|prenoms|nombres")
_A_GENDER = re.compile(r"(fe)?males?|(wo)?men|boys|girls")

_SUPPRESSED = re.compile(r"[<≤]=?\s*\d+|\.+|…|-+|[–—*:xs]|\[[a-z]\]", re.IGNORECASE)
_NOT_FINITE = re.compile(r"[+-]?(nan|inf|infinity|∞)", re.IGNORECASE)
_NUMBER = r"[+-]?(([1-9]\d{0,2}([T '’]\d{2,3})*[T '’]\d{3}|\d+)([P]\d*)?|[P]\d+)([eE][+-]?\d+)?"
_NUMBER_BY_POINT = {p: re.compile(_NUMBER.replace("T", t).replace("P", p)) for p, t in (".,", ",.")}

BULLET = re.compile(r"\s*(?:[•·◦▪‣]\s*|(?:[-–—*+]|\(?\d+[.):]?)\s+|\d+[.)](?=\D))")
_NOTE = re.compile(r"\s+[-–=#]+\s+|\s*(?:--|—|[:(\[\t])")
_TICK = re.compile(r"^\[[ xX]\] ")
_BRACKETED = re.compile(r"^\[+([^\[\]]+)\]+")
_BETWEEN_NAMES = re.compile(r"[,;，、](?![^()]{0,100}\))\s*(?:(?:and|or|&) )?")
_SURNAME_FIRST = re.compile(r'^[" ]*([^,"]+),\s+([^,"]+)[" ]*$')
_LAST_AND = re.compile(r"(,[^,()]{1,60}) (?:and|or|&) (?=[^,]{1,60}$)")


class Exact(str):
    """The text of a number from JSON or a workbook. Its point is always a decimal point."""


def filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def words_of(header: str) -> list[str]:
    """A header's words in lower-case ASCII: `firstName` gives first and name."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", anyascii(header[:81])).replace("%", " percent ")
    return re.findall("[a-z]+", spaced.lower()) if len(header) <= 80 else []


def roles_of(header: str) -> set[str]:
    """Every role that a header could mean: `nombre` is a name in Spanish, a count in French."""
    words = words_of(header)
    if words[:2] == ["no", "of"]:
        return {COUNT}
    if words in (["first"], ["given"], ["middle"], ["last"], ["family"]):
        return {NAME}
    roles = {role for role in WORDS if WORDS[role].intersection(words)}
    return roles - {THING} if len(words) > 1 else roles


def part_headed(header: str) -> int | None:
    """Which part of a person's name a header stands for: 0 is given, 1 middle and 2 surname."""
    words = words_of(header) if NAME in roles_of(header) else []
    found = (at for word in words for at, own in enumerate(_PARTS) if re.fullmatch(own, word))
    return next(found, None)


def is_name_header(cell: str) -> bool:
    """Whether a cell is a word for name and nothing else, as `Name` and `Girls' names` are."""
    words = [word for word in words_of(cell) if not _QUALIFIER.fullmatch(word)]
    return len(words) == 1 and words[0] in WORDS[NAME] and "@" not in cell


def is_header(cell: str) -> bool:
    """Whether a cell has only known header words, as `Rank in year`, or is like `Guest name`."""
    words = [word for word in words_of(cell) if not _QUALIFIER.fullmatch(word)]
    is_known = all(any(word in known for known in WORDS.values()) for word in words)
    is_known |= len(words) == 2 and words[1] == "name"
    return len(cell.strip()) > 1 and bool(roles_of(cell)) and is_known and "@" not in cell


def gender_in(text: str) -> str | None:
    """The one gender that a text names, as `Female elves` does. F and M count only alone."""
    words = words_of(text)
    meant = {Gender().meaning(word) for word in words if len(word) > 1 or words in (["f"], ["m"])}
    meant.discard(None)
    return meant.pop() if len(meant) == 1 else None


def is_a_people(text: str) -> bool:
    """Whether it could head the names of one people, as Welsh, Orcs and Humans could."""
    words = words_of(text)
    is_plural = len(words) == 1 and words[0][-1] == "s" and words[0][:-1] in english_words()
    return (is_plural and not roles_of(text)) or any(
        origin_called(x) or origin_called(x.removesuffix("s")) for x in words
    )


def header_clues(row: Sequence[str], chosen: Container[str] = ()) -> int:
    """Count the clues that a row is a header: header words, both genders, or a row of peoples."""
    row = filled(row[:200])
    genders = {gender_in(cell) for cell in row if len(cell) > 2} - {None}
    are_peoples = len(row) > 1 and sum(map(is_a_people, row[:20])) > 0.6 * len(row[:20])
    words = sum(is_header(cell) or cell.strip().casefold() in chosen for cell in row)
    return max(words, len(genders) - 1, are_peoples)


def heads_names(text: str) -> bool:
    """Whether it says that names follow, as `Elf names` and `Girls` do."""
    words = words_of(text)
    return any(map(_HEADS_NAMES.fullmatch, words)) or bool(_A_GENDER.fullmatch(" ".join(words)))


def parse_number(cell: str, point: str) -> float | None:
    cell = unicodedata.normalize("NFKC", cell[:40]).replace("−", "-").strip(" %")
    if not _NUMBER_BY_POINT[point].fullmatch(cell):
        return math.inf if _NOT_FINITE.fullmatch(cell) else None
    return float(re.sub(rf"[^\deE+\-{point}]", "", cell).replace(point, "."))


def parse_numbers(cells: Sequence[str]) -> list[float | None]:
    """Use the decimal mark that reads the most cells. Counts are whole, so 1.234 alone is 1234."""

    def merit(numbers: list[float | None]) -> tuple[int, int]:
        read = [number for number in numbers if number is not None]
        return len(read), sum(number.is_integer() and number >= 1000 for number in read)

    ways = ([parse_number(c, "." if isinstance(c, Exact) else p) for c in cells] for p in ".,")
    return max(ways, key=merit)


def is_number(cell: str) -> bool:
    """Whether a cell is a number or a rank such as `4=`. Nan is a person, and so is neither."""
    cell = cell[:50].strip("=)# ")
    return any(map(str.isdigit, cell)) and any(parse_number(cell, p) is not None for p in ".,")


def is_suppressed(cell: str) -> bool:
    """Whether a cell stands for a count too small to publish, as `<5` and `..` do."""
    return bool(_SUPPRESSED.fullmatch(cell.strip()))


def name_and_note(entry: str) -> tuple[str, str]:
    entry = entry.strip()
    if entry.isalpha():
        return entry, ""
    bullet = BULLET.match(entry)
    plain = _BRACKETED.sub(r"\1", _TICK.sub("", entry[bullet.end() if bullet else 0 :][:1000]))
    name, *note = _NOTE.split(plain, maxsplit=1)
    if len(name) > 2 and name[0] == name[-1] == "'":
        name = name[1:-1]
    return (name.strip('"“”„«»,; '), "".join(note)) if name else (entry, "")


def given_name_first(cell: str) -> str:
    """A roster has "Smith, Ann"."""
    return _SURNAME_FIRST.sub(r"\2 \1", cell) if "," in cell else cell


def names_in_a_row(text: str, fewest: float = 3) -> list[str]:
    """The entries of a text such as "Aelin, Lirael (f) and Elia.", or none if it is not one."""
    text = _LAST_AND.sub(r"\1, ", text.strip().removesuffix(".").replace(", and ", ", "))
    entries = [each.strip() for each in _BETWEEN_NAMES.split(text) if each]
    names = [name_and_note(entry)[0] for entry in entries]
    if len(names) < fewest or _NOTE.search(re.sub(r"\([^()]*\)", "", entries[0][:200])):
        return []
    odd = sum(name.count(" ") >= 4 or is_sentence(name) for name in names)
    odd += 0 if text.islower() else sum(name[:1].islower() for name in names)
    return entries if odd < len(names) / 4 else []


def is_sentence(text: str) -> bool:
    """Whether a text is prose. A name has small words only inside it: Santa Cruz de la Palma."""
    words = text.split()
    if len(words) < 3:
        return len(words) == 2 and words[1].islower() and len(words[1]) > 4 and text[-1] in ".!?"
    if text.islower() or text.isupper():
        return len(words) >= 7 or (text[-1] in ".!?" and len(words[-1]) > 4)
    small = [word for word in words if word.islower()]
    return words[-1].islower() or sum(len(word) > 4 for word in small) > 1 or len(small) > 3
