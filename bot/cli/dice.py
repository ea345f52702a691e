"""Dice in the terminal."""

import typer

app = typer.Typer()
