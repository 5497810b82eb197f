import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from conftest import COMMAND, cli, error_of, write

import namignizer
from namignizer.model import model_file


@pytest.fixture(scope="module")
def two_devices():
    script = Path(__file__).with_name("two_devices.py")
    result = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_two_devices_make_the_same_update_as_one(two_devices):
    assert two_devices["two"] == pytest.approx(two_devices["one"], abs=1e-5)


def test_an_overflow_on_one_replica_drops_the_step_on_both(two_devices):
    assert two_devices["after overflow"] == two_devices["before"]
    assert two_devices["scale"] == 128
    first, second = two_devices["after clean step"]
    assert first == second != two_devices["before"][0]


@contextmanager
def two_workers(*arguments, started=(0, 1), program=COMMAND):
    with socket.socket() as first, socket.socket() as second:
        for free in (first, second):
            free.bind(("127.0.0.1", 0))
        addresses = [f"127.0.0.1:{free.getsockname()[1]}" for free in (first, second)]
    with ExitStack() as stack:
        workers = []
        for index in started:
            config = {"cluster": {"worker": addresses}, "task": {"type": "worker", "index": index}}
            environment = os.environ | {"TF_CONFIG": json.dumps(config), "no_proxy": "127.0.0.1"}
            command = [*program, *map(str, arguments)]
            worker = subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True)
            workers.append(stack.enter_context(worker))
            stack.callback(worker.kill)
        yield workers


def wait_for_an_epoch(chief, after=0):
    """Returns how many have ended."""
    checkpoint, deadline = Path("model.checkpoint"), time.monotonic() + 90
    while True:
        ended = (
            len(model_file.load(checkpoint).run["training_losses"]) if checkpoint.exists() else 0
        )
        if ended > after:
            return ended
        assert chief.poll() is None and time.monotonic() < deadline
        time.sleep(0.02)


def test_two_workers_survive_sigterm_and_a_kill_by_resuming(small_table):
    arguments = ["train", small_table, "-o", "model", "--hidden-size", 16, "--epochs", 8]
    with two_workers(*arguments, "--device", "cpu") as workers:
        ended = wait_for_an_epoch(workers[0])
        workers[1].terminate()
        logs = [worker.communicate(timeout=60)[1] for worker in workers]
    assert "the best model so far is in model" in logs[0] and "Error: stopped" in logs[1]

    with two_workers(*arguments, "--device", "cpu", "--resume") as (chief, other):
        wait_for_an_epoch(chief, after=ended + 1)
        other.kill()
        log = chief.communicate(timeout=60)[1]
    assert chief.returncode == 1
    assert log.splitlines()[-1].startswith("Error: lost touch with another worker")

    with two_workers(*arguments, "--device", "cpu", "--resume") as workers:
        logs = [worker.communicate(timeout=90)[1] for worker in workers]
    assert [worker.returncode for worker in workers] == [0, 0], logs
    assert ["Saved" in log for log in logs] == [True, False]
    assert [path.name for path in Path.cwd().iterdir()] == ["model"]
    assert namignizer.load("model").info()["held_out_loss"] < 2.6


@pytest.mark.parametrize(
    ("index", "ending", "seconds", "message"),
    [(0, signal.SIGINT, 300, "stopped while waiting"), (1, None, 1, "did not all answer")],
)
def test_a_worker_does_not_wait_for_ever(index, ending, seconds, message):
    code = (
        "import namignizer.training.cluster as cluster; from namignizer.cli import main; "
        f"cluster.SECONDS_TO_WAIT = {seconds}; main()"
    )
    arguments = ["train", write("a.txt", "Al"), "--hidden-size", 8]
    with two_workers(*arguments, started=[index], program=[sys.executable, "-c", code]) as [alone]:
        assert any(line.startswith("Waiting") for line in alone.stderr)
        if ending:
            alone.send_signal(ending)
        assert alone.wait(60) == 1 and message in alone.stderr.read().splitlines()[-1]


def test_a_bad_tf_config_is_refused(monkeypatch):
    monkeypatch.setenv("TF_CONFIG", '{"cluster": 3}')
    assert "TF_CONFIG must be" in error_of(cli("train", write("a.txt", "Al")))
