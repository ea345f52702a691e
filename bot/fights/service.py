"""What cogs hand an intent to: it runs the step, and answers for what stops it."""

from __future__ import annotations

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

from pydantic import BaseModel

from bot.cards.fight.own_dice import faces_card
from bot.cards.fight.prompt import own_decisions, prompt_for
from bot.delivery.sender import Sender
from bot.fights.repository import Clock, Referee, Step
from bot.gateway import notes
from bot.gateway.components import Block, Button, Card, Style, control_id
from bot.gateway.responder import Exchange
from rules.dice.sources import SeededSource
from rules.fight.decisions import offers
from rules.fight.intents import Act, Check, Intent, StartRound, TaggedIntent
from rules.fight.model.context import Draw, PlainDice
from rules.fight.model.dice_sources import FacesNeeded, PhysicalDice
from rules.refusal import Refusal, Stale
from rules.text import ExplainedError, Word, msg
from storage import drafts
from storage.games import Game
from storage.store import Store


class Held(BaseModel):
    """An intent that waits for the GM's Allow anyway, or for the faces of `wanted`."""

    intent: TaggedIntent
    user_id: int
    wanted: Draw | None = None
    known: list[tuple[Draw, list[int], bool]] = []


class Desk:
    def __init__(self, store: Store, referee: Referee, sender: Sender, clock: Clock) -> None:
        self._store, self._referee, self._sender, self._clock = store, referee, sender, clock

    async def game(self, exchange: Exchange, fight_id: int | None = None) -> Game:
        return await self._referee.game(exchange.caller(fight_id))

    async def past_game(self, exchange: Exchange, fight_id: int | None = None) -> Game:
        """Like `game`, but a fight that has ended can still be read."""
        game = await self._referee.running(exchange.channel_id)
        if fight_id is not None and (game is None or game.id != fight_id):
            game = await self._store.games.by_id(exchange.channel_id, fight_id)
        elif game is None:
            game = await self._store.games.latest(exchange.guild_id, exchange.channel_id)
        return game or await self.game(exchange, fight_id)

    @asynccontextmanager
    async def step(self, exchange: Exchange, fight_id: int | None = None) -> AsyncIterator[Step]:
        """For changes that take more than one intent. The block runs under the channel's lock."""
        async with self._referee.stepping(exchange.caller(fight_id)) as step:
            yield step
        await self._sender.show(step, exchange)

    async def play(self, exchange: Exchange, intent: Intent, fight_id: int | None = None) -> None:
        await self._run(exchange, Held(intent=intent, user_id=exchange.user_id), fight_id)

    async def resume(self, exchange: Exchange, fight_id: int, draft_id: int, held: Held) -> None:
        """Plays a held intent, once."""
        await self._run(exchange, held, fight_id, draft_id)

    async def refusal(self, exchange: Exchange, error: ExplainedError) -> Card:
        """Says why, and to a stale press what is asked now."""
        game = (
            await self._referee.running(exchange.channel_id) if isinstance(error, Stale) else None
        )
        now = prompt_for(exchange.voice, game, game.viewer(exchange.user_id)) if game else []
        return notes.refusal(exchange.voice, error, *now)

    async def _run(
        self, exchange: Exchange, held: Held, fight_id: int | None, draft_id: int | None = None
    ) -> None:
        step = None
        try:
            async with self.step(exchange, fight_id) as step:
                if draft_id is not None:
                    await self._claim(step, draft_id)
                _roll_by_hand(step, held)
                step.play(held.intent, step.game.viewer(held.user_id))
        except FacesNeeded as needed:
            assert step
            await self._ask_for_faces(exchange, step.game, held, needed, draft_id)
        except Refusal as refusal:
            if step is None or isinstance(refusal, Stale) or not isinstance(held.intent, Act):
                raise
            more = [
                *(() if "choices" in refusal.reason.args else _possible(exchange, step.game)),
                *await self._overruling(exchange, step, held.intent, refusal),
            ]
            await exchange.tell(notes.refusal(exchange.voice, refusal, *more))

    async def _claim(self, step: Step, draft_id: int) -> None:
        if await self._store.drafts.get(draft_id, Held) is None:
            raise Stale
        step.writes.append(drafts.dropping(draft_id))

    async def _hold(self, exchange: Exchange, held: Held) -> None:
        await self._store.drafts.put(
            exchange.id, exchange.guild_id, held.user_id, held, self._clock()
        )

    async def _overruling(
        self, exchange: Exchange, step: Step, intent: Act, refusal: Refusal
    ) -> Sequence[Block]:
        """Allow anyway, if the rule is all that stands in the way."""
        if not (refusal.rule and step.viewer.gm) or intent.free:
            return ()
        free = intent.model_copy(update={"free": True})
        try:
            replace(step, dice=PlainDice(SeededSource(0)), events=[], draws=[], intents=[]).play(
                free
            )
        except ExplainedError:
            return ()
        await self._hold(exchange, Held(intent=free, user_id=exchange.user_id))
        id = control_id("allow", step.game.id, exchange.id)
        return [[Button(exchange.voice.label(msg("Allow anyway")), id, Style.DANGER)]]

    async def _ask_for_faces(
        self, exchange: Exchange, game: Game, held: Held, needed: FacesNeeded, earlier: int | None
    ) -> None:
        intent = held.intent
        if isinstance(intent, Act) and intent.seen is None and not intent.free and game.fight.asked:
            # The faces are for this decision, not for whichever is open when they come.
            intent = intent.model_copy(update={"seen": game.step - 1})
        waiting = Held(intent=intent, user_id=held.user_id, wanted=needed.draw, known=needed.so_far)
        await self._hold(exchange, waiting)
        if earlier is not None:
            await self._store.database.write(drafts.dropping(earlier))
        roller = roller_of(game, needed.draw)
        if roller == exchange.user_id:
            await exchange.show(faces_card(exchange.voice, game, exchange.id, needed.draw))
            return
        if exchange.from_private:
            await exchange.dismiss()
        voice = await self._sender.voice(exchange)
        await exchange.post(faces_card(voice, game, exchange.id, needed.draw, roller))


def roller_of(game: Game, draw: Draw) -> int | None:
    return game.seats.players.get(draw.roller)


def _roll_by_hand(step: Step, held: Held) -> None:
    """The GM's `/fight next` and a deadline never wait for anyone's dice."""
    game = step.game
    by_hand = game.seats.by_hand if game.fight.switches.get("physical_dice") else ()
    if (by_hand or held.known) and isinstance(held.intent, Act | Check | StartRound):
        rollers = {id for id, user in game.seats.players.items() if user in by_hand}
        step.dice = PhysicalDice(step.dice, rollers, held.known)


def _possible(exchange: Exchange, game: Game) -> Sequence[Block]:
    own = own_decisions(game, game.viewer(exchange.user_id))
    if not own:
        return ()
    actions = tuple(Word(option.action) for option in offers.options(game.fight, own[0]))
    text = msg("{who} can now: {actions}.", who=game.fight[own[0].who].ref, actions=actions)
    return [f"-# {exchange.voice.say(text)}"]
