"""The one training run, in a process of its own, so that the page stays quick and can cancel it."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from namignizer.errors import NamignizerError
from namignizer.web.files import KeptFile
from namignizer.web.models import Models
from namignizer.web.replies import ConflictError, in_pieces

_COMMAND = [sys.executable, "-P", "-m", "namignizer.web.trainer"]
_ENDED_EARLY = "training ended early, perhaps for lack of memory"


class Training:
    def __init__(self, models: Models, scratch: Path) -> None:
        self._models = models
        self._scratch = scratch
        self._process: subprocess.Popen[str] | None = None
        self._follower: threading.Thread | None = None
        self._changing = threading.Lock()
        # "state" is idle, running, done, failed or cancelled.
        self.status: dict[str, Any] = {"state": "idle"}

    def start(self, file: KeptFile, name: str, replace: bool, keywords: dict[str, Any]) -> None:
        with self._changing:
            if self._follower and self._follower.is_alive():
                raise ConflictError("one model trains at a time: wait for it, or cancel it")
            self._models.place_for(name, replace)
            folder = Path(tempfile.mkdtemp(dir=self._scratch))
            # With its extension, so that it is read as it was shown.
            extension = re.search(r"(\.\w{1,10}){0,2}\Z", file.name, re.ASCII)
            data = shutil.copyfile(file.path, folder / f"names{extension and extension[0]}")
            output = folder / "model"
            self._process = process = subprocess.Popen(
                _COMMAND,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
                env=os.environ | {"TF_CONFIG": ""},  # with no cluster to wait for
                start_new_session=True,  # Ctrl-C is for the server, which then ends this
            )
            request = keywords | {"data": str(data), "output": str(output)}
            print(json.dumps(request), file=process.stdin, flush=True)
            self.status = {"state": "running", "name": name, "progress": None}
            self._follower = threading.Thread(
                target=self._follow, args=(process, output, name, replace), daemon=True
            )
            self._follower.start()

    def cancel(self) -> None:
        with self._changing:
            if self._process and self._follower:
                self._process.kill()
                if self.status["state"] == "running":
                    self.status = self.status | {"state": "cancelled"}
                self._follower.join()

    def _follow(
        self, process: subprocess.Popen[str], output: Path, name: str, replace: bool
    ) -> None:
        outcome: dict[str, Any] = {"state": "failed", "error": _ENDED_EARLY}
        with process:
            for line in process.stdout or ():
                with suppress(ValueError):  # a line that was cut short, or a library's own
                    report = json.loads(line)
                    (outcome if "error" in report else self.status).update(report)
            process.wait()
        if process.returncode == 0:
            try:
                self._models.add(output, name, replace)
                outcome = {"state": "done"}
            except NamignizerError as error:
                outcome["error"] = in_pieces(error.message)
            except OSError as error:
                outcome["error"] = str(error)
        shutil.rmtree(output.parent, ignore_errors=True)
        if self.status["state"] == "running" or outcome["state"] == "done":
            self.status = self.status | outcome
