"""What has been released keeps working. Add to these lists and files, but never change them."""

import dataclasses
import inspect
import json
import math
import shutil
from pathlib import Path

import pytest
from conftest import FORMAT_1

import namignizer
from namignizer import data_utils, training
from namignizer.cli import main

FORMAT_2 = Path(__file__).parent / "format_2"
PROMISED = json.loads((FORMAT_1 / "interface.json").read_text())
for kind, added in json.loads((FORMAT_2 / "interface.json").read_text()).items():
    for name, promised in added.items():
        PROMISED[kind][name] = f"{PROMISED[kind].get(name, '')} {promised}"
EXPECTED = json.loads((FORMAT_1 / "expected.json").read_text("utf-8"))


def resolve(dotted):
    found = namignizer
    for part in dotted.split("."):
        found = getattr(found, part)
    return found


def parameters_of(function):
    """Such as `n=`, for an optional one, and `*seed=`, for one that is keyword-only too."""
    return [
        "*" * (p.kind is p.KEYWORD_ONLY) + p.name + "=" * (p.default is not p.empty)
        for p in inspect.signature(function).parameters.values()
    ]


def test_every_exported_name_is_promised():
    exported = {*namignizer.__all__}
    exported |= {f"data_utils.{name}" for name in data_utils.__all__}
    exported |= {f"training.{name}" for name in training.__all__}
    assert exported <= {*PROMISED["signatures"], *PROMISED["fields"], *PROMISED["errors"]}


@pytest.mark.parametrize("name", PROMISED["signatures"])
def test_signatures_only_gain_optional_parameters(name):
    now, promised = parameters_of(resolve(name)), PROMISED["signatures"][name].split()
    now = [p.removesuffix("=") if p.removesuffix("=") in promised else p for p in now]  # may relax
    positional = [parameter for parameter in promised if not parameter.startswith("*")]
    assert now[: len(positional)] == positional
    assert set(promised) <= set(now)
    assert all(parameter.endswith("=") for parameter in set(now) - set(promised))


@pytest.mark.parametrize("name", PROMISED["fields"])
def test_fields_stay(name):
    record = resolve(name)
    now = getattr(record, "_fields", None) or [field.name for field in dataclasses.fields(record)]
    assert set(PROMISED["fields"][name].split()) <= set(now)


def test_errors_keep_their_base():
    assert all(issubclass(resolve(name), namignizer.NamignizerError) for name in PROMISED["errors"])


@pytest.mark.parametrize("command", PROMISED["flags"])
def test_flags_stay(command):
    now = {flag for parameter in main.commands[command].params for flag in parameter.opts}
    assert set(PROMISED["flags"][command].split()) <= now


@pytest.mark.parametrize("file", ["model.safetensors", "stopped.safetensors.checkpoint"])
def test_format_1_opens_whole(file):
    sampler, expected = namignizer.load(FORMAT_1 / file), EXPECTED[file]
    assert {key: sampler.info()[key] for key in expected["info"]} == pytest.approx(expected["info"])
    for promised in expected["scores"]:
        score = dataclasses.asdict(sampler.score(promised["name"])[0])
        assert {key: score[key] for key in promised} == pytest.approx(promised, abs=1e-4)


def test_a_format_1_checkpoint_resumes_to_its_model():
    shutil.copy(FORMAT_1 / "stopped.safetensors.checkpoint", ".")
    resumed = namignizer.train(FORMAT_1 / "names.csv", "stopped.safetensors", resume=True)
    # Each release drops out other units, so it ends near that model, and far from where it began.
    finished, stopped = EXPECTED["model.safetensors"], EXPECTED["stopped.safetensors.checkpoint"]
    goal, start = ([s["log_prob"] for s in file["scores"]] for file in (finished, stopped))
    reached = [resumed.score(promised["name"])[0].log_prob for promised in finished["scores"]]
    assert math.dist(reached, goal) < math.dist(start, goal) / 3
    goal, start = (file["info"]["held_out_loss"] for file in (finished, stopped))
    assert abs(resumed.info()["held_out_loss"] - goal) < abs(start - goal) / 3
