"""Train the network with which `world` scores, on data/. It takes 20 minutes on two cores.

It goes on from the `world` of release 1.1, which it takes from git, and which had 110 minutes from
`us`. Then `scripts/teach tune` makes the network that invents.
"""

import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import namignizer
from namignizer.model import model_file

ROOT = Path(__file__).parent.parent
MODEL = ROOT / "namignizer" / "model" / "bundled" / "world.safetensors"
RELEASED = "a48d7ef:namignizer/model/bundled/world.safetensors"
NAMES = ROOT / "data" / "world_names.csv.gz"
COLUMNS = {"count_column": "weight", "year_column": "year", "label_column": ["kind", "origin"]}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        parent = Path(folder) / "world-1.1"
        parent.write_bytes(subprocess.check_output(["git", "show", RELEASED], cwd=ROOT))
        namignizer.train(
            NAMES,
            MODEL,
            **COLUMNS,
            default_labels={"kind": "given", "origin": "american"},
            start_from=parent,
            count_power=0.25,  # as for `us`
            dropout=0.05,  # most names are seen only a few times, but those of a small group often
            batch_size=1024,
            learning_rate=0.002,
            epochs=5,
            seed=0,
            force=True,
            resume="--resume" in sys.argv,
        )
    # Its facts are in the lexicon, where they can be corrected.
    model_file.save(replace(model_file.load(MODEL), records=None), MODEL)
