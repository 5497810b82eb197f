"""People for Faker: `fake.add_provider(NameProvider)`.

A call uses nothing but Faker's own random numbers and a table of names. So Faker's seeding holds,
whenever it is done.
"""

import heapq
from bisect import bisect
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from itertools import accumulate
from random import Random
from typing import Any, Generic, TypeVar

from faker.config import AVAILABLE_LOCALES
from faker.providers import BaseProvider
from faker.providers.person import Provider as PersonProvider

from namignizer.alphabet import LATIN, is_latin, normalise, plain, script_of
from namignizer.checks import several
from namignizer.cultures import origin_of_locale
from namignizer.cultures.rudeness import reads_as_rude
from namignizer.errors import OptionError, quote
from namignizer.generating.slots import Slot
from namignizer.generating.templates import PATRONYMIC
from namignizer.lexicon.lexicon import bundled_lexicon
from namignizer.model import bundled
from namignizer.model.labels import FEMALE, GIVEN, MALE, SURNAME
from namignizer.options import NATIVE, SCRIPTS
from namignizer.sampler import Sampler

__all__ = ["NameProvider"]

_INVENTED = 500  # names for each slot and gender
_TRADITIONAL_CHINESE = ("zh_TW",)  # Ours are in simplified characters.
_TRIES = 10  # for parts that differ
# `fake.unique` gives up after 1,000 draws with no new name. So that it gets far down a table, each
# of this many commonest names has at least this chance. That moves a tenth of the draws
# at most.
_WITHIN_REACH, _LEAST_CHANCE = 2_000, 1 / 20_000

Item = TypeVar("Item")
Origins = str | Sequence[str] | None


class NameProvider(BaseProvider):
    """Real names by their counts, of the Faker's locale, unless `origin` or `invent` is given.

    A plain call gives names in the locale's script, since they go into its addresses and companies.
    Faker's own provider answers it if we have no origin for the locale, or no names in that script.
    """

    def __init__(self, generator: Any) -> None:
        super().__init__(generator)
        self._fakers_own = generator.provider("faker.providers.person")
        self.__use_weighting__ = self._fakers_own.__use_weighting__
        # The providers know only the locale that they fell back to, and Faker has no public way.
        self._locale = generator._Generator__config["locale"]
        self._origin = origin_of_locale(self._locale)
        its_names = _given_names_in(type(self._fakers_own), FEMALE)
        its_script = script_of(its_names[0]) if its_names else LATIN
        own_script = bundled_lexicon().own_scripts.script_of(self._origin or "")
        self._is_native = its_script != LATIN
        is_written_so = (
            its_script in (LATIN, own_script) and self._locale not in _TRADITIONAL_CHINESE
        )
        self._answers_plain_calls = bool(self._origin) and is_written_so

    def name(self, origin: Origins = None, invent: bool = False) -> str:
        return self._answer("name", None, None, origin, invent)

    def name_female(self, origin: Origins = None, invent: bool = False) -> str:
        return self._answer("name_female", None, FEMALE, origin, invent)

    def name_male(self, origin: Origins = None, invent: bool = False) -> str:
        return self._answer("name_male", None, MALE, origin, invent)

    def first_name(self, origin: Origins = None, invent: bool = False) -> str:
        return self._answer("first_name", GIVEN, None, origin, invent)

    def first_name_female(self, origin: Origins = None, invent: bool = False) -> str:
        return self._answer("first_name_female", GIVEN, FEMALE, origin, invent)

    def first_name_male(self, origin: Origins = None, invent: bool = False) -> str:
        return self._answer("first_name_male", GIVEN, MALE, origin, invent)

    def last_name(self, origin: Origins = None, invent: bool = False) -> str:
        return self._answer("last_name", SURNAME, None, origin, invent)

    def last_name_female(self, origin: Origins = None, invent: bool = False) -> str:
        return self._answer("last_name_female", SURNAME, FEMALE, origin, invent)

    def last_name_male(self, origin: Origins = None, invent: bool = False) -> str:
        return self._answer("last_name_male", SURNAME, MALE, origin, invent)

    def _answer(
        self, method: str, slot: str | None, gender: str | None, asked: Origins, invent: bool
    ) -> str:
        """One part of a person, or with no `slot`, the whole."""
        is_plain = not asked and not invent
        if is_plain and not self._answers_plain_calls:
            return getattr(self._fakers_own, method)()
        random = self.generator.random
        origin = random.choice(several("origin", asked, str)) if asked else self._origin
        if origin is None:
            raise OptionError.of(
                "no origin is that of the locale {}: give `origin`", quote(self._locale)
            )
        script = NATIVE if is_plain and self._is_native else SCRIPTS[0]
        form = _forms(origin, gender, invent, self.__use_weighting__, is_plain, script).draw(random)
        if slot is None:
            return form.whole_name(random)
        if names := form.slots.get(slot) or form.slots.get(PATRONYMIC):
            return names.draw(random)
        raise OptionError.of("{} people have no {}", origin, slot)


