"""From a group's sources to its rows: how common each name is, and how many were counted."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from namignizer.alphabet import normalise
from namignizer.cultures import Culture
from namignizer.model.labels import FEMALE, GIVEN, MALE, SURNAME
from world_names.listing import Figures, Source

# A register is mostly of recent births, so a list for all ages outweighs it.
_WORTH_OF_A_COMPILED_LIST = 3
_RAREST = 3e-5  # of a register's people: below this it is mostly slips and strangers
_LONGEST_TAIL = 10_000  # names
_TAIL_SLOPE = {GIVEN: 2, SURNAME: 1}  # of Zipf's law: few people have a rare given name
_WORTH_OF_A_LISTING = 2  # notable people
_LEAST_OF_A_GENDER = 0.3  # in the tail, where less is mostly a slip


class Row(NamedTuple):
    name: str
    gender: str
    decade: str
    weight: float  # an estimate of its bearers, or the count
    count: float = 0  # 0 if nobody has counted them


Groups = dict[str, list[Row]]  # of one kind, by origin


def measured_rows(sources: Sequence[Source]) -> list[Row]:
    """The mean of each name's shares, times the people. For one register, that is its counts."""
    measured = [source for source in sources if source.figures is not Figures.ORDER]
    sizes = [source.people or sum(each.number for each in source.listings) for source in measured]
    worths = [_WORTH_OF_A_COMPILED_LIST if source.people else 1 for source in measured]
    weights, counts, totals = Counter(), Counter(), Counter()
    for source, size, worth in zip(measured, sizes, worths, strict=True):
        for name, gender, number, decade, _ in source.listings:
            share = number / size * worth / sum(worths)
            weights[name, gender, decade] += share * sizes[0]
            counts[name, gender, decade] += number if source.figures is Figures.COUNTS else 0
            totals[name, gender] += number / size
    vouched = {each[:2] for source in sources if source.is_vouched_for for each in source.listings}
    return [
        Row(*key, weight, counts[key])
        for key, weight in weights.items()
        if totals[key[:2]] >= _RAREST or key[:2] in vouched
    ]


def vouched_names(sources: Sequence[Source]) -> set[str]:
    return {each.name for source in sources if source.is_vouched_for for each in source.listings}


def tail_rows(sources: Sequence[Source], head: Sequence[Row], kind: str) -> Iterator[Row]:
    """The names that nobody has measured. They go on down from the rarest that has been."""
    measured = totals_by_name(head)
    evidence: dict[str, Counter[str]] = defaultdict(Counter)  # by name and gender
    for source in sources:
        for name, gender, number, *_ in source.listings if source.figures is Figures.ORDER else ():
            if name not in measured:
                evidence[name][gender] += max(number, _WORTH_OF_A_LISTING)
    vouched = vouched_names(sources)
    standing = {name: (name in vouched, genders.total()) for name, genders in evidence.items()}
    ranked = sorted(standing, key=standing.__getitem__, reverse=True)
    rank_of = {standing[name]: rank for rank, name in enumerate(ranked, 1)}  # equals share the last
    rarest = min(measured.values(), default=0)
    for name in ranked:
        rank = rank_of[standing[name]]
        if rank > _LONGEST_TAIL:
            return
        fall = (len(measured) / (len(measured) + rank)) ** _TAIL_SLOPE[kind]
        genders = _genders(evidence[name])
        for gender in genders:
            yield Row(name, gender, "", fall * rarest / len(genders))


def _genders(evidence: Counter[str]) -> list[str]:
    stated = evidence[FEMALE] + evidence[MALE]
    return [each for each in (FEMALE, MALE) if evidence[each] > _LEAST_OF_A_GENDER * stated] or [""]


def with_feminine_forms(rows: Sequence[Row], culture: Culture) -> Iterator[Row]:
    """Half of a family are women. A surname that does not change has a row for each gender."""
    feminine = {row.name: culture.feminine_forms(row.name) for row in rows}
    derived = {form for name, forms in feminine.items() for form in forms if form != name}
    for row in rows:
        if row.name in derived:
            continue
        if culture.gender_shown_by(normalise(row.name)) != FEMALE:
            yield row._replace(gender=MALE, weight=row.weight / 2)
            forms = feminine[row.name]
            for form in forms:
                yield row._replace(name=form, gender=FEMALE, weight=row.weight / 2 / len(forms))
        elif not culture.feminine_surnames:
            yield row._replace(gender=FEMALE)


def totals_by_name(rows: Sequence[Row]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for row in rows:
        totals[row.name] += row.weight
    return totals
