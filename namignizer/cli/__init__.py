"""The command line: a file for each command. All logic lives in the library."""

import gc
import io
import sys
from collections import Counter
from typing import Any, NoReturn

import click

from namignizer import __version__
from namignizer.cli.about import about
from namignizer.cli.flags import flags_by_keyword
from namignizer.cli.generate import generate_names
from namignizer.cli.info import info
from namignizer.cli.replace import replace_names
from namignizer.cli.score import score_a_name
from namignizer.cli.serve import serve
from namignizer.cli.train import train
from namignizer.errors import NamignizerError, OptionError
from namignizer.streams import discard, plug_closed_streams, say

# Names and rows hold no cycles, yet the garbage collector would take a quarter of a large run.
_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000


class _OneLineErrors(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        plug_closed_streams()
        try:
            # On Windows, click would take the s* of --pattern for names of files.
            return super().main(*args, **options, windows_expand_args=False)
        except OSError as error:  # in --version or --help, which come before `invoke`
            _fail_to_write(error)

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # names are UTF-8, whatever the locale
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            try:
                return super().invoke(ctx)
            finally:
                if sys.stdout:
                    sys.stdout.flush()
        except click.UsageError as error:
            _fail(error.format_message(), 2)
        except NamignizerError as error:
            flags = flags_by_keyword(*self.commands.values())
            _fail(error.spelled(flags), 2 if isinstance(error, OptionError) else 1)
        except MemoryError:
            _fail("out of memory", 1)
        except OSError as error:
            _fail_to_write(error)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Find the command, and warn of a repeated flag, as click silently keeps the last."""
        name, command, rest = super().resolve_command(ctx, args)
        if command in (generate_names, score_a_name, replace_names):
            gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        if command and not ctx.resilient_parsing:
            quiet = click.Context(command, ctx, resilient_parsing=True)
            _, _, given = command.make_parser(quiet).parse_args(list(rest))
            for flag, times in Counter(given).items():
                takes_one = isinstance(flag, click.Option) and not (flag.multiple or flag.is_flag)
                if times > 1 and takes_one:
                    say(f"{flag.opts[-1]} is given {times} times, and only the last counts.")
        return name, command, rest


def _fail_to_write(error: OSError) -> NoReturn:
    if sys.stdout:
        discard(sys.stdout)
    if isinstance(error, BrokenPipeError):  # the reader has all that it wants
        sys.exit(0)
    _fail(str(error), 1)


def _fail(message: str, status: int) -> NoReturn:
    say(f"Error: {' '.join(message.splitlines())}")
    sys.exit(status)


@click.group(
    cls=_OneLineErrors,
    commands=[train, generate_names, score_a_name, about, replace_names, serve, info],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="namignizer")
def main() -> None:
    """Learn what names look like, then invent new ones and score given ones.

    \b
    Examples:
      namignizer serve
      namignizer generate-names
      namignizer score-a-name Mary Mmmhmm
      namignizer about Eleanor
      namignizer train elves.txt
    """