class _Lottery(Generic[Item]):
    def __init__(self, weights: Mapping[Item, float]) -> None:
        self._items = list(weights)
        self._bounds = list(accumulate(weights.values()))

    def draw(self, random: Random) -> Item:
        return self._items[bisect(self._bounds, random.random() * self._bounds[-1])]


class _Form:
    """A form of whole name, and the names that fill each of its slots."""

    def __init__(self, pattern: str, slots: dict[str, _Lottery[str]]) -> None:
        self.pattern = pattern
        self.slots = slots

    def whole_name(self, random: Random) -> str:
        for _ in range(_TRIES):
            parts = [names.draw(random) for names in self.slots.values()]
            if len(set(parts)) == len(parts):
                break
        return self.pattern.format(*parts)


@cache
def _world() -> Sampler:
    return Sampler(bundled.path_of(bundled.DEFAULT))


@cache
def _forms(
    origin: str,
    gender: str | None,
    invent: bool,
    use_weighting: bool,
    with_fakers: bool,
    script: str,
) -> _Lottery[_Form]:
    people = _world().parts_of_people(
        _INVENTED,
        full=True,
        origin=origin,
        gender=gender,
        known_only=not invent,
        min_distance=int(invent),
        script=script,
        seed=0,
    )
    forms, lotteries = {}, dict[Slot, _Lottery[str]]()
    for plan, parts in people.items():
        for slot, weights in zip(plan.slots, parts, strict=True):
            if slot not in lotteries:
                takes_fakers = with_fakers and slot.word == GIVEN and script != NATIVE
                more = _fakers_given_names(slot) if takes_fakers else []
                lotteries[slot] = _lottery_of(weights, more, use_weighting)
        slots = dict(zip(plan.template.keys, map(lotteries.__getitem__, plan.slots), strict=True))
        forms[_Form(plan.pattern, slots)] = plan.share
    return _Lottery(forms)


def _lottery_of(weights: dict[str, float], more: list[str], use_weighting: bool) -> _Lottery[str]:
    if not use_weighting:
        return _Lottery(dict.fromkeys([*weights, *more], 1))
    least = _LEAST_CHANCE * sum(weights.values())
    within_reach = [*heapq.nlargest(_WITHIN_REACH, weights, weights.__getitem__), *more]
    return _Lottery(weights | {name: max(weights.get(name, 0), least) for name in within_reach})


def _fakers_given_names(slot: Slot) -> list[str]:
    """Those of its origin's locales, without which `unique` could end before Faker's."""
    origin, infamous = slot.labels["origin"], bundled_lexicon().plain_infamous
    names = []
    for locale in AVAILABLE_LOCALES:
        module = f"faker.providers.person.{locale}"
        if origin_of_locale(locale) == origin and find_spec(module):
            names += _given_names_in(import_module(module).Provider, slot.gender)

    def fits(name: str) -> bool:
        is_offensive = plain(name) in infamous or reads_as_rude(name, origin)
        return is_latin(name[0]) and not is_offensive and not slot.misfit(name)

    return [name for name in names if fits(normalise(name))]


def _given_names_in(provider: type, gender: str | None) -> list[str]:
    """Those that one of Faker's providers lists. All inherit John and Jane, which do not count."""
    for attribute in (f"first_names_{gender}", "first_names"):
        names = getattr(provider, attribute, ())
        if names and names is not getattr(PersonProvider, attribute, None):
            return sorted(names)
    return []
