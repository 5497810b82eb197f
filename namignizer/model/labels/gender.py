"""The gender of a name, and the words and codes that people use for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from namignizer.model.alphabet import to_ascii
from namignizer.model.labels.label import HIDDEN, Label

FEMALE, MALE = "female", "male"
_HEADERS = """gender sex geschlecht sexe genre sexo genero sesso genere geslacht kon kjonn kyn
    sukupuoli plec pohlavi"""
_FEMALE_WORDS = """f w k female females girl girls woman women feminine weiblich madchen frau fille
    filles femme feminin mujer mujeres nina femenino feminino mulher femmina femminile donna vrouw
    meisje kvinna kvinne kvinde flicka jente pige kobieta"""
_MALE_WORDS = """m h male males boy boys man men masculine mannlich junge mann garcon garcons homme
    masculin hombre hombres varon nino masculino homem maschio maschile uomo jongen mand pojke gutt
    dreng mezczyzna"""
_WORDS = dict.fromkeys(_FEMALE_WORDS.split(), FEMALE) | dict.fromkeys(_MALE_WORDS.split(), MALE)
_FIT_POWER = 3  # so that a name which could be either is rarely kept
_SURE = 0.7  # below this a name is taken as unisex


@dataclass(frozen=True)
class Gender(Label):
    name: str = "gender"

    is_style = False
    is_of_a_person = True
    option = "gender"
    headers = frozenset(_HEADERS.split())

    def __str__(self) -> str:
        return " and ".join(self.values)

    def meaning(self, text: str) -> str | None:
        return _WORDS.get(_code(text))

    def looks_right(self, cell: str) -> bool:
        return _code(cell) in _WORDS

    def read_column(self, cells: Sequence[str], header: str) -> list[str | None]:
        """M is male beside F or W, and female (mujer) beside H (hombre)."""
        codes = [_code(cell) for cell in cells]
        used = set(codes)
        meanings: dict[str, str | None] = {**_WORDS, "v": FEMALE, "b": MALE}
        meanings["g"] = MALE if "f" in used else FEMALE  # garçon beside fille, or else girl
        may_be_spanish = "sexo" in to_ascii(header) or "genero" in to_ascii(header)
        if not used & {"f", "w", "k"}:
            if "h" in used or (may_be_spanish and "v" in used):
                meanings |= {"m": FEMALE, "v": MALE}
            elif may_be_spanish:
                meanings["m"] = None  # mujer, or the Portuguese masculino
        if "0" not in used:  # ISO 5218. Beside 0, a 1 may as well be female, and 2 for either.
            meanings |= {"1": MALE, "2": FEMALE}
        return [meanings.get(code) for code in codes]

    def fits(self, probabilities: np.ndarray, value_id: int) -> np.ndarray:
        return probabilities[:, value_id - 1] ** _FIT_POWER

    def bears_out(self, totals: np.ndarray, value_id: int) -> np.ndarray:
        """Thousands of boys were called Mary, and it is no boy's name."""
        return super().bears_out(totals, value_id) & (totals[:, value_id - 1] == totals.max(axis=1))

    def guess(self, probabilities: np.ndarray) -> int:
        return int(probabilities.argmax()) + 1 if probabilities.max() >= _SURE else HIDDEN

    def score_fields(self, probabilities: np.ndarray) -> dict[str, list[Any]]:
        return {
            "gender": [self.values[index] for index in probabilities.argmax(axis=1)],
            "gender_confidence": probabilities.max(axis=1).tolist(),
        }


def _code(cell: str) -> str:
    return to_ascii(cell[:80]) or cell.strip().removesuffix(".0")
