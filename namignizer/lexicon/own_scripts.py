"""How bearers write the names that a lexicon has in Latin letters: Wang is 王, and sometimes 汪."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

import numpy as np

from namignizer.alphabet import normalise
from namignizer.model.known_names import SortedNames
from namignizer.model.labels import Values


class OwnScripts:
    def __init__(self, lines: bytes = b"") -> None:
        """Each line has a normalised name, its kind, origin and gender, and then each form and its
        weight, with tabs between. The lines are sorted, so that a name is found without parsing."""
        self.lines = lines
        self._sorted = SortedNames(lines)

    @classmethod
    def of(cls, forms: Mapping[tuple[str, ...], Mapping[str, int]]) -> "OwnScripts":
        """From a name with its three labels, and the weights of its forms."""
        lines = (
            "\t".join([*fields, *(f"{form}\t{weight}" for form, weight in weights.items())])
            for fields, weights in forms.items()
        )
        return cls(SortedNames.of(lines).lines)

    def forms_of(self, name: str, labels: Values) -> dict[str, float]:
        """The share of each form, commonest first. `labels` may have a gender too."""
        start = "\t".join([name, labels.get("kind", ""), labels.get("origin", ""), ""])
        weights: dict[str, int] = defaultdict(int)
        for line in self._sorted.at(np.array(self._sorted.starting_with(start), int)):
            _, _, _, gender, *pairs = line.split("\t")
            if gender in ("", labels.get("gender", gender)):
                for form, weight in zip(pairs[::2], pairs[1::2], strict=True):
                    weights[form] += int(weight)
        total = sum(weights.values())
        return {form: weights[form] / total for form in sorted(weights, key=lambda f: -weights[f])}

    def names_written_as(self, form: str) -> list[tuple[str, Values]]:
        """The Latin spellings of a normalised form, each with its kind and origin."""
        return self._names_by_form.get(form, [])

    @cached_property
    def _names_by_form(self) -> dict[str, list[tuple[str, Values]]]:
        names = defaultdict(list)
        for line in self._sorted if self.lines else ():
            name, kind, origin, _, *pairs = line.split("\t")
            entry = name, {"kind": kind, "origin": origin}
            for form in pairs[::2]:
                names[normalise(form)].append(entry)
        return names
