"""Teach `world` what readers keep. data/README.md has the order of the steps."""

import argparse
from dataclasses import replace
from pathlib import Path

from train_world_model import MODEL

from namignizer.model import model_file
from taste import lessons
from taste.fit_critic import fit_and_save
from taste.sheets import add_marks, write_sheets
from taste.tune import tuned_weights


def main() -> None:
    parser = argparse.ArgumentParser("scripts/teach", description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    steps.add_parser("sheets", help="write sheets to be marked").add_argument("folder", type=Path)
    add = steps.add_parser("add", help="add a folder's marks to the lessons")
    add.add_argument("folder", type=Path)
    add.add_argument("--coined", action="store_true", help="a language model wrote the names")
    steps.add_parser("critic", help="fit the critic to the lessons")
    steps.add_parser("tune", help="tune on the lessons").add_argument("epochs", type=int)
    asked = parser.parse_args()

    model, marked = model_file.load(MODEL), lessons.read()
    if asked.step == "sheets":
        write_sheets(model, marked, asked.folder)
    elif asked.step == "add":
        add_marks(model, marked, asked.folder, asked.coined)
        lessons.write(marked)
    elif asked.step == "critic":
        fit_and_save(model, marked)
    else:
        weights = tuned_weights(model, lessons.taught(marked), asked.epochs)
        model_file.save(replace(model, tuned_weights=weights), MODEL)


if __name__ == "__main__":
    main()
