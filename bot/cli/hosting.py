"""Commands for whoever hosts the bot."""

import asyncio
import base64
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.failure import fail
from bot.cli.paths import path
from rules.text import ExplainedError
from storage.schema import CannotOpen

if TYPE_CHECKING:
    from bot.host.config import Settings

app = typer.Typer()

Database = Annotated[
    Path | None, typer.Option("--db", parser=path, help="The database, if not BLOTTA_DB.")
]
NO_TOKEN = "There is no token: set DISCORD_TOKEN in the environment or in .env (see .env.example)."


@app.command()
def doctor(
    db: Database = None,
    offline: Annotated[bool, typer.Option("--offline", help="Don't ask Discord.")] = False,
) -> None:
    """Check the settings, the database, the token and the bot's permissions."""
    from bot.host.doctor import Finding, check_database, check_discord

    settings = read_settings()
    token = settings.token.get_secret_value()
    findings = [
        Finding(bool(token), "Settings: a token is set." if token else f"Settings: {NO_TOKEN}"),
        *check_database(db or settings.database),
    ]
    if token and not offline:
        findings += asyncio.run(check_discord(token))
    for finding in findings:
        typer.echo(f"{'ok     ' if finding.ok else 'PROBLEM'} {finding.text}")
    raise typer.Exit(not all(finding.ok for finding in findings))


@app.command()
def invite(
    application_id: Annotated[
        int | None, typer.Option(help="Read from the token by default.")
    ] = None,
) -> None:
    """Print the link that adds the bot to a server, with the least permissions."""
    from bot.host.permissions import invitation

    typer.echo(invitation(application_id or _id_in(read_settings().token.get_secret_value())))


@app.command()
def backup(
    file: Annotated[
        Path | None, typer.Argument(parser=path, help="A new file, or a folder.")
    ] = None,
    db: Database = None,
) -> None:
    """Copy the database. It is safe while the bot runs."""
    from storage import backups

    database = db or read_settings().database
    if file is None or file.is_dir():
        name = f"{database.stem}-{time.strftime('%Y%m%d-%H%M%S')}.db"
        file = (file or database.parent) / name
    try:
        backups.back_up(database, file)
    except CannotOpen as error:
        fail(error)
    typer.echo(f"Backed up to {file}")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(parser=path, help="A backup.")], db: Database = None
) -> None:
    """Put a backup in the database's place. Stop the bot first. The old database is kept."""
    from storage import backups

    database = db or read_settings().database
    try:
        kept = backups.restore(file, database)
    except CannotOpen as error:
        fail(error)
    typer.echo(f"Restored {database}." + (f" The old one is now {kept}." if kept else ""))


def read_settings() -> "Settings":
    from pydantic import ValidationError

    from bot.host.config import load_settings

    try:
        return load_settings()
    except ValidationError as error:
        # Its own wording would quote the input.
        first = error.errors()[0]
        fail(f"{first['loc'][0]}: {first['msg'].removeprefix('Value error, ')}")
    except (ExplainedError, OSError, ValueError) as error:
        fail(f".env can't be read: {error}")


def _id_in(token: str) -> int:
    """Returns the bot's id, which is a token's first part and also the application's id."""
    if not token:
        fail(NO_TOKEN)
    try:
        return int(base64.urlsafe_b64decode(token.partition(".")[0] + "=="))
    except ValueError:
        fail("That is no bot token. Copy it from the Bot page, or give --application-id.")
