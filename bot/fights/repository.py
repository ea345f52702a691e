"""One path for every change to a fight: lock the channel, load, step, commit."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.fights import pace
from rules.fight.handlers import history
from rules.fight.handlers.roster import MOST_COMBATANTS
from rules.fight.intents import Add, Intent
from rules.fight.model.context import Context, Dice, Draw
from rules.fight.model.events import Event
from rules.fight.model.visibility import AS_GM, Viewer
from rules.fight.step import step
from rules.fight.system import AnyFight
from rules.refusal import Refusal, Stale
from rules.tables import Table
from rules.text import Value, msg
from rules.vocabulary import Vocabulary
from storage import games, journal
from storage.database import Statement
from storage.games import Game, History, Seats, UnreadableFight
from storage.journal import JournalEntry
from storage.store import Store

Clock = Callable[[], float]


class Caller(NamedTuple):
    """A timer has no user or interaction. A button names its fight."""

    guild_id: int
    channel_id: int
    user_id: int | None = None
    interaction_id: int | None = None
    fight_id: int | None = None


@dataclass
class PendingStep:
    """A step in the making. It is stored whole when its block ends, or not at all."""

    game: Game
    caller: Caller
    dice: Dice
    tables: Mapping[str, Table]
    vocabulary: Vocabulary
    events: list[Event] = field(default_factory=list)
    draws: list[tuple[Draw, list[int]]] = field(default_factory=list)
    intents: list[Intent] = field(default_factory=list)
    writes: list[Statement] = field(default_factory=list)
    private: bool = False
    # The earlier step that this one undoes or redoes.
    rewinds: tuple[int, bool] | None = None

    @property
    def viewer(self) -> Viewer:
        user_id = self.caller.user_id
        return AS_GM if user_id is None else self.game.viewer(user_id)

    def require_gm(self) -> None:
        self.viewer.require_gm()

    def play(self, intent: Intent, actor: Viewer | None = None) -> None:
        game = self.game
        actor = actor or self.viewer
        context = Context(self.dice, game.step, actor, game.orders(), self.tables, self.vocabulary)
        outcome = step(game.fight, intent, context)
        self.game = replace(game, fight=outcome.fight)
        self.intents.append(intent)
        self.events += outcome.events
        self.draws += outcome.draws
        self.private |= outcome.private

    def add(self, intent: Add, player: int | None, actor: Viewer | None = None) -> range:
        """Returns the newcomers' ids. They are seated first, so that the right orders hold."""
        first = self.game.fight.next_id
        ids = range(first, first + min(intent.count, MOST_COMBATANTS))
        if player:
            self.reseat(players=self.game.seats.players | dict.fromkeys(ids, player))
        self.play(intent, actor)
        return ids

    def reseat(self, **changes: Any) -> None:
        self.game = replace(self.game, seats=self.game.seats.but(**changes))

    def tell(self, kind: str, /, **values: Value) -> None:
        self.events.append(Event.of(kind, values))
        self.private |= self.events[-1].audience is not None


