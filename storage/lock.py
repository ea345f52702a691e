"""One process at a time may change a database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from storage.ownership import hand_over, make_folder
from storage.schema import CannotOpen


class InUse(CannotOpen):
    """Another process holds the lock."""


@contextmanager
def exclusive(database: Path) -> Iterator[None]:
    """Holds SQLite's own lock on an empty file beside the database.

    That works on every system, and ends with the process however it dies.
    """
    real = database.resolve()
    path = real.with_name(f"{real.name}.lock")
    try:
        make_folder(path.parent)
        path.touch(mode=0o600)
        hand_over(path, real)
        connection = sqlite3.connect(path, isolation_level=None, timeout=0)
    except (OSError, sqlite3.Error) as error:
        raise CannotOpen(f"{database} can't be opened: {error}") from error
    with closing(connection):
        try:
            connection.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE;")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InUse(f"Another Blotta is using {database}. Stop it first.") from error
            raise CannotOpen(f"{path} can't be locked: {error}") from error
        yield
