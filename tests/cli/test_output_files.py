"""What `-o` leaves on the disk, however a run ends."""

import os
import shlex
import signal
import subprocess
import time
from pathlib import Path

import pytest
from conftest import COMMAND, cli, error_of, process, write

from namignizer import OptionError
from namignizer.streams import replacing

GENERATE = ["generate-names", "-m", "us", "-n", 3, "--seed", 1]


def files():
    return [path.name for path in Path().iterdir()]


def test_a_run_that_fails_leaves_the_old_file(monkeypatch):
    def fail(table, output_format):
        print("half of it")
        raise MemoryError

    monkeypatch.setattr("namignizer.cli.generate._write", fail)
    write("out.txt", "old")
    error_of(cli(*GENERATE, "-o", "out.txt"))
    assert files() == ["out.txt"] and Path("out.txt").read_text() == "old"


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".json"])
def test_a_run_that_falls_short_keeps_the_old_file_and_says_where_its_names_went(suffix):
    def run(pattern, stem):
        known = ["generate-names", "-m", "us", "--known-only", "--pattern", pattern]
        return error_of(cli(*known, "-o", stem + suffix))

    old = [write(stem + suffix, "old") for stem in ("keep", "keep-2")]
    assert "Nothing was written" in run("zzzzq*", "keep")
    assert "Nothing was written" in run("zzzzq*", "new")
    assert len(files()) == 2
    assert f"are in keep-3{suffix}, and keep{suffix} is as it was" in run("mary", "keep")
    assert f"are in new{suffix}" in run("mary", "new")
    assert [path.read_text() for path in old] == ["old", "old"]
    assert all("Mary" in Path(stem + suffix).read_text("utf-8") for stem in ("keep-3", "new"))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_stopped_run_leaves_nothing(ending):
    write("in.txt", "\n".join(f"Al {number}" for number in range(900_000)))
    command = [*COMMAND, "score-a-name", "-m", "us", "--file", "in.txt", "-o", "out.csv"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        while len(files()) == 1 and run.poll() is None:
            time.sleep(0.02)
        run.send_signal(ending)
        assert "Traceback" not in run.stderr.read()
    assert run.returncode and files() == ["in.txt"]


def test_a_link_is_followed_and_permissions_stay():
    write("real.txt", "old").chmod(0o640)
    Path("link.txt").symlink_to("real.txt")
    cli(*GENERATE, "-o", "link.txt")
    assert Path("link.txt").is_symlink() and Path("real.txt").stat().st_mode & 0o777 == 0o640
    assert Path("real.txt").read_text() == cli(*GENERATE).stdout


def test_a_pipe_or_a_device_is_written_to_directly():
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    cli(*GENERATE, "-o", "pipe")
    assert os.read(reader, 1000).decode() == cli(*GENERATE).stdout and Path("pipe").is_fifo()
    assert process(*GENERATE, "-o", "/dev/stdout").stdout == cli(*GENERATE).stdout


@pytest.mark.parametrize(
    "script",
    [
        "echo before > log; {run} -o /dev/stdout >> log; echo after >> log",
        "echo before > log; {run} -o /dev/fd/3 3>> log; echo after >> log",
        "ln -s /dev/stderr link; (echo before; {run} -o link 2>&1; echo after) > log",
    ],
)
def test_a_redirected_stream_keeps_what_it_held(script):
    run = shlex.join([*COMMAND, *map(str, GENERATE)])
    subprocess.run(script.format(run=run), shell=True, check=True)
    assert Path("log").read_text() == f"before\n{cli(*GENERATE).stdout}after\n"


@pytest.mark.parametrize("name", ["fd/1", "fd/names.txt"])
def test_a_folder_called_fd_is_like_any_other(name):
    Path("fd").mkdir()
    write(name, "old")
    with pytest.raises(MemoryError), replacing(Path(name)) as file:
        file.write(b"half of it")
        raise MemoryError
    assert Path(name).read_text() == "old"


@pytest.mark.parametrize(
    "command",
    [
        "generate-names -m us -o nodir/",
        "generate-names -m us -o nodir/.",
        "score-a-name -m us Mary -o nodir/",
        "train names.txt -o nodir/",
        "train names.txt --plot nodir.png/",
    ],
)
def test_a_folder_is_not_taken_for_a_file(command):
    write("names.txt", "Al\nBo\n")
    assert "is a folder" in error_of(cli(*command.split()), status=2)
    assert files() == ["names.txt"]


def test_a_model_is_not_saved_under_a_folders_name(bundled):
    with pytest.raises(OptionError, match="is a folder"):
        bundled.save("nodir/")


@pytest.mark.parametrize("name", ["names.xlsx", "names.PDF", "names.csv.gz"])
def test_a_format_that_cannot_be_written_is_refused(name):
    assert ".csv" in error_of(cli(*GENERATE, "-o", name), status=2)
    assert not files()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no full device")
@pytest.mark.parametrize(
    "command", ["--version", "--help", "serve --port 0 --no-browser --models m"]
)
def test_a_full_standard_output_is_one_line(command):
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(
            [*COMMAND, *command.split()], stdout=full, stderr=subprocess.PIPE, text=True, timeout=60
        )
    assert result.returncode == 1 and result.stderr.count("\n") == 1


def test_the_server_runs_with_standard_output_closed():
    command = [*COMMAND, "serve", "--port", "0", "--no-browser", "--models", "m"]
    closed = {"preexec_fn": lambda: os.close(1), "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **closed) as server:
        assert "Stop with Ctrl-C" in server.stderr.readline()
        time.sleep(1)
        server.send_signal(signal.SIGINT)
        assert server.stderr.read() == ""
