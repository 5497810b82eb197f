"""A real server, in a process of its own."""

import signal
import subprocess
from contextlib import contextmanager

from conftest import COMMAND

ELVES = "Aelin Briel Caelum Elowen Faelar Ilyra Lirien Maelis Sylwen Thalia Naeris Ariel"
ORCS = "Grom Ugluk Mogru Krug Durg Gash Snaga Bolg Azog Murk Zug Gorbag"
CAST = f"Elf: {', '.join(ELVES.split())}\nOrc: {', '.join(ORCS.split())}\n"


@contextmanager
def serving(folder, *options):
    """The process, and its address."""
    command = [*COMMAND, "serve", "--port", "0", "--no-browser", "--models", str(folder), *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as server:
        try:
            yield server, server.stdout.readline().split()[-1]
        finally:
            server.send_signal(signal.SIGINT)
            server.wait(20)
