"""Check training on a GPU, and print a verdict. scripts/check-gpu installs what this needs.

It runs the tests marked gpu, which train in each precision and compare the loss with the CPU's and
the scores with NumPy's. Then it times one epoch of `world` on the GPU and on the CPU.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from train_world_model import NAMES, ROOT

from namignizer.model.settings import PRECISIONS

ONE_EPOCH_OF_WORLD = """--from world --count-column weight --year-column year --label-column kind
    --label-column origin --count-power 0.25 --batch-size 1024 --epochs 1 --seed 0"""
# TensorFlow takes a GPU's memory for good, so this process must not start it.
COUNT_GPUS = """from namignizer.training.tf.backend import tf
raise SystemExit(not tf.config.list_physical_devices("GPU"))"""


def works(*arguments: object) -> bool:
    return subprocess.run([sys.executable, *map(str, arguments)], cwd=ROOT).returncode == 0


def seconds_to_train(device: str, precision: str) -> float | None:
    """Of the whole process, or None if it fails."""
    with tempfile.TemporaryDirectory() as folder:
        options = [*ONE_EPOCH_OF_WORLD.split(), "--device", device, "--precision", precision]
        start = time.perf_counter()
        if works("-m", "namignizer", "train", NAMES, "-o", Path(folder, "world"), *options):
            return time.perf_counter() - start
    return None


def main() -> None:
    if not works("-c", COUNT_GPUS):
        sys.exit("Verdict: nothing was checked, since TensorFlow sees no GPU.")
    tests_pass = works("-m", "pytest", "-m", "gpu", "--capture=no", "-q")
    runs = [*(("gpu", each) for each in PRECISIONS), ("cpu", "float32")]
    times = {run: seconds_to_train(*run) for run in runs}
    for (device, precision), seconds in times.items():
        outcome = f"{seconds:.0f} s" if seconds else "FAILED"
        print(f"One epoch of world, on the {device.upper()} in {precision}: {outcome}")
    if not (tests_pass and all(times.values())):
        sys.exit("Verdict: training on this GPU is NOT right. The failures are above.")
    print("Verdict: training on this GPU learns as the CPU does, and its models score alike.")


if __name__ == "__main__":
    main()
