"""Train the bundled model `us`, on data/. It takes about 20 minutes on two cores."""

import sys
from pathlib import Path

import namignizer

ROOT = Path(__file__).parent.parent

if __name__ == "__main__":
    namignizer.train(
        ROOT / "data" / "us_names.csv.gz",
        ROOT / "namignizer" / "model" / "bundled" / "us.safetensors",
        preset="best",
        start_from="scratch",
        count_power=0.25,  # the default of 0.5 favours common names, and scores unseen ones worse
        seed=0,
        force=True,
        resume="--resume" in sys.argv,
    )
