"""Checking, copying and putting back the database."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from storage.lock import exclusive
from storage.ownership import hand_over
from storage.schema import CannotOpen, copy, migrations


def verify(path: Path) -> int:
    """Returns how many fights are running, or raises `CannotOpen` with what is wrong."""
    with _reading(path) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > migrations()[-1][0]:
            raise CannotOpen(f"{path} was made by a newer version of Blotta. Upgrade Blotta.")
        ours = connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'fights'").fetchone()
        if not (version and ours):
            raise CannotOpen(f"{path} is not a Blotta database.")
        (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise CannotOpen(f"{path} is damaged: {' '.join(verdict.split())}")
        running = connection.execute("SELECT count(*) FROM fights WHERE ended_at IS NULL")
        return int(running.fetchone()[0])


def back_up(database: Path, to: Path) -> None:
    """Copies the database to a file, which appears only once it is whole and has been checked."""
    if to.exists():
        raise CannotOpen(f"{to} exists already, and is left as it is.")
    partial = to.with_name(f"{to.name}.partial")
    try:
        with _reading(database) as connection:
            to.parent.mkdir(parents=True, exist_ok=True)
            copy(connection, partial)
        with closing(sqlite3.connect(partial)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")  # One file, with nothing beside it.
        verify(partial)
        partial.replace(to)
    finally:
        if partial.exists():
            partial.unlink()


def restore(backup: Path, database: Path) -> Path | None:
    """Puts a backup in the database's place. Returns where the old one went, if there was one."""
    verify(backup)
    if database.exists() and backup.samefile(database):
        raise CannotOpen(f"{backup} is the database itself.")
    database = database.resolve()  # A link stays, and its target is replaced.
    with exclusive(database):
        stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{time.time_ns() % 10**6:06}"
        incoming = database.with_name(f"{database.name}.restoring-{stamp}")
        replaced = database.with_name(f"{database.name}.replaced-{stamp}")
        kept = replaced if database.exists() else None
        back_up(backup, incoming)
        hand_over(incoming, database)
        # Its log goes with it: left behind, that would be replayed into the restored file.
        for suffix in ("-wal", "-shm", ""):
            part = Path(f"{database}{suffix}")
            if kept and part.exists():
                part.replace(f"{kept}{suffix}")
            part.unlink(missing_ok=True)
        incoming.replace(database)
    return kept


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise CannotOpen(f"There is no file {path}.")
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            yield connection
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen(f"{path} can't be read or copied: {error}") from error
