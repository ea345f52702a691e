"""Commands for whoever hosts the bot."""

import typer

app = typer.Typer()
