"""Choosing a real name to stand in for each person.

The choice comes from random numbers alone, in the order in which people appear. It is never worked
out from their names, so no guessing at those can repeat it.
"""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, count
from random import Random

from namignizer.alphabet import LATIN, UNSPACED, capitalise, plain, script_of
from namignizer.cultures import culture, cultures, in_latin_letters
from namignizer.cultures.rudeness import reads_as_rude
from namignizer.generating.templates import MIDDLE, PATRONYMIC
from namignizer.lexicon.lexicon import Lexicon
from namignizer.model.labels import FEMALE, GIVEN, MALE, SURNAME
from namignizer.replacing.mapping import Family, Name, Replacement, normalised
from namignizer.replacing.people import INITIAL, Part, Person
from namignizer.scoring.junk import is_placeholder

_PLAINLY_OF_A_GENDER = 0.95  # of its bearers
_TRIES = 20  # for a whole name that is not taken, before the given name is made longer


class Stock:
    """The real names of one kind, origin and gender that can be written in one script."""

    def __init__(self, lexicon: Lexicon, kind: str, origin: str, gender: str, script: str) -> None:
        self._lexicon, self._origin = lexicon, origin
        group = lexicon.entries.where(kind=kind, origin=origin)
        names, group = lexicon.names.at(group.places()), group.only(group.weights() > 0)
        weights = group.without("gender", MALE if gender == FEMALE else FEMALE).weights()
        if kind == GIVEN:
            weights *= weights >= _PLAINLY_OF_A_GENDER * group.weights()
        self._forms = None
        if script != LATIN:
            self._forms = lexicon.own_scripts.commonest_forms(kind, origin, gender, script)
        # A cell should keep its number of words, so a name with a space is a last resort.
        self.weights = {
            name: weight / 1e6 if " " in name else weight
            for name, weight in zip(names, weights.tolist(), strict=True)
            if weight and (self._forms is None or name in self._forms)
        }
        self._names, self._bounds = list(self.weights), list(accumulate(self.weights.values()))
        self.write = cache(self._write)

    def draw(self, random: Random) -> str:
        return self._names[bisect(self._bounds, random.random() * self._bounds[-1])]

    def shuffled(self, random: Random) -> list[str]:
        """The commoner ones mostly come last, to be taken first."""
        return sorted(self._names, key=lambda name: self.weights[name] / random.expovariate(1))

    def _write(self, name: str) -> str:
        """Nothing, for a name that nobody should be given."""
        is_unfit = plain(name) in self._lexicon.plain_infamous or reads_as_rude(name, self._origin)
        if is_unfit or is_placeholder([name]):
            return ""
        if self._forms is None:
            return self._lexicon.write(name, self._origin)
        return self._forms.get(name, "")


