"""Every step of every fight: who did what, the faces drawn, and what happened."""

import asyncio
import logging
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from rules.fight.model.context import Draw
from rules.fight.model.events import Event
from storage.database import Records, Statement

log = logging.getLogger(__name__)
# In characters. One step of a large fight can hold megabytes.
_MOST_READ_ON_THE_LOOP = 100_000


class JournalEntry(NamedTuple):
    number: int
    events: Sequence[Event]
    user_id: int | None = None
    at: float = 0.0
    undone: bool = False


class Journal(Records):
    async def entries(self, fight_id: int, first: int, last: int) -> list[JournalEntry]:
        sql = (
            "SELECT number, events, user_id, at, undone FROM steps"
            " WHERE fight_id = ? AND number BETWEEN ? AND ? ORDER BY number"
        )
        rows = await self._database.rows(sql, fight_id, first, last)
        if sum(len(row[1]) for row in rows) > _MOST_READ_ON_THE_LOOP:
            return await asyncio.to_thread(_entries, fight_id, rows)
        return _entries(fight_id, rows)

    async def last_step_by(self, fight_id: int, user_id: int) -> int:
        sql = "SELECT number FROM steps WHERE fight_id = ? AND user_id = ? ORDER BY number DESC"
        row = await self._database.row(f"{sql} LIMIT 1", fight_id, user_id)
        return int(row[0]) if row else 0


def _entries(fight_id: int, rows: Iterable[Any]) -> list[JournalEntry]:
    return [
        JournalEntry(number, _read(fight_id, number, events), user, at, bool(undone))
        for number, events, user, at, undone in rows
    ]


def _read(fight_id: int, number: int, events: str) -> list[Event]:
    """Returns a step's events, or none if it is damaged: the fight can go on without them."""
    try:
        return [Event.from_json(event) for event in from_json(events)]
    except (ValueError, LookupError, TypeError, AttributeError):
        log.warning("Step %s of fight %s can't be read", number, fight_id)
        return []


def recording(
    fight_id: int,
    entry: JournalEntry,
    interaction_id: int | None,
    intent: str,
    draws: Sequence[tuple[Draw, list[int]]],
) -> Statement:
    """Returns a step's insert. `intent` may be secret: kept for repair, never shown or exported."""
    faces = [(draw.roller, draw.purpose, draw.sides, list(drawn)) for draw, drawn in draws]
    events = [event.to_json() for event in entry.events]
    row = (fight_id, entry.number, interaction_id, entry.user_id, entry.at, intent)
    bodies = to_json(faces).decode(), to_json(events).decode()
    return "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)", (*row, *bodies)


def marking(fight_id: int, number: int, undone: bool) -> Statement:
    sql = "UPDATE steps SET undone = ? WHERE fight_id = ? AND number = ?"
    return sql, (undone, fight_id, number)
