import signal
import subprocess
import time
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from conftest import COMMAND, cli, error_of, write
from hypothesis import given
from hypothesis import strategies as st

import namignizer
from namignizer.data_utils import read_names
from namignizer.model import model_file
from namignizer.model.settings import PRESETS
from namignizer.training import schedule
from namignizer.training.display import Display
from namignizer.training.output import claimed
from namignizer.training.plan import plan_new_run
from namignizer.training.recipes import LARGEST_LIST_TO_REFIT, settings_for
from namignizer.training.tf.backend import tf

QUICK = ["-o", "model", "--hidden-size", 8, "--epochs", 4, "--seed", 1]
STEMS = ("ash", "bräm", "cold", "dün", "elm", "fern")
TOWNS = [stem + ending for stem in STEMS for ending in ("by", "ford", "ley", "ton", "wick")]


def files():
    return sorted(path.name for path in Path.cwd().iterdir())


def signal_at(monkeypatch, number, epochs_done):
    def step(_, run, stats, progress):
        if len(run.history.training_losses) == epochs_done and stats.steps == 1:
            signal.raise_signal(number)

    monkeypatch.setattr(Display, "step", step)


@given(st.integers(1, 10**7), st.sampled_from(PRESETS), st.booleans())
def test_every_size_of_list_has_a_recipe(name_count, preset, fine_tuning):
    settings = settings_for(name_count, preset, fine_tuning=fine_tuning)
    assert settings.epochs <= settings_for(name_count, "best", fine_tuning=fine_tuning).epochs


def test_fine_tuning_learns_the_users_letters():
    towns = write("towns.txt", "\n".join(TOWNS))
    result = cli("train", towns, "--seed", 1, "--epochs", 6, "--plot", "curves.png")
    assert "Fine-tuning the bundled model world, from the style that fits" in result.stderr
    assert result.stderr.endswith("Next: namignizer generate-names -m towns.safetensors\n")
    assert result.stdout == ""
    assert files() == ["curves.png", "towns.safetensors", "towns.txt"]
    assert Path("curves.png").read_bytes().startswith(b"\x89PNG")

    model = model_file.load(Path("towns.safetensors"))
    assert list(model.known_names) == sorted(TOWNS)
    assert set(model.alphabet.letters) == set("".join(TOWNS))
    assert not model.labels.genders
    # The figures are from before the refit, which then learned the held-out names too.
    scores = namignizer.load("towns.safetensors").score(model.held_out.names)
    assert sum(score.log_prob for score in scores) > model.held_out.letter_log_probs.sum() + 1


@pytest.mark.parametrize(
    ("names", "chosen", "explanation"),
    [
        ("Иван Ольга", {}, "from scratch: the bundled model knows only Latin"),
        ("Ann Bo", {"hidden_size": 8}, "from scratch: the network's size was given"),
        ("Þór Ægir Ŋoŋ", {}, "with the new letters 'ŋ'"),
    ],
)
def test_auto_says_what_it_chose(names, chosen, explanation):
    data = read_names(write("a.txt", names.replace(" ", "\n")))
    assert explanation in plan_new_run(data, "default", "auto", chosen, {}).explanation


def test_continuing_from_a_model_keeps_what_it_knew_and_warns(small, small_table):
    options = ["--from", small.path, "--epochs", 1, "--learning-rate", 1e-6, "--seed", 1]
    assert "optimistic" in cli("train", small_table, "-o", "model", *options).stderr
    child = namignizer.load("model")
    assert child.info()["held_out_is_optimistic"]
    [before], [after] = small.score("Mary"), child.score("Mary")
    assert (after.log_prob, after.gender_confidence) == pytest.approx(
        (before.log_prob, before.gender_confidence), abs=0.01
    )


def test_a_nine_to_one_pair_comes_back_nine_to_one():
    pair = write("pair.csv", "Name,Count\nAnna,900\nBob,100\n")
    model = namignizer.train(pair, count_power=1, seed=0, verbose=False)
    names = model.generate(5000, seed=0, temperature=1, allow_known=True, allow_repeats=True)
    counts = Counter(map(str, names))
    assert 7.5 < counts["Anna"] / counts["Bob"] < 11
    assert counts["Anna"] + counts["Bob"] > 4000


def test_one_name_trains_with_a_warning():
    result = cli("train", "-", "--epochs", 3, stdin="李明\n")
    assert "tiny list" in result.stderr
    [score] = namignizer.load("names.safetensors").score("李明")
    assert (score.verdict, score.percentile) == ("plausible", None)


def test_it_stops_when_overfitting_and_keeps_the_best_weights(monkeypatch):
    monkeypatch.setitem(LARGEST_LIST_TO_REFIT, "default", 0)
    rng = np.random.default_rng(0)
    noise = write(
        "noise.txt", "\n".join("".join(rng.choice(list("abcdefgh"), 6)) for _ in range(60))
    )
    log = cli(
        "train", noise, "--hidden-size", 32, "--dropout", 0, "--epochs", 5000, "--seed", 1
    ).stderr
    last_epoch, _, last_perplexity = log.split("\n\n")[-2].splitlines()[-1].split()[:3]
    assert int(last_epoch) < 500
    held_out = model_file.load(Path("noise.safetensors")).held_out
    assert np.exp(held_out.loss) < float(last_perplexity) - 0.05
    scores = namignizer.load("noise.safetensors").score(held_out.names)
    assert sum(s.log_prob for s in scores) == pytest.approx(
        held_out.letter_log_probs.sum(), abs=1e-3
    )


