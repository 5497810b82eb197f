"""Write docs/commands.md from the commands' own --help."""

from pathlib import Path

import click

from namignizer.cli import main

INTRODUCTION = """# Commands

Generated from `--help` by `python scripts/write_command_reference.py`.

Results go to standard output, and everything else to standard error. The exit status is 0 when
done, 1 on a failure, and 2 on wrong usage.

## Shell completion

| Shell | Add to its start-up file |
|---|---|
| bash | `eval "$(_NAMIGNIZER_COMPLETE=bash_source namignizer)"` |
| zsh | `eval "$(_NAMIGNIZER_COMPLETE=zsh_source namignizer)"` |
| fish | `_NAMIGNIZER_COMPLETE=fish_source namignizer \\| source` |
"""


def reference() -> str:
    root = main.make_context("namignizer", [], resilient_parsing=True, terminal_width=100)
    contexts = [click.Context(command, root, name) for name, command in main.commands.items()]
    return INTRODUCTION + "".join(
        f"\n## {context.command_path}\n\n```text\n{context.get_help()}\n```\n"
        for context in contexts
    )


if __name__ == "__main__":
    (Path(__file__).parent.parent / "docs" / "commands.md").write_text(reference(), "utf-8")
