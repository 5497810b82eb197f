"""The words that head a column, in the main European languages. Accents and case play no part."""

import re
from enum import StrEnum

from anyascii import anyascii

from namignizer.model.labels import BUILT_IN, Gender


class Role(StrEnum):
    """What a column may hold. Each built-in label's name is a role too."""

    NAME = "name"
    COUNT = "count"
    THING = "thing"  # holds the names only if no column is headed by a word for name
    RANK = "rank"  # and shares: numbers about the counts, which are never the count
    OTHER = "other"  # numbers and text that are neither


_WORDS = {
    Role.RANK: """rank ranks ranking position pos percent percentage pct prop proportion share rate
        ratio cumulative change rang platz rangfolge anteil prozent puesto porcentaje pourcentage
        posizione percentuale posicao percentagem positie plass plats miejsce sija""",
    Role.OTHER: """id ids key index row line place order code zip age length alter orden edad ordre
        ordem roll dice email mail phone telephone tel mobile date address postcode meaning note
        notes description comment comments pronunciation bedeutung significado signification""",
    Role.NAME: """name names firstname firstnames forename forenames givenname lastname surname
        surnames fullname nickname placename fname vorname vornamen nachname nachnamen familienname
        namen prenom prenoms preusuel nom noms nombre nombres apellido apellidos nome nomes
        cognome sobrenome apelido naam voornaam voornamen achternaam navn fornavn namn fornamn
        tilltalsnamn nafn etunimi imie imiona nazwisko jmeno prenume""",
    Role.COUNT: """count counts n number num frequency freq total births babies occurrences weight
        quantity amount people anzahl haufigkeit haeufigkeit geburten nombre effectif frequence
        naissances frecuencia cantidad numero nacimientos conteggio frequenza occorrenze totale
        quantidade frequencia contagem registos aantal antal antall fjoldi lukumaara
        liczba pocet""",
    Role.THING: """word words town towns city cities village villages place places settlement
        character characters girls boys person label title
        ort stadt commune ciudad municipio comune""",
}
WORDS: dict[str, frozenset[str]] = {role: frozenset(text.split()) for role, text in _WORDS.items()}
WORDS |= {label.name: label.headers for label in BUILT_IN}
# With these around it, a word for name is still a header and not somebody's name.
_QUALIFIERS = frozenset(
    """first given last family full middle baby child childs girl girls boy boys s place town city
    character customer contact person list of by in e d primer primeiro proprio pierwsze
    usuel""".split()  # noqa: SIM905
)
_PLURALS = frozenset({"names", "firstnames", "surnames", "namen", "vornamen", "prenoms", "nombres"})
_GENDERS = frozenset({"male", "males", "boys", "men", "female", "females", "girls", "women"})
_LONGEST_HEADER = 80


def header_words(cell: str) -> list[str]:
    """`Count3` is count, and `firstName` is first and name."""
    if len(cell) > _LONGEST_HEADER:
        return []
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", anyascii(cell)).replace("%", " percent ")
    return re.findall("[a-z]+", spaced.lower())


def roles_of(cell: str) -> set[str]:
    """All that a header could mean: `nombre` is a name in Spanish and a count in French."""
    words = header_words(cell)
    roles = {role for role in WORDS if WORDS[role].intersection(words)}
    if words[:2] == ["no", "of"]:
        return {Role.COUNT}
    if words == ["d"]:  # a die, as in d20
        return {Role.OTHER}
    if len(words) > 1:
        roles.discard(Role.THING)
    return roles


def is_name_header(cell: str) -> bool:
    """Whether a cell is a word for name and nothing else, as `Name` and `Girls' names` are."""
    words = [word for word in header_words(cell) if word not in _QUALIFIERS]
    return len(words) == 1 and words[0] in WORDS[Role.NAME] and "@" not in cell


def is_header(cell: str) -> bool:
    """Whether it is made of such words alone, as `Rank in year` is."""
    words = [word for word in header_words(cell) if word not in _QUALIFIERS]
    is_known = all(any(word in known for known in WORDS.values()) for word in words)
    return len(cell.strip()) > 1 and bool(roles_of(cell)) and is_known and "@" not in cell


def gender_in(text: str) -> str | None:
    """By a word of it, as in `Female elves`. A letter counts only by itself."""
    words = header_words(text)
    meant = {Gender().meaning(word) for word in words if len(word) > 1 or words in (["f"], ["m"])}
    meant.discard(None)
    return meant.pop() if len(meant) == 1 else None


def heads_names(text: str) -> bool:
    """Whether it says that names follow, as `Elf names` and `Girls` do."""
    words = header_words(text)
    return not _PLURALS.isdisjoint(words) or (len(words) == 1 and words[0] in _GENDERS)
