"""The words that head a column, in the main European languages. Accents and case play no part."""

import re
from enum import StrEnum

from anyascii import anyascii

from namignizer.model.labels.label_set import BUILT_IN


class Role(StrEnum):
    """What a column may hold. Each built-in label's name is a role too."""

    NAME = "name"
    COUNT = "count"
    THING = "thing"  # holds the names only if no column is headed by a word for name
    OTHER = "other"  # numbers that are never the count


_WORDS = {
    Role.OTHER: """id ids key index row line rank ranking position pos place order code zip age
        percent percentage pct prop proportion share rate ratio cumulative change length rang platz
        rangfolge anteil prozent alter orden puesto porcentaje edad pourcentage ordre
        posizione percentuale posicao ordem percentagem positie plass plats miejsce sija""",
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
    character customer contact person list of primer primeiro proprio pierwsze usuel""".split()  # noqa: SIM905
)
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
    if len(words) > 1:
        roles.discard(Role.THING)
    return roles


def is_name_header(cell: str) -> bool:
    """Whether a cell is a word for name and nothing else, as `Name` and `Girls' names` are."""
    words = [word for word in header_words(cell) if word not in _QUALIFIERS]
    return len(words) == 1 and words[0] in WORDS[Role.NAME]
