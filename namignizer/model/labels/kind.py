"""What a name is the name of: a given name, a surname or a place."""

from dataclasses import dataclass

from namignizer.model.labels.label import Label, synonyms_in

GIVEN, PLACE = "given", "place"
_OTHER_WORDS = """
given: first, first name, firstname, forename, given name, christian name, personal, person
surname: last, last name, lastname, family, family name
place: town, city, village, location, settlement, place name, placename, toponym, cities
"""


@dataclass(frozen=True)
class Kind(Label):
    name: str = "kind"

    option = "kind"
    synonyms = synonyms_in(_OTHER_WORDS)
