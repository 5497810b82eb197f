"""The optional labels of a name, gender and decade, and the words that people use for them."""

import re
from dataclasses import dataclass

from namignizer.errors import OptionError, quote

LABELS = ("gender", "decade")  # the order of a row's label ids
HIDDEN = 0  # the id of a label that is unknown or not given; the others count from 1
GENDERS = FEMALE, MALE = "female", "male"
_FEMALE_WORDS = """f w k female females girl girls woman women feminine weiblich madchen frau fille
    filles femme feminin mujer mujeres nina femenino feminino mulher femmina femminile donna vrouw
    meisje kvinna kvinne kvinde flicka jente pige kobieta"""
_MALE_WORDS = """m h male males boy boys man men masculine mannlich junge mann garcon garcons homme
    masculin hombre hombres varon nino masculino homem maschio maschile uomo jongen mand pojke gutt
    dreng mezczyzna"""
GENDER_WORDS = dict.fromkeys(_FEMALE_WORDS.split(), FEMALE) | dict.fromkeys(
    _MALE_WORDS.split(), MALE
)


@dataclass(frozen=True)
class LabelSet:
    """The genders and decades that some data has, or that a model knows."""

    genders: tuple[str, ...] = ()
    decades: tuple[int, ...] = ()

    def gender_id(self, gender: str) -> int:
        if not self.genders:
            raise OptionError(f"`gender` needs a model with genders; this one has {self}")
        meaning = GENDER_WORDS.get(gender.strip().lower())
        if meaning not in self.genders:
            raise OptionError(f"`gender` {quote(gender)} is unknown; this model has {self}")
        return self.genders.index(meaning) + 1

    def decade_id(self, year: int | str) -> int:
        if not self.decades:
            raise OptionError(f"`year` needs a model with years; this one has {self}")
        digits = re.fullmatch(r"(\d{4})('?s)?", str(year).strip().lower())
        if not digits:
            raise OptionError(f"`year` must look like 1925 or 1920s, not {quote(str(year))}")
        decade = int(digits[1]) // 10 * 10
        if decade not in self.decades:
            raise OptionError(f"`year` {digits[0]} is out of range; this model has {self}")
        return self.decades.index(decade) + 1

    def __str__(self) -> str:
        parts = [" and ".join(self.genders)] if self.genders else []
        if len(self.decades) > 2 and self.decades[-1] - self.decades[0] < 10 * len(self.decades):
            parts.append(f"the {self.decades[0]}s to the {self.decades[-1]}s")
        elif self.decades:
            parts.append("the " + ", ".join(f"{decade}s" for decade in self.decades))
        return ", ".join(parts) or "no labels"
