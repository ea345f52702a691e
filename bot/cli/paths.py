"""The type of every path on the command line."""

from pathlib import Path

import typer

from bot.host.paths import typed_path


def path(text: str) -> Path:
    """Reads a path. A shell leaves `~` as it is in `--db=~/x.db`, in quotes, and on Windows."""
    try:
        return typed_path(text)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
