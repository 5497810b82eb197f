"""A round of marking: sheets of the network's new draws go out, and a reader's marks come back.

A sheet has a heading for each group, such as "# polish given female", and then names between
semicolons. Its marks have the same form, with only the names that the reader keeps.
"""

import random
from collections import defaultdict
from pathlib import Path

import numpy as np

from namignizer.alphabet import normalise
from namignizer.generating.critic import Critic
from namignizer.generating.drawing import Distribution, draw_plainly
from namignizer.lexicon.lexicon import bundled_lexicon
from namignizer.model.model_file import SavedModel
from namignizer.model.network import Network, forward
from namignizer.options import GenerateOptions
from taste.lessons import (
    COINED,
    TUNED,
    UNTUNED,
    Group,
    Lesson,
    Lessons,
    comparison_for,
    is_an_invention,
)

DRAWS = 3_000
NAMES_ON_A_SHEET = 200  # for each group


def best_unmarked_draws(model: SavedModel, group: Group, marked: dict[str, Lesson]) -> list[str]:
    network, rng = Network.for_inventing(model, group.labels), np.random.default_rng(len(marked))
    distribution = Distribution(network, model.alphabet, GenerateOptions.temperature, 1, rng)
    draws = draw_plainly(distribution, DRAWS, model.known_names.longest)
    log_probs = {
        name: log_prob
        for name, log_prob in zip(draws.names, draws.log_probs, strict=True)
        if name not in marked and is_an_invention(name, group)
    }
    names = list(log_probs)
    critic = Critic(comparison_for(model, group), group.labels, is_tuned=bool(model.tuned_weights))
    log_odds = critic.quick_log_odds(names, np.array(list(log_probs.values())))
    log_odds += critic.slow_log_odds(names)
    return [names[at] for at in np.argsort(-log_odds)[:NAMES_ON_A_SHEET]]


def write_sheets(model: SavedModel, lessons: Lessons, folder: Path) -> None:
    """There is one for each origin."""
    sheets: dict[str, str] = defaultdict(str)
    for group, marked in lessons.items():
        names = best_unmarked_draws(model, group, marked)
        # The order must not tell the reader what the critic thinks.
        random.Random(0).shuffle(names)
        written = [bundled_lexicon().write(name, group.origin) for name in names]
        sheets[group.origin] += f"# {group}\n{'; '.join(written)}\n"
    folder.mkdir(parents=True, exist_ok=True)
    for origin, text in sheets.items():
        (folder / f"{origin.replace(' ', '_')}.txt").write_text(text, "utf-8")


def add_marks(model: SavedModel, lessons: Lessons, folder: Path, are_coined: bool) -> None:
    """Each sheet NAME.txt has its marks in NAME.marks. Names that were drawn are by `model`."""
    groups = {str(group): group for group in lessons}
    source = COINED if are_coined else TUNED if model.tuned_weights else UNTUNED
    for marks in sorted(folder.glob("*.marks")):
        sheet = _names_by_heading(marks.with_suffix(".txt"))
        for heading, kept in _names_by_heading(marks).items():
            group, names = groups[heading], sorted(filter(model.alphabet.can_spell, sheet[heading]))
            network = Network.for_inventing(model, group.labels)
            log_probs = forward(network, model.alphabet.encode(names)).log_probs * (not are_coined)
            for name, log_prob in zip(names, log_probs.round(1).tolist(), strict=True):
                lesson = lessons[group].setdefault(name, Lesson(source, log_prob))
                lesson.readers += 1
                lesson.kept += name in kept


def _names_by_heading(path: Path) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("#"):
            names = found.setdefault(line[1:].strip(), set())
        else:
            names.update(filter(None, map(normalise, line.split(";"))))
    return found
