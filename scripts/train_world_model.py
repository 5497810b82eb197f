"""Train the bundled model `world`, on data/. It takes 110 minutes."""

import sys
from dataclasses import replace
from pathlib import Path

import namignizer
from namignizer.model import model_file

ROOT = Path(__file__).parent.parent
MODEL = ROOT / "namignizer" / "model" / "bundled" / "world.safetensors"


if __name__ == "__main__":
    namignizer.train(
        ROOT / "data" / "world_names.csv.gz",
        MODEL,
        count_column="weight",
        year_column="year",
        label_column=["kind", "origin"],
        default_labels={"kind": "given", "origin": "american"},
        start_from="us",
        count_power=0.25,  # as for `us`
        dropout=0.05,  # most names are seen only a few times, but those of a small group often
        batch_size=1024,
        learning_rate=0.007,
        epochs=100,  # the time limit ends it sooner
        time_limit=6600,
        seed=0,
        force=True,
        resume="--resume" in sys.argv,
    )
    # Its facts are in the lexicon, where they can be corrected.
    model_file.save(replace(model_file.load(MODEL), records=None), MODEL)
