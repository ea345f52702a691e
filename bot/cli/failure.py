"""Ending a command with one clear line."""

from typing import NoReturn

import typer


def fail(reason: object) -> NoReturn:
    typer.echo(str(reason), err=True)
    raise typer.Exit(1)
