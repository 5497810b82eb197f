"""How bearers write the names that the table has in Latin letters: 王 for Wang.

A form comes from a list that pairs it with its Latin spelling, or from a list in its own script
that the build has romanised. None is made by reversing a romanisation.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from namignizer.cultures import by_first_rule, culture
from namignizer.model.labels import SURNAME
from world_names import compiled
from world_names.spelling import plain_of
from world_names.weighing import Row

# The nth form of a compiled list weighs this over n squared. A package's mention weighs 1, so that
# the hundreds of kanji for some Japanese names do not outweigh the usual ones.
_WEIGHT_OF_A_FIRST_FORM = 3_600

Forms = dict[tuple[str, str], Counter[str]]  # by plain Latin spelling and gender: their weights


def new_forms() -> Forms:
    return defaultdict(Counter)


def forms_of_rows(
    origin: str, kind: str, rows: Sequence[Row], from_packages: Forms
) -> Iterator[tuple[str, str, Counter[str]]]:
    """Each name and gender that has any forms, with those. A surname's gender is empty."""
    forms = new_forms()
    for key, mentions in from_packages.items():
        forms[key].update(mentions)
    for name, gender, listed in compiled.written(origin, kind):
        for place, form in enumerate(listed, 1):
            forms[plain_of(name), gender][form] += _WEIGHT_OF_A_FIRST_FORM // place**2
    if kind == SURNAME:
        _add_womens_forms(origin, {row.name for row in rows}, forms)
    for name, gender in sorted({(row.name, "" if kind == SURNAME else row.gender) for row in rows}):
        if own := forms.get((plain_of(name), gender)):
            yield name, gender, own


def _add_womens_forms(origin: str, surnames: set[str], forms: Forms) -> None:
    """Where the Latin spelling changes for a woman, the same grammar changes the man's form."""
    entry = culture(origin)
    for surname in sorted(surnames):
        feminine = plain_of(entry.feminine(surname))
        if feminine != plain_of(surname) and not forms.get((feminine, "")):
            for form, weight in forms.get((plain_of(surname), ""), {}).items():
                if womens := by_first_rule(entry.romanising.feminine_surnames, form):
                    forms[feminine, ""][womens] = weight
