"""What cogs hand an intent to: it runs the step, and answers for what stops it."""

from __future__ import annotations

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace

from pydantic import BaseModel

from bot.cards.fight.own_dice import faces_card
from bot.cards.fight.prompt import own_decisions, prompt_for
from bot.delivery.sender import Sender
from bot.fights.repository import Clock, FightRepository, PendingStep
from bot.gateway import notes
from bot.gateway.components import Block, Button, Card, Style, control_id
from bot.gateway.responder import Responder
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


class PendingIntent(BaseModel):
    """An intent that waits for the GM's Allow anyway, or for the faces of `wanted`."""

    intent: TaggedIntent
    user_id: int
    wanted: Draw | None = None
    known: list[tuple[Draw, list[int], bool]] = []


class FightService:
    def __init__(
        self, store: Store, repository: FightRepository, sender: Sender, clock: Clock
    ) -> None:
        self._store, self._repository, self._sender, self._clock = store, repository, sender, clock

    async def game(self, responder: Responder, fight_id: int | None = None) -> Game:
        return await self._repository.game(responder.caller(fight_id))

    async def past_game(self, responder: Responder, fight_id: int | None = None) -> Game:
        """Like `game`, but a fight that has ended can still be read."""
        game = await self._repository.running(responder.channel_id)
        if fight_id is not None and (game is None or game.id != fight_id):
            game = await self._store.games.by_id(responder.channel_id, fight_id)
        elif game is None:
            game = await self._store.games.latest(responder.guild_id, responder.channel_id)
        return game or await self.game(responder, fight_id)

    @asynccontextmanager
    async def step(
        self, responder: Responder, fight_id: int | None = None
    ) -> AsyncIterator[PendingStep]:
        """For changes that take more than one intent. The block runs under the channel's lock."""
        async with self._repository.stepping(responder.caller(fight_id)) as step:
            yield step
        await self._sender.show(step, responder)

    async def play(self, responder: Responder, intent: Intent, fight_id: int | None = None) -> None:
        await self._run(
            responder, PendingIntent(intent=intent, user_id=responder.user_id), fight_id
        )

    async def resume(
        self, responder: Responder, fight_id: int, draft_id: int, held: PendingIntent
    ) -> None:
        """Plays a held intent, once."""
        await self._run(responder, held, fight_id, draft_id)

    async def refusal(self, responder: Responder, error: ExplainedError) -> Card:
        """Says why, and to a stale press what is asked now."""
        game = (
            await self._repository.running(responder.channel_id)
            if isinstance(error, Stale)
            else None
        )
        now = prompt_for(responder.translator, game, game.viewer(responder.user_id)) if game else []
        return notes.refusal(responder.translator, error, *now)

    async def _run(
        self,
        responder: Responder,
        held: PendingIntent,
        fight_id: int | None,
        draft_id: int | None = None,
    ) -> None:
        step = None
        try:
            async with self.step(responder, fight_id) as step:
                if draft_id is not None:
                    await self._claim(step, draft_id)
                _roll_by_hand(step, held)
                step.play(held.intent, step.game.viewer(held.user_id))
        except FacesNeeded as needed:
            assert step
            await self._ask_for_faces(responder, step.game, held, needed, draft_id)
        except Refusal as refusal:
            if step is None or isinstance(refusal, Stale) or not isinstance(held.intent, Act):
                raise
            more = [
                *(() if refusal.lists_choices else _possible(responder, step.game)),
                *await self._overruling(responder, step, held.intent, refusal),
            ]
            await responder.tell(notes.refusal(responder.translator, refusal, *more))

    async def _claim(self, step: PendingStep, draft_id: int) -> None:
        if await self._store.drafts.get(draft_id, PendingIntent) is None:
            raise Stale
        step.writes.append(drafts.dropping(draft_id))

    async def _hold(self, responder: Responder, held: PendingIntent) -> None:
        await self._store.drafts.put(
            responder.id, responder.guild_id, held.user_id, held, self._clock()
        )

    async def _overruling(
        self, responder: Responder, step: PendingStep, intent: Act, refusal: Refusal
    ) -> Sequence[Block]:
        """Allow anyway, if the rule is all that stands in the way."""
        if not (refusal.rule and step.viewer.gm) or intent.free:
            return ()
        free = intent.but(free=True)
        try:
            replace(step, dice=PlainDice(SeededSource(0)), events=[], draws=[], intents=[]).play(
                free
            )
        except ExplainedError:
            return ()
        await self._hold(responder, PendingIntent(intent=free, user_id=responder.user_id))
        id = control_id("allow", step.game.id, responder.id)
        return [[Button(responder.translator.label(msg("Allow anyway")), id, Style.DANGER)]]

    async def _ask_for_faces(
        self,
        responder: Responder,
        game: Game,
        held: PendingIntent,
        needed: FacesNeeded,
        earlier: int | None,
    ) -> None:
        intent = held.intent
        if isinstance(intent, Act) and intent.seen is None and not intent.free and game.fight.asked:
            # The faces are for this decision, not for whichever is open when they come.
            intent = intent.but(seen=game.step - 1)
        waiting = PendingIntent(
            intent=intent, user_id=held.user_id, wanted=needed.draw, known=needed.so_far
        )
        await self._hold(responder, waiting)
        if earlier is not None:
            await self._store.database.write(drafts.dropping(earlier))
        roller = roller_of(game, needed.draw)
        if roller == responder.user_id:
            await responder.show(faces_card(responder.translator, game, responder.id, needed.draw))
            return
        if responder.from_private:
            await responder.dismiss()
        translator = await self._sender.translator(responder)
        await responder.post(faces_card(translator, game, responder.id, needed.draw, roller))


def roller_of(game: Game, draw: Draw) -> int | None:
    return game.seats.players.get(draw.roller)


def _roll_by_hand(step: PendingStep, held: PendingIntent) -> None:
    """The GM's `/fight next` and a deadline never wait for anyone's dice."""
    game = step.game
    by_hand = game.seats.by_hand if game.fight.physical_dice else ()
    if (by_hand or held.known) and isinstance(held.intent, Act | Check | StartRound):
        rollers = {id for id, user in game.seats.players.items() if user in by_hand}
        step.dice = PhysicalDice(step.dice, rollers, held.known)


def _possible(responder: Responder, game: Game) -> Sequence[Block]:
    own = own_decisions(game, game.viewer(responder.user_id))
    if not own:
        return ()
    actions = tuple(Word(option.action) for option in offers.options(game.fight, own[0]))
    text = msg("{who} can now: {actions}.", who=game.fight[own[0].who].ref, actions=actions)
    return [f"-# {responder.translator.say(text)}"]
