"""Whole runs on a real GPU, against the same runs on the CPU. `scripts/test -m gpu` runs them."""

import numpy as np
import pytest
from conftest import process

import namignizer
from namignizer.data_utils.batches import each_name_once
from namignizer.model import model_file
from namignizer.training import NamignizerModel
from namignizer.training.tf.backend import tf

pytestmark = [
    pytest.mark.gpu,
    pytest.mark.skipif(not tf.config.list_physical_devices("GPU"), reason="needs a GPU"),
]


@pytest.fixture(scope="module")
def table(us_rows, tmp_path_factory):
    """Some thousands of names, so that two runs differ little by chance."""
    path = tmp_path_factory.mktemp("gpu") / "names.csv"
    rows = [row for row in us_rows if row[2] == "2010" and int(row[3]) > 100]
    path.write_text("Name,Gender,Year,Count\n" + "".join(",".join(row) + "\n" for row in rows))
    return path


def trained(table, device, precision):
    """TensorFlow fixes its devices once, so each run has a process of its own."""
    path = table.with_name(f"{device}-{precision}.safetensors")
    size = ["--from", "scratch", "--epochs", 4, "--seed", 1]
    run = process("train", table, "-o", path, *size, "--device", device, "--precision", precision)
    assert run.returncode == 0, run.stderr
    assert ("GPU" if device == "gpu" else "the CPU") in run.stderr
    return path


@pytest.fixture(scope="module")
def loss_on_the_cpu(table):
    return model_file.load(trained(table, "cpu", "float32")).held_out.loss


@pytest.mark.parametrize("precision", ["float32", "float16", "bfloat16"])
def test_a_gpu_learns_as_the_cpu_does_and_numpy_scores_alike(table, loss_on_the_cpu, precision):
    path = trained(table, "gpu", precision)
    saved = model_file.load(path)
    model = NamignizerModel(saved.alphabet, saved.settings, saved.labels)
    model.set_arrays(saved.weights)
    names = saved.held_out.names
    on_the_gpu = float(model.compiled_cost(next(each_name_once(names, len(names), saved.alphabet))))
    log_probs = [score.log_prob for score in namignizer.load(path).score(names)]
    in_numpy = -np.sum(log_probs) / sum(len(name) + 1 for name in names)
    print(f"{precision}: held out {saved.held_out.loss:.4f}, on the CPU {loss_on_the_cpu:.4f}")
    print(f"{precision}: scored on the GPU {on_the_gpu:.5f}, in NumPy {in_numpy:.5f}")

    assert saved.held_out.loss == pytest.approx(loss_on_the_cpu, abs=0.02)
    assert in_numpy == pytest.approx(on_the_gpu, abs=0.002)