def test_the_rate_finishes_its_decay_inside_a_time_limit(small_table, monkeypatch):
    clock, rates = iter(range(10**6)), []
    monkeypatch.setattr(schedule, "monotonic", lambda: next(clock))  # a second a step
    monkeypatch.setattr(
        Display,
        "step",
        lambda _, run, *__: rates.append(float(run.model.optimizer.adamw.learning_rate)),
    )
    namignizer.train(small_table, hidden_size=8, epochs=1000, time_limit=60, verbose=False)
    assert 55 <= len(rates) <= 64
    assert max(rates) > 0.009 and rates[-1] < 1e-4


@pytest.mark.parametrize("options", [[], ["--precision", "float16", "--noise", 0.1]], ids=str)
def test_a_stopped_run_resumes_to_the_bytes_of_an_unbroken_one(small_table, monkeypatch, options):
    command = ["train", small_table, *QUICK, *options]
    cli(*command)
    unbroken = Path("model").read_bytes()
    write("model", "old")

    with monkeypatch.context() as patch:
        if not options:
            signal_at(patch, signal.SIGINT, epochs_done=0)
            assert "was not written" in error_of(cli(*command, "--force"))
            assert Path("model").read_text() == "old"
            assert "unfinished run" in error_of(cli(*command))
        signal_at(patch, signal.SIGTERM, epochs_done=2 if options else 5)  # 5 is in the refit
        message = error_of(cli(*command, "--resume", "--force"))
    assert "--resume" in message and "so far is in model.checkpoint" in message
    assert Path("model").read_text() == "old"
    assert namignizer.load("model.checkpoint").info()["held_out_loss"] < 3.3

    assert "other data" in error_of(cli("train", write("a.txt", "Al"), "-o", "model", "--resume"))
    assert "cannot change" in error_of(cli(*command, "--resume", "--dropout", 0.9), status=2)
    assert cli(*command, "--resume").exit_code == 0
    assert Path("model").read_bytes() == unbroken
    assert files() == ["a.txt", "model"]


def test_a_closed_terminal_stops_a_first_run_and_saves_its_best_model(small_table, monkeypatch):
    signal_at(monkeypatch, signal.SIGHUP, epochs_done=2)
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # nohup would have it ignored
    try:
        assert "so far is in model." in error_of(cli("train", small_table, *QUICK))
    finally:
        signal.signal(signal.SIGHUP, before)
    assert namignizer.load("model").info()["held_out_loss"] < 3.3


def test_a_killed_process_resumes_and_was_quiet(small_table):
    arguments = ["train", small_table, *QUICK, "--epochs", 12, "--force"]
    cli(*arguments)
    unbroken, checkpoint = Path("model").read_bytes(), Path("model.checkpoint")
    write("model", "old")

    with subprocess.Popen([*COMMAND, *map(str, arguments)], stderr=subprocess.PIPE) as child:
        while child.poll() is None and not (
            checkpoint.exists() and model_file.load(checkpoint).run["best_epoch"]
        ):
            time.sleep(0.02)
        child.kill()
        log = child.stderr.read().decode()
    assert log.index("LSTM 1 x 8 on") == log.index("was given.\n") + len("was given.\n")
    assert "\x1b" not in log
    assert Path("model").read_text() == "old"
    assert "Resuming after epoch" in cli(*arguments[:-1], "--resume").stderr
    assert Path("model").read_bytes() == unbroken
    assert files() == ["model"]


def test_a_diverged_run_leaves_the_old_file(small_table):
    write("model", "old")
    result = cli("train", small_table, *QUICK, "--force", "--learning-rate", 1e6)
    assert "diverged" in error_of(result)
    assert (files(), Path("model").read_text()) == (["model"], "old")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("-o taken", 1, "exists: replace it with --force"),
        ("-o taken --resume", 1, "no checkpoint"),
        ("-o busy --force", 1, "another run"),
        ("-o missing/model", 1, "no folder"),
        ("-o . --force", 2, "is a folder"),
        ("-o /dev/null --force", 1, "not a plain file"),
        ("-o a.txt --force", 2, "overwrite the names"),
        ("--plot missing/curves.png", 1, "cannot write the plot"),
        ("--plot curves.txt", 2, "--plot must end"),
        ("--from missing", 1, "no such file"),
        ("--epochs 0", 2, "--epochs must be"),
        ("--dropout nan", 2, "--dropout must be"),
    ],
)
def test_refusals_come_before_training(arguments, status, cause):
    names, taken = write("a.txt", "Al\nBo\n"), write("taken", "old")
    with claimed(Path("busy"), resume=False, force=False):
        result = cli("train", names, *arguments.split())
    assert cause in error_of(result, status)
    assert "epoch  " not in result.stderr
    assert (files(), taken.read_text()) == (["a.txt", "taken"], "old")


def test_asking_for_a_missing_gpu_names_the_extra(monkeypatch):
    monkeypatch.setattr(tf.config, "list_physical_devices", lambda kind: [])
    assert "gpu extra" in error_of(cli("train", write("a.txt", "Al"), "--device", "gpu"))


def test_a_caller_keeps_its_own_prints_while_the_bar_is_shown(monkeypatch, capsys):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("FORCE_COLOR", "1")
    namignizer.train(names=["Al", "Bo"], hidden_size=4, epochs=1, progress=lambda _: print("mine"))
    assert "mine" in capsys.readouterr().out
