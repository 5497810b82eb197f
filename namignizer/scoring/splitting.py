"""The words to score in a name: in the model's letters, and without titles or punctuation."""

import re

from namignizer.model.alphabet import normalise
from namignizer.model.saved_model import SavedModel
from namignizer.model.turkish import as_turkish
from namignizer.model.typed_names import NOT_A_NAME, TOO_LONG, UNSCORABLE, Typed, read_typed
from namignizer.scoring.romanising import in_latin_letters

# As in Robert "Bob" Smith, Smith (Jones) and Kumar s/o Raman, and between words in other scripts.
_BETWEEN_WORDS = re.compile('[,/&()"“”„«»•‧＝゠،፡]')
_TITLES = re.compile(r"\b(mr|mrs|ms|mx|dr|prof|rev|phd|dds|esq|mme|mlle|fnu|lnu)\b\.?")


def words_of(name: str, model: SavedModel) -> Typed:
    alphabet, known = model.alphabet, model.known_names
    typed = read_typed(name, alphabet)
    if typed.reason == TOO_LONG:
        return typed
    if "I" in name and normalise(name) not in known and as_turkish(name) in known:
        return Typed((as_turkish(name),))
    if typed.parts and name.isalpha():
        return typed

    if typed.verdict == NOT_A_NAME:
        name = _BETWEEN_WORDS.sub(" ", name)
        spaced = read_typed(name, alphabet)
        if spaced.verdict == NOT_A_NAME:
            return typed
        typed = spaced
    if typed.verdict == UNSCORABLE:
        name = in_latin_letters(normalise(name))
        romanised = read_typed(name, alphabet)
        if not romanised.parts:
            return typed
        typed = romanised
    # A full name is a given name and a surname, but a known one such as Ó Briain is whole.
    if not model.knows_kinds or all(part in known for part in typed.parts):
        return typed
    by_word = read_typed(_TITLES.sub(" ", normalise(name)), alphabet, by_word=True)
    return by_word if by_word.parts else typed
