"""The lessons in data/lessons.csv.gz: made-up names, and how many of their readers kept each."""

import csv
import gzip
import io
from collections import defaultdict
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import NamedTuple

from namignizer.alphabet import normalise
from namignizer.generating.critic import Comparison
from namignizer.generating.rank import commonest_names
from namignizer.lexicon.lexicon import bundled_lexicon
from namignizer.model.labels import Values
from namignizer.model.model_file import SavedModel

FILE = Path(__file__).parents[2] / "data" / "lessons.csv.gz"
# A name is drawn by a network that knows only real names or by a tuned one, or else it is coined by
# a language model.
UNTUNED, TUNED, COINED = "untuned", "tuned", "coined"


class Group(NamedTuple):
    origin: str
    kind: str
    gender: str  # only given names have one

    def __str__(self) -> str:
        return " ".join(self.words)

    @property
    def words(self) -> list[str]:
        return list(filter(None, self))

    @property
    def style(self) -> Values:
        return {"origin": self.origin, "kind": self.kind}

    @property
    def labels(self) -> Values:
        return self.style | ({"gender": self.gender} if self.gender else {})


@dataclass
class Lesson:
    source: str
    log_prob: float = 0  # by the network that drew it
    readers: int = 0
    kept: int = 0


Lessons = dict[Group, dict[str, Lesson]]  # by normalised name


def read() -> Lessons:
    lessons: Lessons = defaultdict(dict)
    with gzip.open(FILE, "rt", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            group = Group(row["origin"], row["kind"], row["gender"])
            lesson = Lesson(
                row["source"], float(row["log_prob"]), int(row["readers"]), int(row["kept"])
            )
            lessons[group][normalise(row["name"])] = lesson
    return lessons


def write(lessons: Lessons) -> None:
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow([*Group._fields, "name", "source", "log_prob", "readers", "kept"])
    for group in sorted(lessons):
        for name, lesson in sorted(lessons[group].items()):
            table.writerow([*group, name, *astuple(lesson)])
    FILE.write_bytes(gzip.compress(text.getvalue().encode(), mtime=0))


def is_an_invention(name: str, group: Group) -> bool:
    """A reader may keep Vladim, but a real name, whole or cut short, is nothing to learn from."""
    lexicon = bundled_lexicon()
    is_cut_short = lexicon.has_longer_than(name, **group.style)
    return not (is_cut_short or lexicon.names.has_but_for_accents(name))


def taught(lessons: Lessons) -> dict[Group, list[str]]:
    """The inventions that most of their readers kept."""
    return {
        group: [
            name
            for name, lesson in own.items()
            if lesson.kept > lesson.readers / 2 and is_an_invention(name, group)
        ]
        for group, own in lessons.items()
    }


def comparison_for(model: SavedModel, group: Group) -> Comparison:
    """The critic's measures, as a request for this group takes them."""
    lexicon = bundled_lexicon()
    examples = list(filter(model.alphabet.can_spell, commonest_names(lexicon, group.labels)))
    return Comparison(examples, model.alphabet, lexicon, group.style)
