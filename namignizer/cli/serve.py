"""`namignizer serve`."""

from pathlib import Path

import click

from namignizer.cli.flags import PATH
from namignizer.streams import say


@click.command()
@click.option(
    "--host", default="127.0.0.1", metavar="H", help="Where to listen.  [default: 127.0.0.1]"
)
@click.option(
    "--port",
    default=8642,
    type=int,
    metavar="N",
    help="The port; 0 takes a free one.  [default: 8642]",
)
@click.option(
    "--models",
    type=PATH,
    metavar="DIR",
    help="Where your models and starred names are kept.  [default: your data folder]",
)
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
def serve(host: str, port: int, models: str | None, no_browser: bool) -> None:
    """Invent, teach and check names in your browser.

    It needs no network, and runs until Ctrl-C.

    \b
    Examples:
      namignizer serve
      namignizer serve --port 9000 --models story --no-browser
    """
    import webbrowser  # only this command needs it, or FastAPI

    from namignizer.web.server import Server

    server = Server(host, port, Path(models) if models else None)
    if server.is_exposed:
        say("Warning: there is no login. Anyone who reaches it can see and delete your models.")
    click.echo(f"Namignizer is at {server.address}")
    say(f"Your models are kept in {server.folder}. Stop with Ctrl-C.")
    server.run(on_start=lambda: no_browser or webbrowser.open(server.address))
