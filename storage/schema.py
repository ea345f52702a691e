"""Numbered migrations. A released one is never edited: a change is a new file."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path


class CannotOpen(Exception):
    """The database can't be used, for a reason that its host can act on."""


def migrations() -> list[tuple[int, str]]:
    scripts = (files("storage") / "migrations").iterdir()
    found = [(int(s.name[:3]), s.read_text("utf-8")) for s in scripts if s.name.endswith(".sql")]
    return sorted(found)


def migrate(path: Path) -> None:
    """Creates or upgrades the file, each migration whole or not at all, after a backup."""
    scripts = migrations()
    with closing(sqlite3.connect(path, isolation_level=None, timeout=1)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > scripts[-1][0]:
            raise CannotOpen(f"{path} was made by a newer version of Blotta. Upgrade Blotta.")
        if not version and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise CannotOpen(f"{path} is another program's database.")
        connection.execute("PRAGMA journal_mode=WAL")
        pending = [(number, script) for number, script in scripts if number > version]
        if pending and version:
            copy(connection, path.with_name(f"{path.name}.before-{pending[0][0]}"))
        for number, script in pending:
            connection.executescript(f"BEGIN;\n{script}\nPRAGMA user_version={number};\nCOMMIT;")


def copy(connection: sqlite3.Connection, to: Path) -> None:
    """Makes a consistent copy that only its owner can read."""
    to.touch(mode=0o600)
    with closing(sqlite3.connect(to)) as target:
        connection.backup(target)
