"""This process's place among several machines, as TF_CONFIG gives it."""

import json
import os
from typing import NamedTuple
from urllib.parse import urlsplit

from namignizer.errors import TrainingError

SECONDS_TO_WAIT = 300  # for another worker


class Cluster(NamedTuple):
    workers: int
    is_chief: bool  # only the chief writes files
    chief: tuple[str, int] = ("", 0)  # its host and port


def read_cluster() -> Cluster:
    try:
        config = json.loads(os.environ.get("TF_CONFIG") or "{}")
        if not config:
            return Cluster(workers=1, is_chief=True)
        jobs, task = config["cluster"], config["task"]
        tasks = [(job, i) for job in ("chief", "worker") for i in range(len(jobs.get(job, ())))]
        is_chief = tasks.index((task["type"], int(task["index"]))) == 0
        if len(tasks) == 1:
            return Cluster(1, is_chief)
        address = urlsplit("//" + jobs[tasks[0][0]][0])
        return Cluster(len(tasks), is_chief, (address.hostname or "", int(str(address.port))))
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise TrainingError(
            "TF_CONFIG must be JSON with a 'cluster' of workers as host:port, and a 'task' that is "
            "one of them"
        ) from error
