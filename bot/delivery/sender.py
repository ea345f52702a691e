"""Shows committed steps in their channel, in order."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.cards.fight.narration import FULL_LENGTH, private_lines
from bot.cards.fight.prompt import asked_users, decision_blocks, own_decisions
from bot.delivery import missing_permissions
from bot.delivery.messages import Showing
from bot.delivery.pinned_board import Pinboard
from bot.fights import pace
from bot.fights.repository import Step
from bot.gateway.channels import Channels
from bot.gateway.components import MOST_PINGS, Block, Card, Colour, pages
from bot.gateway.errors import UNSENT
from bot.gateway.responder import Exchange
from bot.i18n.translator import Voice, mention
from rules.text import Text, msg
from storage import screens
from storage.database import WriteFailed
from storage.games import Game
from storage.journal import Entry
from storage.screens import Screen
from storage.store import Store

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, store: Store, channels: Channels, pinboard: Pinboard) -> None:
        self._store, self._channels, self._pinboard = store, channels, pinboard
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._screens: LRUCache[int, Screen] = LRUCache(512)

    async def voice(self, exchange: Exchange) -> Voice:
        """The language of a public reply."""
        where = exchange.guild_id, exchange.channel_id
        return await self._channels.voice(*where, exchange.server_locale)

    async def show(self, step: Step, exchange: Exchange | None = None) -> None:
        """Call it straight after the commit: the order of calls is the order of messages."""
        game = step.game
        async with self._showing(game, exchange) as showing:
            entries = [*await self._unshown(showing, game.step - 1), Entry(game.step, step.events)]
            # Discord shows anyone the options of a command that was answered in public.
            if exchange and (exchange.from_private or (step.discreet and not exchange.pressed)):
                await _answer_privately(step, exchange)
                showing.aside = True
            if step.rewinds:
                await showing.strike(*step.rewinds, self._store.screens)
            await showing.tell(entries, step.caller.user_id)
            if exchange and step.discreet and not showing.aside:
                await _answer_privately(step, exchange)

    async def catch_up(
        self, game: Game, exchange: Exchange | None = None, repost: bool = False
    ) -> None:
        """Shows steps whose reply was lost. With `repost`, the prompt moves to the bottom."""
        cached = self._screens.get(game.id)
        is_shown = cached and cached.shown >= game.step
        # Whoever is sending now will see to it.
        if not repost and (is_shown or self._queue(game.channel_id).locked()):
            return
        async with self._showing(game, exchange) as showing:
            showing.aside = not repost
            entries = await self._unshown(showing, game.step)
            if showing.screen.shown <= game.step and (entries or repost):
                await showing.tell(entries, exchange.user_id if exchange else None, anew=True)

    async def nudge(self, game: Game, deadline: float | None = None) -> None:
        """Pings those who are asked: once a step, or with a `deadline` once a wait."""
        async with self._showing(game, None) as showing:
            screen, users = showing.screen, asked_users(game)
            if screen.shown > game.step:
                return
            if deadline is None and screen.pinged < game.step and pace.is_live(game):
                screen.pinged = game.step
            elif deadline is not None and screen.reminded != game.seats.waiting_step:
                screen.reminded = game.seats.waiting_step
            else:
                return
            for start in range(0, len(users), MOST_PINGS):
                some = users[start : start + MOST_PINGS]
                text = showing.voice.say(_waiting_for(some, deadline))
                await showing.post(Card([text], Colour.PROMPT, some))

    async def forget(self, fight_id: int, channel_id: int) -> None:
        """After its stored screen was changed from outside."""
        async with self._queue(channel_id):
            self._screens.pop(fight_id, None)
            self._pinboard.forget(fight_id)

    def _queue(self, channel_id: int) -> asyncio.Lock:
        return self._queues.setdefault(channel_id, asyncio.Lock())

    @asynccontextmanager
    async def _showing(self, game: Game, exchange: Exchange | None) -> AsyncIterator[Showing]:
        async with self._queue(game.channel_id):
            screen = self._screens.get(game.id) or await self._store.screens.load(game.id)
            self._screens[game.id] = screen
            missing_permissions.reconsider(screen, exchange)
            if exchange:
                screen.locale = exchange.server_locale
            voice = await self._channels.voice(game.guild_id, game.channel_id, screen.locale)
            showing = Showing(self._channels, game, screen, voice, exchange)
            try:
                yield showing
            except UNSENT as error:
                # `shown` stays behind, so the next interaction shows the step.
                log.warning("Step %s of fight %s was not shown: %r", game.step, game.id, error)
        await asyncio.gather(self._remember(showing), self._redraw(showing, exchange))

    async def _unshown(self, showing: Showing, last: int) -> Sequence[Entry]:
        first = showing.screen.shown + 1
        return (
            await self._store.journal.entries(showing.game.id, first, last) if first <= last else ()
        )

    async def _remember(self, showing: Showing) -> None:
        game = showing.game
        writes = [screens.saving(game.id, showing.screen)]
        writes += [screens.keeping(game.id, card) for card in showing.closed]
        if showing.closed or game.ended:
            writes.append(screens.forgetting(game.id, min(game.kept_snapshots()) + game.ended))
        try:
            await self._store.database.write(*writes)
        except WriteFailed as error:
            log.warning("What fight %s has shown was not stored: %s", game.id, error)

    async def _redraw(self, showing: Showing, exchange: Exchange | None) -> None:
        screen = showing.screen
        if screen.shown <= showing.game.step:
            await self._pinboard.refresh(showing.game, screen, showing.voice)
        untold = [lack for lack in screen.lacks if lack not in screen.told]
        if exchange and untold:
            screen.told += untold
            try:
                await exchange.note(*(missing_permissions.WORDING[lack] for lack in untold))
            except UNSENT:
                screen.told = [lack for lack in screen.told if lack not in untold]
            with suppress(WriteFailed):
                await self._store.database.write(screens.saving(showing.game.id, screen))


def _waiting_for(users: Sequence[int], deadline: float | None) -> Text:
    names = tuple(map(mention, users))
    if deadline is None:
        return msg("Waiting for {names}.", names=names)
    when = Text(f"<t:{int(deadline)}:R>")
    return msg("Waiting for {names}. The default is taken {when}.", names=names, when=when)


async def _answer_privately(step: Step, exchange: Exchange) -> None:
    """What only he may see of the step, and his next decision if the channel can't show it."""
    game, viewer, voice = step.game, step.viewer, exchange.voice
    lines = pages(private_lines(voice, game.fight, viewer, step.events), FULL_LENGTH)
    cards: list[list[Block]] = [["\n".join(page)] for page in lines if page]
    own = own_decisions(game, viewer) if not game.ended else []
    one_by_one = exchange.from_private and _goes_on(step)
    unshared = [d for d in own if (one_by_one if d.together else game.fight[d.who].hidden)]
    if unshared:
        cards[-1:] = [
            [*(cards[-1] if cards else ()), *decision_blocks(voice, game, viewer, unshared[0])]
        ]
    try:
        for place, blocks in enumerate(cards):
            await (exchange.tell if place else exchange.show)(Card(blocks))
        if not cards and exchange.from_private:
            await exchange.dismiss()
        elif not cards and not exchange.pressed:
            await exchange.note(msg("Done."))
    except UNSENT as error:
        log.warning("A private reply in fight %s was not sent: %s", game.id, error)


def _goes_on(step: Step) -> bool:
    """Whether the shared card that he was answering one by one is still open."""
    return any(asked.step < step.game.step for asked in step.game.fight.asked.values())
