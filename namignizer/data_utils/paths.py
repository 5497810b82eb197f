"""The labels in a path of sheets, headings, keys and columns: a gender, and the rest a group."""

import re
from collections.abc import Sequence

from namignizer.alphabet import normalise
from namignizer.data_utils.formats.groups import GroupPath
from namignizer.data_utils.headers import gender_in, header_words
from namignizer.model.labels import FEMALE, Gender

GROUP = "group"
_SAY_NOTHING = frozenset({"name", "names", "list", "s"})
_ALSO_A_PEOPLE = frozenset({"man", "men"})


def labels_in(paths: Sequence[GroupPath]) -> list[dict[str, str]]:
    """For each path. What all of them have in common tells no group from another."""
    if len(paths) < 2:
        return [{} for _ in paths]
    if {"A", "B", "C"} <= {part.upper() for path in paths for part in path}:  # an index
        paths = [tuple(part for part in path if len(part) > 1) for path in paths]
    has_women = any(gender_in(part) == FEMALE for path in paths for part in path)
    genders, rests = zip(*(_split(path, has_women) for path in paths), strict=True)
    common = set(rests[0]).intersection(*rests)
    groups = [" ".join(part for part in rest if part not in common) for rest in rests]
    return [
        {name: value for name, value in ((Gender().name, gender), (GROUP, group)) if value}
        for gender, group in zip(genders, groups, strict=True)
    ]


def _split(path: GroupPath, has_women: bool) -> tuple[str | None, list[str]]:
    """The innermost gender word is the gender, so that Men may have Female names under it."""
    gender = None
    rest: list[str] = []
    for part in reversed(path):
        words = re.findall(r"[^\s_:,()\[\]/']+", normalise(re.sub("(?<=[a-z])(?=Name)", " ", part)))
        is_a_people = not has_women and not _ALSO_A_PEOPLE.isdisjoint(header_words(part))
        if gender is None and not is_a_people and (gender := gender_in(part)):
            words = [word for word in words if not gender_in(word)]
        text = " ".join(word for word in words if word not in _SAY_NOTHING)
        if text:
            rest.insert(0, text)
    return gender, rest
