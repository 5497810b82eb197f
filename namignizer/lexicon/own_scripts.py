"""How bearers write the names that a lexicon has in Latin letters: Wang is 王, and sometimes 汪."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from namignizer.alphabet import LATIN, loose, script_of
from namignizer.model.known_names import SortedNames
from namignizer.model.labels import Values


class Reading(NamedTuple):
    """One name that a form may stand for."""

    name: str  # normalised, in Latin letters
    kind: str
    origin: str
    gender: str  # or "" for a surname
    share: float  # of that name's bearers, who write it so


class OwnScripts:
    def __init__(self, lines: bytes = b"") -> None:
        """Each line has a normalised name, its kind, origin and gender, and then each form and its
        weight, with tabs between. The lines are sorted, so that a name is found without parsing."""
        self.lines = lines
        self._sorted = SortedNames(lines)
        self._scripts: dict[str, str] = {}  # by origin, as they are asked for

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

    def script_of(self, origin: str) -> str:
        """The one in which most of its names are written."""
        if origin not in self._scripts:
            lines = re.findall(rf"\t{re.escape(origin)}\t\w*\t([^\t]+)".encode(), self.lines)
            titles = Counter(script_of(form.decode()) for form in lines[:: 1 + len(lines) // 100])
            self._scripts[origin] = max(titles, key=titles.__getitem__, default=LATIN)
        return self._scripts[origin]

    def commonest_forms(
        self, kind: str, origin: str, gender: str, script: str = ""
    ) -> dict[str, str]:
        """By name, in a script or else in the origin's main one."""
        script, found = script or self.script_of(origin), {}
        labels = f"\t{kind}\t{origin}\t(?:{gender})?\t"
        for name, rest in re.findall(f"\n([^\t]+){labels}(.*)".encode(), b"\n" + self.lines):
            pairs = rest.decode().split("\t")
            weights = dict(zip(pairs[::2], map(int, pairs[1::2]), strict=True))
            forms = sorted(weights, key=weights.__getitem__, reverse=True)
            if form := next((each for each in forms if script_of(each) == script), None):
                found[name.decode()] = form
        return found

    @cached_property
    def readings(self) -> dict[str, list[Reading]]:
        """By the loose spelling of each form."""
        forms, readings = [], []
        for line in self._sorted if self.lines else ():
            name, kind, origin, gender, *pairs = line.split("\t")
            weights = list(map(int, pairs[1::2]))
            total = sum(weights)
            forms += pairs[::2]
            readings += [Reading(name, kind, origin, gender, weight / total) for weight in weights]
        by_form: dict[str, list[Reading]] = {}
        for form, each in zip(loose("\n".join(forms).lower()).split(), readings, strict=True):
            by_form.setdefault(form, []).append(each)
        return by_form
