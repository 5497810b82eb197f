"""The HTTP API, and the command that serves it."""

import csv
import inspect
import io
import json
import os
import select
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from urllib.parse import unquote

import anyio
import httpx
import pytest
from conftest import cli, error_of, write
from fastapi.testclient import TestClient
from hypothesis import given, settings
from hypothesis import strategies as st
from serving import CAST, ORCS, serving

import namignizer
from namignizer.data_utils import read_names
from namignizer.web import bodies
from namignizer.web.app import create_app
from namignizer.web.files import Files
from namignizer.web.models import Models
from namignizer.web.replies import NotFoundError
from namignizer.web.turns import Turns


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("models")


@pytest.fixture(scope="module")
def api(folder):
    with serving(folder) as (_, address), client(address) as connected:
        yield connected


def client(address):
    return httpx.Client(base_url=address + "api", timeout=60, trust_env=False)


def uploaded(api, content, name="names.csv"):
    return api.post("uploads", params={"name": name}, content=content).json()["upload"]


def test_replies_are_what_the_commands_print(api):
    body = {"n": 5, "seed": 1, "origin": "welsh", "template": "{given} of {place}"}
    flags = ["-n", 5, "--seed", 1, "--origin", "welsh", "--template", "{given} of {place}"]
    printed = cli("generate-names", *flags, "--format", "json").stdout
    assert api.post("generate", json=body).json() == json.loads(printed)

    body = {"names": ["José", "<b>", ""], "model": "us", "explain": True}
    printed = cli(
        "score-a-name", *body["names"], "-m", "us", "--explain", "--format", "json"
    ).stdout
    assert api.post("score", json=body).json() == json.loads(printed)


@pytest.mark.parametrize(("body", "method"), [("Generate", "generate"), ("Score", "score")])
def test_a_body_has_pythons_keywords(body, method):
    keywords = set(inspect.signature(getattr(namignizer.Sampler, method)).parameters)
    assert set(getattr(bodies, body).model_fields) == keywords - {"self", "progress"} | {"model"}


def test_models_say_what_exists(api):
    world, us = api.get("models").json()[:2]
    assert (world["id"], us["id"], us["known_names"]) == ("world", "us", 104_819)
    traits = {tuple(style["labels"].values()): style["traits"] for style in world["styles"]}
    assert "1920s" in traits["given", "american"]["decade"] and not traits["place", "welsh"]
    assert "/api/generate" in api.get(api.base_url.join("/openapi.json")).json()["paths"]


def test_too_few_names_come_with_what_to_relax(api):
    reply = api.post("generate", json={"pattern": "an[ay]", "known_only": True})
    assert {name["name"] for name in reply.json()} == {"Ana", "Any"}
    assert "relax `pattern`" in unquote(reply.headers["x-shortfall"])


@pytest.mark.parametrize(
    ("body", "status", "option"),
    [
        ({"n": 1001}, 400, "n"),
        ({"n": 0}, 400, "n"),
        ({"n": "5"}, 422, "n"),
        ({"origin": "klingon"}, 400, "origin"),
        ({"colour": "red"}, 422, None),
        ([], 422, None),
    ],
)
def test_an_error_names_its_option(api, body, status, option):
    reply = api.post("generate", json=body)
    assert (reply.status_code, reply.json()["option"]) == (status, option)


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 30)
    | st.floats()
    | st.text("a*{}\ud800é", max_size=4),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=3,
)


@settings(max_examples=80)
@given(st.sampled_from(sorted(set(bodies.Generate.model_fields))), JSON)
def test_any_body_gets_names_or_a_sentence(api, option, value):
    content, headers = json.dumps({"n": 1, option: value}), {"Content-Type": "application/json"}
    reply = api.post("generate", content=content, headers=headers)
    assert reply.status_code == 200 or (reply.status_code < 500 and reply.json()["error"])


