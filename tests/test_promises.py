"""What has been released keeps working. Add to these lists and files, but never change them."""

import dataclasses
import inspect
import json
import math
import shutil
from pathlib import Path

import pytest
from conftest import FORMAT_1, ROOT

import namignizer
import namignizer.faker_provider
from namignizer import data_utils, training
from namignizer.cli import main
from namignizer.web.app import create_app
from namignizer.web.stars import Star, Stars

FORMAT_2 = Path(__file__).parent / "format_2"
FIRST_WORLD = Path(__file__).parent / "tuned_from_first_world"
RELEASE_1_1 = Path(__file__).parent / "release_1_1"
PROMISED = json.loads((FORMAT_1 / "interface.json").read_text())
for later in (FORMAT_2, RELEASE_1_1):
    for kind, added in json.loads((later / "interface.json").read_text()).items():
        for name, promised in added.items():
            PROMISED.setdefault(kind, {})
            PROMISED[kind][name] = f"{PROMISED[kind].get(name, '')} {promised}"
# Breaks that users gain by. Each has its upgrade step in the changelog.
WITHDRAWN = ["no_rude"]
for promised in (PROMISED["signatures"], PROMISED["routes"]):
    for name, words in promised.items():
        promised[name] = " ".join(w for w in words.split() if w.strip("*=") not in WITHDRAWN)
del PROMISED["routes"]["POST /api/columns"]  # The docs never showed it.
DEFAULTS = json.loads((Path(__file__).parent / "released_defaults.json").read_text())
BOTH_FORMATS = pytest.mark.parametrize("folder", [FORMAT_1, FORMAT_2], ids=["format 1", "format 2"])
FILES = pytest.mark.parametrize("file", ["model.safetensors", "stopped.safetensors.checkpoint"])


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


def test_each_break_has_its_step_in_the_changelog():
    latest = (ROOT / "CHANGELOG.md").read_text("utf-8").split("\n## ")[1]
    steps = latest.partition("### Upgrading")[2]
    assert all(f"`{name}" in steps for name in WITHDRAWN)


def test_every_exported_name_is_promised():
    exported = {*namignizer.__all__}
    exported |= {f"data_utils.{name}" for name in data_utils.__all__}
    exported |= {f"training.{name}" for name in training.__all__}
    released = {*PROMISED["signatures"], *PROMISED["fields"], *PROMISED["errors"]}
    assert exported - released == {"replace_names"}  # which is new, and which the docs show


@pytest.mark.parametrize("name", PROMISED["signatures"])
def test_signatures_only_gain_optional_parameters(name):
    now, promised = parameters_of(resolve(name)), PROMISED["signatures"][name].split()
    now = [p.removesuffix("=") if p.removesuffix("=") in promised else p for p in now]  # may relax
    positional = [parameter for parameter in promised if not parameter.startswith("*")]
    assert now[: len(positional)] == positional
    assert set(promised) <= set(now)
    assert all(parameter.endswith("=") for parameter in set(now) - set(promised))


def defaults_of(function):
    parameters = inspect.signature(function).parameters.values()
    return {p.name: repr(p.default) for p in parameters if p.default is not p.empty}


@pytest.mark.parametrize("name", DEFAULTS["parameters"])
def test_defaults_stay(name):
    assert DEFAULTS["parameters"][name].items() <= defaults_of(resolve(name)).items()


@pytest.mark.parametrize("name", PROMISED["fields"])
def test_fields_stay_in_their_order(name):
    record, promised = resolve(name), PROMISED["fields"][name].split()
    now = getattr(record, "_fields", None) or [field.name for field in dataclasses.fields(record)]
    assert list(now[: len(promised)]) == promised


def body_defaults(route, folder):
    method, path = route.split()
    schema = create_app(folder).openapi()
    body = schema["paths"][path][method.lower()].get("requestBody")
    model = body and body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
    keywords = schema["components"]["schemas"][model]["properties"] if model else {}
    return {keyword: keywords[keyword].get("default") for keyword in keywords}


@pytest.mark.parametrize("route", PROMISED["routes"])
def test_routes_keep_their_keywords_and_defaults(route, tmp_path):
    now = body_defaults(route, tmp_path)
    assert set(PROMISED["routes"][route].split()) <= set(now)
    assert DEFAULTS["routes"].get(route, {}).items() <= now.items()


