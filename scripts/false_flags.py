"""Print how often the default model flags each list of real names: false_flags.py LIST..."""

import sys
from pathlib import Path

import namignizer
from namignizer.scoring.score import FLAGGED, UNUSUAL


def percent(scores: list[namignizer.Score], verdicts: tuple[str, ...]) -> str:
    return f"{sum(s.verdict in verdicts for s in scores) / len(scores):.1%}" if scores else "-"


if __name__ == "__main__":
    sampler = namignizer.load()
    print("| List | Names | Flagged | `unusual` | Never seen | Flagged of those |")
    print("|---|---|---|---|---|---|")
    for path in map(Path, sys.argv[1:]):
        scores = sampler.score(filter(str.strip, path.read_text("utf-8").splitlines()))
        unseen = [score for score in scores if not score.known]
        cells = [path.stem, len(scores), percent(scores, FLAGGED), percent(scores, (UNUSUAL,))]
        cells += [len(unseen), percent(unseen, FLAGGED)]
        print(f"| {' | '.join(map(str, cells))} |")
