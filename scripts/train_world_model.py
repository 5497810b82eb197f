"""Train the bundled model `world`, on data/. It takes an hour."""

import sys
from dataclasses import replace
from pathlib import Path

import namignizer
from namignizer.cultures import cultures
from namignizer.model import model_file
from namignizer.model.labels import HIDDEN

ROOT = Path(__file__).parent.parent
MODEL = ROOT / "namignizer" / "model" / "bundled" / "world.safetensors"


def withdraw(path: Path) -> None:
    """Their names stay known, for scoring. With no origin in the records, none can be asked for."""
    model = model_file.load(path)
    ids = model.records.ids.copy()
    column = [label.name for label in model.labels].index("origin")
    for origin, culture in cultures().items():
        for kind in culture.withdrawn:
            group = model.labels.ids_of([("kind", kind), ("origin", origin)])
            ids[model.records.rows_with(group), column] = HIDDEN
    model_file.save(replace(model, records=replace(model.records, ids=ids)), path)


if __name__ == "__main__":
    namignizer.train(
        ROOT / "data" / "world_names.csv.gz",
        MODEL,
        label_column=["kind", "origin"],
        default_labels={"kind": "given", "origin": "american"},
        start_from="us",
        count_power=0.25,  # as for `us`
        dropout=0,  # most names are seen only a few times
        batch_size=1024,
        learning_rate=0.007,
        epochs=100,  # the time limit ends it sooner
        time_limit=3480,
        seed=0,
        force=True,
        resume="--resume" in sys.argv,
    )
    withdraw(MODEL)