def test_errors_keep_their_base():
    assert all(issubclass(resolve(name), namignizer.NamignizerError) for name in PROMISED["errors"])


@pytest.mark.parametrize("command", PROMISED["flags"])
def test_flags_stay(command):
    parameters = main.commands[command].params
    now = {flag for each in parameters for flag in (*each.opts, *each.secondary_opts)}
    assert set(PROMISED["flags"][command].split()) <= now


def flag_defaults(command):
    """Of the flags that take a value and have one when they are not given."""
    root = main.make_context("namignizer", [], resilient_parsing=True)
    context = main.commands[command].make_context(command, [], root, resilient_parsing=True)
    values = {p.opts[0]: context.params.get(p.name) for p in main.commands[command].params}
    return {flag: value for flag, value in values.items() if type(value) in (int, float, str)}


@pytest.mark.parametrize("command", DEFAULTS["flags"])
def test_flags_keep_their_defaults(command):
    assert DEFAULTS["flags"][command].items() <= flag_defaults(command).items()


def expected_in(folder):
    return json.loads((folder / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize(
    "folder", [FORMAT_1, FORMAT_2, FIRST_WORLD, RELEASE_1_1], ids=lambda path: path.name
)
@FILES
def test_a_saved_file_opens_whole(folder, file):
    sampler, expected = namignizer.load(folder / file), expected_in(folder)[file]
    assert {key: sampler.info()[key] for key in expected["info"]} == pytest.approx(expected["info"])
    for promised in expected["scores"]:
        score = dataclasses.asdict(sampler.score(promised["name"])[0])
        assert {key: score[key] for key in promised} == pytest.approx(promised, abs=1e-4)


@FILES
def test_format_2_keeps_its_labels_records_and_capitals(file):
    sampler, expected = namignizer.load(FORMAT_2 / file), expected_in(FORMAT_2)[file]
    assert {key: sampler.info()[key] for key in expected["labels"]} == expected["labels"]
    gaels = sampler.generate(20, known_only=True, labels={"people": "gael"})
    assert {name.name: name.count for name in gaels} == expected["gaels"]


@BOTH_FORMATS
def test_a_checkpoint_resumes_to_its_model(folder):
    shutil.copy(folder / "stopped.safetensors.checkpoint", ".")
    labels = "People" if folder == FORMAT_2 else None
    resumed = namignizer.train(
        folder / "names.csv", "stopped.safetensors", resume=True, label_column=labels
    )
    # Each release drops out other units, so it ends near that model, and far from where it began.
    finished, stopped = expected_in(folder).values()
    goal, start = ([s["log_prob"] for s in file["scores"]] for file in (finished, stopped))
    reached = [resumed.score(promised["name"])[0].log_prob for promised in finished["scores"]]
    assert math.dist(reached, goal) < math.dist(start, goal) / 3
    goal, start = (file["info"]["held_out_loss"] for file in (finished, stopped))
    assert abs(resumed.info()["held_out_loss"] - goal) < abs(start - goal) / 3


@pytest.mark.parametrize("folder", [FIRST_WORLD, RELEASE_1_1], ids=lambda path: path.name)
def test_a_later_checkpoint_generates_and_resumes(folder):
    checkpoint = shutil.copy(folder / "stopped.safetensors.checkpoint", ".")
    assert len(namignizer.load(checkpoint).generate(20, seed=0)) == 20
    resumed = namignizer.train(folder / "names.txt", "stopped.safetensors", resume=True)
    finished, _ = expected_in(folder).values()
    reached = resumed.score([promised["name"] for promised in finished["scores"]])
    goal = [promised["log_prob"] for promised in finished["scores"]]
    assert [score.log_prob for score in reached] == pytest.approx(goal, abs=0.01)


def test_stars_open_whole_and_take_more():
    Path("starred.json").write_text('[\n"Zo\\u00eb",\n"Al"\n]')  # as 1.0 saved them
    Stars(Path()).set(Star("Bo", "welsh"), is_starred=True)
    assert Stars(Path()).all() == [Star("Zoë"), Star("Al"), Star("Bo", "welsh")]
    parts = {"surname": "Kim", "given": "Minji"}
    assert Stars(RELEASE_1_1).all() == [Star("Zoë"), Star("Kim Minji", "korean", "female", parts)]
