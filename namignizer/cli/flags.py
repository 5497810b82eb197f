"""Flags: those that follow from the library's options, and those that only commands have."""

import os
from collections.abc import Callable, Sequence
from glob import glob
from pathlib import Path
from typing import Any, TypeVar

import click

from namignizer.checks import Declared, File, OneOf, Pairs, Switch, Whole, WordFiles, declared
from namignizer.errors import quote

Command = TypeVar("Command", bound=Callable[..., Any])


class _Path(click.Path):
    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        """Expand ~ on Windows, whose shell leaves that to the program."""
        is_typed = os.name == "nt" and isinstance(value, str)
        return super().convert(os.path.expanduser(value) if is_typed else value, param, ctx)  # noqa: PTH111


PATH = _Path(readable=False, allow_dash=True)  # for completion; the library does the checks
# This gives a `Path`, since the library would take a string for a word.
_WORD_FILE = _Path(readable=False, allow_dash=True, path_type=Path)


def with_patterns_expanded(files: Sequence[str]) -> list[str]:
    """Expand patterns such as *.csv, which a Windows shell leaves to the program."""
    expanded = []
    for file in files:
        matches = [] if os.path.lexists(file) else sorted(glob(file, recursive=True))  # noqa: PTH207
        expanded += matches or [file]
    return expanded


def text(argument: str) -> str:
    """Decode an argument as UTF-8. Under an ASCII locale, Python leaves é as bytes."""
    is_undecoded = any("\udc80" <= character <= "\udcff" for character in argument)
    return os.fsencode(argument).decode(errors="replace") if is_undecoded else argument


def _key_values(_: click.Context, __: click.Parameter, pairs: Sequence[str]) -> dict[str, str]:
    """Parse the KEY=VALUE pairs of a repeated flag."""
    found: dict[str, str] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"{quote(pair)} is not KEY=VALUE, as people=elf is")
        if found.setdefault(key, value).lower() != value.lower():
            raise click.BadParameter(f"ask for one value of {quote(key)} at a time")
    return found


def model_option(command: Command) -> Command:
    help_text = (
        "A model file, or a bundled model: world or us.  [default: $NAMIGNIZER_MODEL, or world]"
    )
    return click.option("-m", "--model", type=PATH, metavar="MODEL", help=help_text)(command)


def format_option(*formats: str) -> Callable[[Command], Command]:
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(formats, case_sensitive=False),
        help="How to print the result.  [default: text]",
    )


def output_option(command: Command) -> Command:
    help_text = "Write to a file. A .csv opens right in Excel, and a .json is JSON."
    return click.option("-o", "--output", type=PATH, metavar="FILE", help=help_text)(command)


def flags_by_keyword(*commands: click.Command) -> dict[str, str]:
    """The flag for each of the library's keyword arguments."""
    parameters = [each for command in commands for each in command.params]
    return {str(each.name): each.opts[0] for each in parameters if isinstance(each, click.Option)}


def flags_for(options: type) -> Callable[[Command], Command]:
    """A flag for each of the options that a class declares."""

    def add_flags(command: Command) -> Command:
        for name, each in reversed(declared(options).items()):
            flags = each.option.flags or ["--" + name.replace("_", "-")]
            command = click.option(*flags, name, **_flag_settings(each))(command)
        return command

    return add_flags


def _flag_settings(declaration: Declared) -> dict[str, Any]:
    kind, option, default = declaration
    help_text = option.help + (" Repeat for several." if option.is_repeatable else "")
    help_text += f"  [default: {default}]" if default else ""
    settings = {
        "help": help_text,
        "metavar": option.metavar or None,
        "multiple": option.is_repeatable,
        "default": default,
        "type": next((number for number in (int, float) if kind in (number, number | None)), text),
    }
    match option:
        case Switch():
            return {"help": help_text, "is_flag": True}
        case Whole():
            return settings | {"type": int}
        case OneOf():
            return settings | {"type": click.Choice(option.choices)}
        case File():
            return settings | {"type": PATH}
        case WordFiles():
            return settings | {"type": _WORD_FILE, "metavar": "FILE"}
        case Pairs():
            return settings | {"callback": _key_values, "metavar": "KEY=VALUE"}
    return settings
