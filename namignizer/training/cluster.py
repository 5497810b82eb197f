"""This process's place among several machines, as TF_CONFIG gives it."""

import json
import os
from typing import NamedTuple

from namignizer.errors import TrainingError


class Cluster(NamedTuple):
    workers: int
    is_chief: bool  # only the chief writes files


def read_cluster() -> Cluster:
    try:
        config = json.loads(os.environ.get("TF_CONFIG") or "{}")
        if not config:
            return Cluster(workers=1, is_chief=True)
        jobs, task = config["cluster"], config["task"]
        tasks = [(job, i) for job in ("chief", "worker") for i in range(len(jobs.get(job, ())))]
        return Cluster(len(tasks), tasks.index((task["type"], int(task["index"]))) == 0)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise TrainingError(
            "TF_CONFIG must be JSON with a 'cluster' of workers, and a 'task' that is one of them"
        ) from error
