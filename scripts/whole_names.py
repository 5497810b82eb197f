"""Print how often whole names get the right origin and gender: whole_names.py LIST...

A list has a line "# origin" above its names, and each name follows F, M or nothing, and a tab.
"""

import sys
from pathlib import Path
from statistics import fmean

import namignizer
from namignizer.cultures import culture
from namignizer.scoring.score import FLAGGED

GENDERS = {"F": "female", "M": "male"}
BANDS = [(0.5, 0.7), (0.7, 0.85), (0.85, 0.95), (0.95, 1.01)]

Row = tuple[str, str | None, str]  # an origin, a gender and a name


def read(path: Path) -> list[Row]:
    rows, origin = [], ""
    for line in filter(str.strip, path.read_text("utf-8").splitlines()):
        if line.startswith("#"):
            origin = line.lstrip("# ")
        else:
            gender, name = line.split("\t")
            rows.append((origin, GENDERS.get(gender), name))
    return rows


def languages(origin: str) -> set[str]:
    return {culture(each).same_language_as or each for each in culture(origin).peoples or [origin]}


def is_right(score: namignizer.Score, origin: str) -> bool:
    """Or of the same language."""
    return bool(score.origin and languages(score.origin) & languages(origin))


def share(facts: list[bool]) -> str:
    return f"{fmean(facts):.1%} of {len(facts):,}" if facts else "-"


def report(rows: list[Row], scores: list[namignizer.Score]) -> None:
    pairs = [(origin, gender, s) for (origin, gender, _), s in zip(rows, scores, strict=True)]
    for title, own in [
        ("all", pairs),
        ("with an unknown part", [x for x in pairs if not x[2].known]),
    ]:
        print(f"  {title}: origin right {share([is_right(s, origin) for origin, _, s in own])}")
        print(f"    gender given {share([bool(s.gender) for _, _, s in own])}", end=", ")
        print(f"right {share([s.gender == gender for _, gender, s in own if gender and s.gender])}")
    print(f"  flagged {share([score.verdict in FLAGGED for score in scores])}")
    for low, high in BANDS:
        origins = [is_right(s, o) for o, _, s in pairs if low <= (s.origin_confidence or 0) < high]
        genders = [
            s.gender == g for _, g, s in pairs if g and low <= (s.gender_confidence or 0) < high
        ]
        print(f"  confidence from {low:.0%}: origin {share(origins)}; gender {share(genders)}")


if __name__ == "__main__":
    sampler = namignizer.load()
    for path in map(Path, sys.argv[1:]):
        print(path.stem)
        rows = read(path)
        report(rows, sampler.score([name for _, _, name in rows]))