def test_a_request_cannot_name_a_path(api, abc):
    words = str(write("words.txt", "Mary\n"))
    for option in ("exclude", "block"):
        assert api.post("generate", json={option: words}).status_code == 422
    assert api.post("score", json={"names": ["Mary"], "block": words}).status_code == 422
    reply = api.post("score", json={"names": ["Mary"], "block": [words, "x"]})
    assert reply.json()[0]["verdict"] == "plausible"
    for model in (str(abc.path), "../abc", ""):
        assert api.post("generate", json={"model": model}).status_code == 404
    assert api.post("read", json={"upload": words}).status_code == 404
    for name in ("../x", "a/b", "a.b", "", "World"):
        reply = api.post("training", json={"upload": uploaded(api, CAST), "name": name})
        assert (reply.status_code, reply.json()["option"]) == (400, "name")


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "names.example"},
        {"Host": "127.0.0.1.names.example"},
        {"Origin": "http://names.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_other_hosts_and_other_sites_are_refused(api, headers):
    assert api.get("models", headers=headers).status_code == 403
    assert api.post("uploads", content=b"Al", headers=headers).status_code == 403


def test_the_page_may_load_nothing_from_outside(api):
    page = api.get(api.base_url.join("/"), headers={"Sec-Fetch-Site": "cross-site"})
    assert (
        page.status_code == 200 and "default-src 'self';" in page.headers["content-security-policy"]
    )


def test_a_large_body_is_refused_before_it_is_sent(api):
    with socket.create_connection(("127.0.0.1", api.base_url.port), timeout=20) as connection:
        head = b"POST /api/uploads HTTP/1.1\r\nHost: localhost\r\nContent-Length: 60000000\r\n\r\n"
        connection.sendall(head)
        assert connection.recv(20).startswith(b"HTTP/1.1 413")
    assert api.post("score", content=iter([b" " * 2**20, b" "])).status_code == 413
    assert api.post("score", json={"names": ["a"] * 10_001}).status_code == 422


def test_a_question_has_its_choices(api):
    upload = uploaded(api, "Name,2019,2020\nAl,9,5\nBo,2,7\n", "births.csv")
    asked = api.post("read", json={"upload": upload}).json()
    assert (asked["option"], list(asked["choices"])) == ("count_column", ["2", "3"])
    assert asked["error"].startswith("births.csv: ")
    read = api.post("read", json={"upload": upload, "count_column": "3"}).json()
    assert read["examples"] == ["Bo", "Al"]


def test_a_screened_table_downloads_as_the_command_prints_it(api):
    table = "id,first,last\n1,José,Li\n2,=1+1,Acme LLC\n"
    body = {"upload": uploaded(api, table), "name_column": ["first", "last"]}
    result = api.post("screenings", json=body).json()
    assert result["verdicts"]["plausible"] == 1 and result["flagged"][0]["cells"][:2] == ["3", "2"]
    flags = ["--name-column", "first", "--name-column", "last", "--format", "csv"]
    printed = cli("score-a-name", "--file", "-", *flags, stdin=table).stdout
    assert api.get(f"screenings/{result['id']}").content == printed.encode("utf-8-sig")


def test_stars_outlive_the_server(api, folder):
    for name in ("Zoë", "=cmd", "Gone", "Zoë"):
        api.post("stars", json={"name": name})
    api.request("DELETE", "stars", json={"name": "Gone"})
    with serving(folder) as (_, address), client(address) as again:
        assert again.get("stars.txt").text == "=cmd\nZoë\n"
        rows = csv.reader(io.StringIO(again.get("stars.csv").content.decode("utf-8-sig")))
        assert [row[0] for row in rows] == ["name", "'=cmd", "Zoë"]


def test_a_damaged_model_is_listed_with_its_fault(api, folder):
    (folder / "bad.safetensors").write_text("junk")
    assert "not a model file" in api.get("models").json()[2]["error"]
    assert api.delete("models/bad").status_code == 200 and not list(folder.glob("bad*"))
    assert api.delete("models/world").status_code == 400


def test_one_model_trains_at_a_time_and_nothing_is_overwritten_unasked(api, folder, abc):
    abc.save(folder / "cast.safetensors")
    body = {"upload": uploaded(api, CAST), "name": "cast"}
    assert api.post("training", json=body).status_code == 409
    assert api.post("training", json=body | {"replace": True}).status_code == 202
    assert api.post("training", json=body | {"name": "other"}).status_code == 409
    assert api.delete("training").json()["state"] == "cancelled"
    assert api.get("models/cast/file").content == abc.path.read_bytes()

    api.post("training", json=body | {"replace": True})
    while (status := api.get("training").json())["state"] == "running":
        time.sleep(0.2)
    assert status["state"] == "done" and status["progress"]["samples"]
    search = {"model": "cast", "labels": {"group": "orc"}, "known_only": True, "n": 12}
    assert {name["name"] for name in api.post("generate", json=search).json()} == set(ORCS.split())


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the processes in /proc")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_busy_server_stops_and_leaves_nothing(tmp_path, ending, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with serving(tmp_path / "models") as (server, address), client(address) as api:
        with searches_under_way(api, 6):
            api.post("training", json={"upload": uploaded(api, CAST), "name": "cast"})
            lists = Path(f"/proc/{server.pid}/task").glob("*/children")
            [trainer] = [pid for path in lists for pid in path.read_text().split()]
            server.send_signal(getattr(signal, ending))
            assert server.wait(20) == {"SIGKILL": -9, "SIGTERM": -15}.get(ending, 0)
        assert server.stderr.read().count("\n") == 1
    for _ in range(100):
        if not Path(f"/proc/{trainer}/exe").exists():
            break
        time.sleep(0.1)
    assert not Path(f"/proc/{trainer}/exe").exists() and not list((tmp_path / "models").iterdir())
    assert ending == "SIGKILL" or not list(tmp_path.glob("namignizer-*"))


def test_a_silent_trainer_notices_that_its_server_has_gone_and_not_by_standard_input():
    """On Windows, a thread that waits on standard input can keep a library from loading."""
    os.mkfifo("names.txt")  # Nothing writes to it, so the trainer never has anything to report.
    command = [sys.executable, "-m", "namignizer.web.trainer"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as trainer:
        try:
            trainer.stdin.write(b'{"data": "names.txt"}\n')
            trainer.stdin.close()
            assert trainer.stdout.read(3).isspace()
            trainer.stdout.close()
            assert trainer.wait(60) == 1
        finally:
            trainer.kill()


@contextmanager
def searches_under_way(api, number):
    """Each would take many seconds. Their clients go away at the end."""
    body = json.dumps({"n": 1000, "min_distance": 3, "full": True})
    head = "POST /api/generate HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    with ExitStack() as stack:
        address = ("127.0.0.1", api.base_url.port)
        clients = [stack.enter_context(socket.create_connection(address)) for _ in range(number)]
        for each in clients:
            each.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        yield clients


def test_the_page_and_a_quick_search_pass_fifty_slow_ones(api):
    with searches_under_way(api, 50) as clients:
        assert api.get(api.base_url.join("/main.js")).status_code == 200
        assert len(api.post("generate", json={"known_only": True, "model": "us"}).json()) == 10
        assert select.select(clients, [], [], 0)[0] == []


def test_work_stops_at_its_next_step_when_its_client_has_gone():
    steps = []

    class Leaving:
        async def is_disconnected(self):
            return len(steps) == 3

    def work():
        with Turns(threading.Event()).taken(Leaving()) as give_way:
            watcher = lambda given: (steps.append(given), give_way())  # noqa: E731
            namignizer.load("us").generate(1000, progress=watcher)

    with pytest.raises(namignizer.NamignizerError, match="nobody is waiting"):
        anyio.run(anyio.to_thread.run_sync, work)
    assert len(steps) == 3


def test_two_servers_on_one_folder_lose_no_star(tmp_path):
    names = [f"Name {number}" for number in range(80)]
    with ExitStack() as stack:
        addresses = [stack.enter_context(serving(tmp_path))[1] for _ in range(2)]
        apis = [stack.enter_context(client(address)) for address in addresses]
        with ThreadPoolExecutor(8) as pool:
            for name, api in zip(names, cycle(apis)):
                pool.submit(api.post, "stars", json={"name": name})
        assert sorted(api.get("stars").json()) == sorted(names)


def test_a_folder_that_cannot_be_written_is_refused_before_training(tmp_path):
    with serving(tmp_path / "models") as (_, address), client(address) as api:
        (tmp_path / "models").rmdir()
        reply = api.post("training", json={"upload": uploaded(api, CAST), "name": "cast"})
        assert "no model can be saved" in reply.json()["error"]
        assert api.get("training").json() == {"state": "idle"}


def test_a_fault_of_its_own_is_json_too(tmp_path, monkeypatch):
    monkeypatch.setattr(Models, "described", lambda self: 1 / 0)
    app = TestClient(create_app(tmp_path), "http://localhost", raise_server_exceptions=False)
    assert "ZeroDivisionError" in app.get("/api/models").json()["error"]


@pytest.mark.parametrize("name", ["हिन्दी नाम", "ชื่อไทย", "Zoë’s elves"])
def test_a_model_may_be_named_in_any_script(tmp_path, name):
    assert Models(tmp_path).place_for(name, replace=False).stem == name


def test_a_models_list_reads_back_as_it_was_read(api, folder, small, small_table):
    small.save(folder / "small.safetensors")
    kept = write("kept.csv", api.get("models/small/list").content)
    assert read_names(kept).fingerprint() == read_names(small_table).fingerprint()
    api.delete("models/small")


def test_a_port_in_use_is_one_line(api):
    result = cli("serve", "--port", api.base_url.port, "--models", "models")
    assert result.stderr == error_of(result) + "\n" and "--port" in result.stderr


def test_listening_beyond_this_machine_warns(monkeypatch):
    monkeypatch.setattr("namignizer.web.server.Server.run", lambda self, on_start: None)
    command = ["serve", "--port", 0, "--models", "models"]
    assert "no login" in cli(*command, "--host", "0.0.0.0").stderr
    assert "no login" not in cli(*command).stderr


def test_only_the_latest_twenty_uploads_are_kept(tmp_path):
    files = Files(tmp_path)
    kept = [files.new("names.csv") for _ in range(20)]
    for file in kept:
        file.path.write_text("Al")
    files.new("one more.csv").path.write_text("Bo")
    with pytest.raises(NotFoundError):
        files.get(kept[0].id)
    assert files.get(kept[1].id) == kept[1] and len(list(tmp_path.iterdir())) == 20


def test_a_replaced_model_is_opened_again(api, folder, abc, small):
    for model in (abc, small):
        model.save(folder / "replaced.safetensors")
        names = api.post("generate", json={"model": "replaced", "seed": 1}).json()
        assert [name["name"] for name in names] == list(map(str, model.generate(seed=1)))
    api.delete("models/replaced")
