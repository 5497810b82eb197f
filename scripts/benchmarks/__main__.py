"""Measure Namignizer against its baselines, and print a Markdown table. Keep the machine idle."""

import argparse
import os
import platform
import re
import tempfile
from importlib.metadata import version
from pathlib import Path

from benchmarks import people, reading, serving, style, training, web

SECTIONS = (
    "start-up",
    "generating",
    "people",
    "replacing",
    "scoring",
    "screening",
    "web",
    "reading",
    "pipeline",
    "training",
    "style",
)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("scripts/benchmark", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument(
        "--list",
        nargs=2,
        action="append",
        type=Path,
        metavar=("TRAIN", "TEST"),
        help="train on these names, and not on samples of data/; may be repeated",
    )
    parser.add_argument(
        "--run",
        action="append",
        metavar="OPTIONS",
        help="options for train, as in --run='--preset best'; may be repeated",
    )
    parser.add_argument("--seeds", type=int, default=1, help="report the median of this many")
    parser.add_argument(
        "--target-loss",
        type=float,
        help="what Keras fit must pass on the first list (default: Kneser-Ney's loss; 0: no fit)",
    )
    return parser.parse_args()


def hardware() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return (
        f"{named[1] if named else platform.processor()}, {os.cpu_count()} cores, "
        f"{platform.system()} {platform.machine()}, Python {platform.python_version()}, "
        f"NumPy {version('numpy')}, TensorFlow {version('tensorflow')}"
    )


def main() -> None:
    options = parse_arguments()
    print(f"{hardware()}\n\n| Measure | Namignizer | Baseline | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        sections = {
            "start-up": serving.start_up(),
            "generating": serving.generating(),
            "people": people.people(),
            "replacing": people.replacing(folder),
            "scoring": serving.scoring(folder),
            "screening": serving.screening(folder),
            "web": web.web(folder),
            "reading": reading.reading(folder),
            "pipeline": training.input_pipeline(),
            "training": training.training(
                folder, options.list, options.run, options.seeds, options.target_loss
            ),
            "style": style.style(options.list),
        }
        for section in options.only:
            for row in sections[section]:
                print(f"| {' | '.join(row)} |", flush=True)


main()