class FightRepository:
    def __init__(self, store: Store, dice: Dice, clock: Clock, vocabulary: Vocabulary) -> None:
        self._store, self._dice, self._clock, self.vocabulary = store, dice, clock, vocabulary
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # Only filled and emptied under the channel's lock, so that it never goes stale.
        self._running: LRUCache[int, Game] = LRUCache(256)
        self.on_due: Callable[[float], None] = lambda when: None

    def lock(self, channel_id: int) -> asyncio.Lock:
        return self._locks.setdefault(channel_id, asyncio.Lock())

    async def running(self, channel_id: int) -> Game | None:
        if game := self._running.get(channel_id):
            return game
        async with self.lock(channel_id):
            return await self.load(channel_id)

    async def load(self, channel_id: int) -> Game | None:
        """The caller holds the channel's lock."""
        game = self._running.get(channel_id) or await self._store.games.running(channel_id)
        if game:
            self._running[channel_id] = game
        return game

    def forget(self, channel_id: int) -> None:
        """After its rows were changed from outside a step. The caller holds the lock."""
        self._running.pop(channel_id, None)

    async def game(self, caller: Caller) -> Game:
        return _expected(await self.running(caller.channel_id), caller)

    @asynccontextmanager
    async def starting(
        self, caller: Caller, fight: AnyFight, seats: Seats
    ) -> AsyncIterator[PendingStep]:
        assert caller.interaction_id
        async with self.lock(caller.channel_id):
            aside = []
            try:
                if await self.load(caller.channel_id):
                    raise Refusal(msg("There is a fight here already. `/fight end` ends it."))
            except UnreadableFight as error:
                aside.append(games.setting_aside(error.fight_id, self._clock()))
            id, now = caller.interaction_id, self._clock()
            game = Game(id, caller.guild_id, caller.channel_id, 0, fight, seats, History(), now)
            begun = await self._begin(game, caller)
            yield begun
            await self._commit(begun, None, aside)

    @asynccontextmanager
    async def stepping(self, caller: Caller) -> AsyncIterator[PendingStep]:
        async with self.lock(caller.channel_id):
            game = _expected(await self.load(caller.channel_id), caller)
            begun = await self._begin(game, caller)
            yield begun
            await self._commit(begun, game)

    async def rewind(self, step: PendingStep, redo: bool) -> None:
        """Undo and redo read snapshots. They never replay old steps through today's rules."""
        step.require_gm()
        game = step.game
        past, future = game.history.past, game.history.future
        if not (future if redo else past[1:]):
            raise Refusal(
                msg("There is nothing to redo.") if redo else msg("There is nothing to undo.")
            )
        number = future[-1] if redo else past[-1]
        past, future = ((*past, number), future[:-1]) if redo else (past[:-1], (*future, number))
        try:
            stored = await self._store.games.snapshot(game.id, past[-1])
        except UnreadableFight as error:
            raise Refusal(msg("That step is damaged, so the fight stays as it is.")) from error
        (entry,) = await self._store.journal.entries(game.id, number, number)
        fight = history.restore(game.fight, stored, game.step, redo)
        step.game = replace(game, fight=fight, history=History(past=past, future=future))
        step.events += history.account(game.fight, entry.events, redo)
        step.writes.append(journal.marking(game.id, number, undone=not redo))
        step.rewinds = (number, not redo)

    async def _begin(self, game: Game, caller: Caller) -> PendingStep:
        # A fight keeps the version of each table that it first saw, whatever becomes of it.
        listed = await self._store.tables.listed(game.guild_id)
        seats = game.seats
        if listed.keys() - seats.tables.keys():
            seats = seats.but(tables={k: each.digest for k, each in listed.items()} | seats.tables)
        tables = await self._store.tables.contents(seats.tables)
        game = replace(game, step=game.step + 1, seats=seats, touched_at=self._clock())
        return PendingStep(game, caller, self._dice, tables, self.vocabulary)

    async def _commit(
        self, step: PendingStep, before: Game | None, first: Sequence[Statement] = ()
    ) -> None:
        game, caller = pace.noting_wait(step.game, step.caller.user_id), step.caller
        if not step.rewinds and (before is None or game.fight != before.fight):
            game = replace(game, history=game.history.after(game.step))
        if game.ended:
            game = replace(game, history=History())
        due = pace.next_due(game, game.touched_at)
        entry = JournalEntry(game.step, step.events, caller.user_id, game.touched_at)
        intents = f"[{','.join(each.model_dump_json(exclude_none=True) for each in step.intents)}]"
        await self._store.database.write(
            *first,
            *games.saving(game, before, due),
            journal.recording(game.id, entry, caller.interaction_id, intents, step.draws),
            *step.writes,
        )
        step.game = game
        self.forget(game.channel_id)
        if not game.ended:
            self._running[game.channel_id] = game
        if due is not None:
            self.on_due(due)


def _expected(game: Game | None, caller: Caller) -> Game:
    if caller.fight_id is not None and (game is None or game.id != caller.fight_id):
        raise Stale
    if game is None:
        raise Refusal(msg("There is no fight here. `/fight start` begins one."))
    return game
