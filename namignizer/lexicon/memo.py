"""A memory for what does not depend on the request, so that a server works it out once."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

_MOST_KEPT = 64  # Each is up to a few megabytes.

Value = TypeVar("Value")


class Memo:
    def __init__(self) -> None:
        self._values: dict[Hashable, Any] = {}  # the one that was used longest ago first
        self._changing = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """Two threads may both make a value, which costs only time."""
        value = self._values.get(key) or make()
        with self._changing:
            self._values.pop(key, None)
            self._values[key] = value
            if len(self._values) > _MOST_KEPT:
                del self._values[next(iter(self._values))]
        return value
