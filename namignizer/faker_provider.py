"""People for Faker: `fake.add_provider(NameProvider)`.

A call uses nothing but Faker's own random numbers and a table of names. So Faker's seeding holds,
whenever it is done.
"""

from bisect import bisect
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, islice
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from faker.providers import BaseProvider

from namignizer.cultures import origin_of_locale
from namignizer.errors import OptionError, quote
from namignizer.generating.budget import Budget
from namignizer.generating.results import written
from namignizer.generating.slots import Slot, Source
from namignizer.generating.templates import PATRONYMIC
from namignizer.lexicon.lexicon import bundled_lexicon
from namignizer.model import bundled
from namignizer.model.labels import FEMALE, GIVEN, MALE, SURNAME
from namignizer.options import GenerateOptions
from namignizer.sampler import load

__all__ = ["NameProvider"]

_INVENTED = 500  # names for each slot and gender
_TRIES = 10  # for parts that differ

Item = TypeVar("Item")


class NameProvider(BaseProvider):
    """Real names by their counts, of the Faker's locale, unless `origin` or `invent` is given."""

    def __init__(self, generator: Any) -> None:
        super().__init__(generator)
        self._locale = getattr(generator.provider("faker.providers.person"), "__lang__", "en_US")
        self._origin = origin_of_locale(self._locale)

    def name(self, origin: str | None = None, invent: bool = False) -> str:
        return self._whole(origin, None, invent)

    def name_female(self, origin: str | None = None, invent: bool = False) -> str:
        return self._whole(origin, FEMALE, invent)

    def name_male(self, origin: str | None = None, invent: bool = False) -> str:
        return self._whole(origin, MALE, invent)

    def first_name(self, origin: str | None = None, invent: bool = False) -> str:
        return self._part(GIVEN, origin, None, invent)

    def first_name_female(self, origin: str | None = None, invent: bool = False) -> str:
        return self._part(GIVEN, origin, FEMALE, invent)

    def first_name_male(self, origin: str | None = None, invent: bool = False) -> str:
        return self._part(GIVEN, origin, MALE, invent)

    def last_name(self, origin: str | None = None, invent: bool = False) -> str:
        return self._part(SURNAME, origin, None, invent)

    def last_name_female(self, origin: str | None = None, invent: bool = False) -> str:
        return self._part(SURNAME, origin, FEMALE, invent)

    def last_name_male(self, origin: str | None = None, invent: bool = False) -> str:
        return self._part(SURNAME, origin, MALE, invent)

    def _whole(self, origin: str | None, gender: str | None, invent: bool) -> str:
        random = self.generator.random
        form = _forms(origin or self._own_origin(), gender, invent).draw(random)
        for _ in range(_TRIES):
            parts = [names.draw(random) for names in form.slots.values()]
            if len(set(parts)) == len(parts):
                break
        return form.pattern.format(*parts)

    def _part(self, slot: str, origin: str | None, gender: str | None, invent: bool) -> str:
        random, origin = self.generator.random, origin or self._own_origin()
        slots = _forms(origin, gender, invent).draw(random).slots
        if names := slots.get(slot) or slots.get(PATRONYMIC):
            return names.draw(random)
        raise OptionError.of("{} people have no {}", origin, slot)

    def _own_origin(self) -> str:
        if self._origin is None:
            raise OptionError.of(
                "no origin is that of the locale {}: give `origin`", quote(self._locale)
            )
        return self._origin


class _Lottery(Generic[Item]):
    def __init__(self, items: Sequence[Item], weights: Sequence[float]) -> None:
        self._items = items
        self._bounds = list(accumulate(weights))

    def draw(self, random: Random) -> Item:
        return self._items[bisect(self._bounds, random.random() * self._bounds[-1])]


class _Form(NamedTuple):
    pattern: str
    slots: dict[str, _Lottery[str]]


@cache
def _forms(origin: str, gender: str | None, invent: bool) -> _Lottery[_Form]:
    options = GenerateOptions(
        full=True, origin=origin, gender=gender, known_only=not invent, seed=0
    )
    generator = load(bundled.path_of(bundled.DEFAULT))._generator(options)
    [genders] = generator.turns()
    forms, shares, names = [], [], dict[Source, _Lottery[str]]()
    for choices in genders:
        for sort, sources in choices:
            for slot, source in zip(sort.slots, sources, strict=True):
                if source not in names:
                    names[source] = _names_of(slot, source, generator.budget)
            slots = dict(zip(sort.template.keys, [names[each] for each in sources], strict=True))
            forms.append(_Form(sort.template.pattern, slots))
            shares.append(sort.share / sum(each.share for each, _ in choices))
    return _Lottery(forms, shares)


def _names_of(slot: Slot, source: Source, budget: Budget) -> _Lottery[str]:
    if slot.is_real:
        stock = source.stock()
    else:
        stock = dict.fromkeys(islice(budget.earning(source.names()), _INVENTED), 1)
    texts = [written(part, slot.is_real, bundled_lexicon()) for part in stock]
    return _Lottery(texts, list(stock.values()))
