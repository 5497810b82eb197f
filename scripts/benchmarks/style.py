"""Whether invented names are of their list's kind, judged by names that the model was not given."""

import csv
import gzip
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import namignizer
from benchmarks import kneser_ney, markov
from benchmarks.measure import US_NAMES, Row
from namignizer.alphabet import to_ascii
from namignizer.data_utils import read_names

INVENTED, LIST_SIZE, BACKGROUND_SIZE = 500, 100, 10_000
GROUPS = (("given", "finnish"), ("surname", "georgian"), ("place", "hungarian"))


class Figures(NamedTuple):
    style: float  # how often they pass for the list's, against how often its own names do
    variety: float  # their different letter triples, against those of as many real letters
    rediscovered: float  # the share that are real names of the list's kind

    def __str__(self) -> str:
        return (
            f"style {self.style:.2f}, variety {self.variety:.2f}, "
            f"rediscovered {self.rediscovered:.1%}"
        )


class Judge:
    def __init__(self, train: list[str], rest: list[str], background: list[str]) -> None:
        self._rest = sorted(set(map(to_ascii, rest)))
        self._as_list = kneser_ney.log_prob_under(self._rest, order=3, tokens=27)
        self._as_other = kneser_ney.log_prob_under(list(map(to_ascii, background)), 3, 27)
        self._real_share = self._share(list(map(to_ascii, train)))

    def measure(self, invented: list[str]) -> Figures:
        names = list(map(to_ascii, invented))
        ours, real = _triples(names), _triples(self._rest)
        size = min(len(ours), len(real))
        return Figures(
            self._share(names) / self._real_share,
            len(set(ours[:size])) / len(set(real[:size])),
            len(set(names).intersection(self._rest)) / len(names),
        )

    def _share(self, names: list[str]) -> float:
        return sum(self._as_list(name) > self._as_other(name) for name in names) / len(names)


def style(lists: list[tuple[Path, Path]] | None) -> Iterator[Row]:
    groups, rng = world_groups(), random.Random(0)
    background = rng.sample(sorted(set().union(*groups.values())), BACKGROUND_SIZE)
    if lists is None:
        whole = {f"{origin} {kind}": groups[kind, origin] for kind, origin in GROUPS}
        whole["stars"] = set(read_names(US_NAMES.with_name("stars.txt")).names)
        shuffled = {title: rng.sample(sorted(names), len(names)) for title, names in whole.items()}
        splits = {title: (n[:LIST_SIZE], n[LIST_SIZE:]) for title, n in shuffled.items()}
    else:
        splits = {
            train.name.partition(".")[0]: (read_names(train).names, read_names(rest).names)
            for train, rest in lists
        }

    for title, (train, rest) in splits.items():
        model = namignizer.train(names=train, seed=0, verbose=False)
        assert model is not None
        judge = Judge(train, rest, background)
        ours = judge.measure([name.name for name in model.generate(INVENTED, seed=0)])
        baseline = judge.measure(markov.generate(train, INVENTED, seed=0))
        yield Row(f"{title} ({len(train):,} names)", str(ours), f"Markov: {baseline}")


def world_groups() -> dict[tuple[str, str], set[str]]:
    groups = defaultdict(set)
    with gzip.open(US_NAMES.with_name("world_names.csv.gz"), "rt", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            groups[row["kind"], row["origin"]].add(row["name"].lower())
    return groups


def _triples(names: list[str]) -> list[str]:
    """In an order that owes nothing to the alphabet."""
    padded = [f"^^{name}$" for name in random.Random(0).sample(names, len(names))]
    return [text[start : start + 3] for text in padded for start in range(len(text) - 2)]
