"""Parts of a name that a culture's entry gives: by a rule from a real name, or from a list."""

from collections.abc import Iterator

import numpy as np

from namignizer.alphabet import normalise
from namignizer.errors import phrase
from namignizer.generating.slots import Part, Slot, Source
from namignizer.model.labels import FEMALE

_DRAWN_TOGETHER = 100


class Patronymics:
    def __init__(self, fathers: Source, slot: Slot) -> None:
        self._fathers = fathers
        self._slot = slot
        self._parts: dict[str, Part | None] = {}  # by father

    def names(self, also: str = "") -> Iterator[Part]:
        return filter(None, map(self._made_from, self._fathers.names(also)))

    def stock(self) -> dict[Part, float]:
        pairs = ((self._made_from(part), weight) for part, weight in self._fathers.stock().items())
        return {part: weight for part, weight in pairs if part}

    def examples(self) -> list[str]:
        return self._fathers.examples()

    def why_short(self) -> str:
        return self._fathers.why_short()

    def _made_from(self, father: Part) -> Part | None:
        if father.name not in self._parts:
            made = self._slot.culture.patronymic.of(father.name, self._slot.gender == FEMALE)
            self._parts[father.name] = Part(made, self._slot) if made else None
        return self._parts[father.name]


class Listed:
    """So few that they always come again: Vietnamese middle names, or Roman first names."""

    def __init__(self, slot: Slot, rng: np.random.Generator) -> None:
        lists = slot.culture.stocks[slot.word]
        own = [lists[slot.gender]] if slot.gender in lists else lists.values()
        self._stock = {Part(normalise(n), slot): w for each in own for n, w in each.items()}
        self._rng = rng

    def names(self, also: str = "") -> Iterator[Part]:
        parts, weights = list(self._stock), np.array(list(self._stock.values()), float)
        while True:
            drawn = self._rng.choice(len(parts), _DRAWN_TOGETHER, p=weights / weights.sum())
            yield from (parts[at] for at in drawn.tolist())

    def stock(self) -> dict[Part, float]:
        return self._stock

    def examples(self) -> list[str]:
        return []

    def why_short(self) -> str:
        return phrase("there are no others")