class StandIns:
    def __init__(self, lexicon: Lexicon, earlier: Iterable[Replacement], seed: int | None) -> None:
        self._lexicon = lexicon
        self._random = Random(seed)
        self._stock = cache(self._new_stock)
        self._unused: dict[tuple[str, str, bool], Iterator[Family]] = {}
        self.replacements: dict[Name, Replacement] = {}  # by the old name's key
        self._taken: set[Name] = set()
        self._surnames: dict[str, tuple[str, Family]] = {}  # by the old one, normalised
        self._families: dict[tuple[str, str], Family] = {}  # by script and by a woman's old surname
        self._new_surnames: set[str] = set()
        self.scripts_lacked: set[str] = set()
        for each in earlier:
            self._recall(each)

    def avoid(self, names: Iterable[Name]) -> None:
        """Real people, whose names are not to be given to anybody else."""
        self._taken.update(name.key for name in names)

    def name_for(self, person: Person) -> Name:
        old = name_of(person)
        if (key := old.key) not in self.replacements:
            pairs = [self._surname_for(text, person.origin, key.surnames) for text in key.surnames]
            surnames, families = tuple(x for x, _ in pairs), tuple(x for _, x in pairs)
            for tries in count():
                # A large family may use up its given names. Anna-Lena then serves.
                length = 1 + tries // _TRIES
                given = [self._given_name(part, person, length) for part in person.given_names]
                new = Name(tuple(given), surnames)
                if (new_key := new.key) not in self._taken or not given:
                    break
            self.replacements[key] = Replacement(old, new, families)
            self._taken.add(new_key)
        return self.replacements[key].new

    def _recall(self, replacement: Replacement) -> None:
        key = replacement.old.key
        self.replacements[key] = replacement
        self._taken.update([key, replacement.new.key])
        for old, new, family in zip(
            key.surnames, replacement.new.surnames, replacement.families, strict=True
        ):
            self._remember_surname(old, new, family)

    def _remember_surname(self, old: str, new: str, family: Family) -> None:
        if old not in self._surnames:
            self._surnames[old] = new, family
            self._new_surnames.add(new)
            womans = culture(family.origin).feminine(in_latin_letters(old))
            self._families.setdefault((script_of(old), womans), family)

    def _given_name(self, part: Part, person: Person, length: int) -> str:
        script, own = _script_and_letters(part.text)
        draw = self._drawer(part.role, person, script)
        while True:
            names = [draw() for _ in range(length if part is person.given_names[0] else 1)]
            if all(names) and _script_and_letters(new := _joined(names, script))[1] != own:
                return new

    def _drawer(self, role: str | None, person: Person, script: str) -> Callable[[], str]:
        entry, random = culture(person.origin), self._random
        stock = self._stock(
            GIVEN, person.origin, MALE if role == PATRONYMIC else person.gender, script
        )
        if role == MIDDLE:
            listed = entry.fixed_lists[MIDDLE][person.gender]
            return lambda: random.choices(list(listed), list(listed.values()))[0]
        if role == PATRONYMIC:
            rule = entry.patronymic if script == LATIN else entry.own_script_patronymic
            is_daughter = person.gender == FEMALE
            fathers = iter(lambda: stock.write(stock.draw(random)).lower(), None)
            return lambda: capitalise(rule.of(next(filter(None, fathers)), is_daughter) or "")
        return lambda: stock.write(stock.draw(random))[: 1 if role == INITIAL else None]

    def _surname_for(self, old: str, origin: str, all_own: Sequence[str]) -> tuple[str, Family]:
        """Each surname gets one of its own, which changes for a woman if the old one does."""
        if old in self._surnames:
            return self._surnames[old]
        script, latin, entry = script_of(old), in_latin_letters(old), culture(origin)
        shown = entry.gender_shown_by(latin) if entry.feminine_surnames else None
        key = origin, script, bool(shown)
        if key not in self._unused:
            self._unused[key] = self._unused_families(*key)
        family = self._families.get((script, entry.feminine(latin))) or next(self._unused[key])
        while True:
            new = self._written(family, script, shown == FEMALE)
            if (
                new
                and new not in self._new_surnames
                and plain(normalised(new)) not in map(plain, all_own)
            ):
                self._remember_surname(old, new, family)
                return new, family
            family = next(self._unused[key])

    def _unused_families(self, origin: str, script: str, changes: bool) -> Iterator[Family]:
        """The origin's own, then those of its language, and then double ones, without end."""
        kin = [other for other, each in cultures().items() if each.same_language_as == origin]
        singles: list[str] = []
        for each in [origin, *kin]:
            entry = culture(each)
            for name in reversed(self._stock(SURNAME, each, MALE, script).shuffled(self._random)):
                if (entry.feminine(name) != name) == changes and entry.suits(
                    entry.feminine(name), FEMALE
                ):
                    singles += [name] if each == origin else []
                    yield Family(each, name)
        stock = self._stock(SURNAME, origin, MALE, script)
        for tries in count():
            names = [
                self._random.choice(singles) if len(singles) > 20 else stock.draw(self._random)
                for _ in range(2 + tries // (10 * len(stock.weights)))
            ]
            yield Family(origin, "/".join(names))

    def _written(self, family: Family, script: str, is_a_womans: bool) -> str:
        stock, entry = self._stock(SURNAME, family.origin, MALE, script), culture(family.origin)
        names = [entry.feminine(x) if is_a_womans else x for x in family.surname.split("/")]
        texts = list(map(stock.write, names))
        return _joined(texts, script) if all(texts) else ""

    def _new_stock(self, kind: str, origin: str, gender: str, script: str) -> Stock:
        """A people with no surnames has given names in their place. Latin is the last resort."""
        for each, own_script in [(kind, script), (GIVEN, script), (kind, LATIN), (GIVEN, LATIN)]:
            stock = Stock(self._lexicon, each, origin, gender, own_script)
            if len(stock.weights) > _TRIES:
                break
        if own_script != script:
            self.scripts_lacked.add(script)
        return stock


def name_of(person: Person) -> Name:
    return Name(tuple(x.text for x in person.given_names), tuple(x.text for x in person.surnames))


@lru_cache(200_000)
def _script_and_letters(text: str) -> tuple[str, str]:
    return script_of(normalised(text)), plain(normalised(text))


def _joined(names: list[str], script: str) -> str:
    return ("" if script in UNSPACED else "-").join(names)
