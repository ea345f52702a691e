"""The buttons and menus of a fight's cards."""

from typing import Any

from bot.cards.fight import board
from bot.cards.fight.own_dice import faces_form
from bot.cards.fight.picker import TURN_PAGE, Picker
from bot.cards.fight.prompt import decision_blocks, own_decisions, unasked_blocks
from bot.cogs.base import Cog, route
from bot.fights.service import Held, roller_of
from bot.gateway.components import Card, Colour, control_id, paged
from bot.gateway.responder import Exchange
from rules.fight.decisions import offers
from rules.fight.decisions.arguments import Reader
from rules.fight.decisions.choosing import chosen, waiting_for
from rules.fight.intents import Act, StartRound
from rules.fight.model.dice_sources import read_faces
from rules.fight.model.lookup import find_one
from rules.fight.model.options import barred
from rules.refusal import Refusal, Stale
from rules.text import msg


class Presses(Cog):
    @route("act")
    async def shortcut(
        self, exchange: Exchange, fight: int, seen: int, who: int, action: str, key: str
    ) -> None:
        await self.desk.play(exchange, Act(action=action, who=who, shortcut=key, seen=seen), fight)

    @route("all")
    async def for_all(self, exchange: Exchange, fight: int, seen: int, action: str) -> None:
        """A shared card's button. Whether it needs the picker depends on who presses it."""
        picker = await self._picker(exchange, fight, seen, None, action)
        if offers.needs_no_details(picker.game.fight, picker.offer.who, picker.offer.option):
            await self.desk.play(exchange, Act(action=action, seen=seen, for_all=True), fight)
        else:
            await _open(exchange, picker)

    @route("round")
    async def next_round(self, exchange: Exchange, fight: int, after: int) -> None:
        await self.desk.play(exchange, StartRound(after=after), fight)

    @route("open")
    async def open_own(self, exchange: Exchange, fight: int, who: int | None) -> None:
        game = await self.desk.game(exchange, fight)
        viewer = game.viewer(exchange.user_id)
        own = own_decisions(game, viewer)
        decision = next((d for d in own if who in (None, d.who)), None)
        voice = exchange.voice
        blocks = (
            decision_blocks(voice, game, viewer, decision)
            if decision
            else unasked_blocks(voice, game, viewer)
        )
        if not blocks:
            raise waiting_for(game.fight, viewer)
        await exchange.show(Card(blocks, Colour.PROMPT))

    @route("more")
    async def more(self, exchange: Exchange, fight: int, seen: int, who: int) -> None:
        await self.pick(exchange, fight, seen, who, exchange.values[0])

    @route("pick")
    async def pick(
        self, exchange: Exchange, fight: int, seen: int | None, who: int, action: str
    ) -> None:
        picker = await self._picker(exchange, fight, seen, who, action)
        option = picker.offer.option
        if not (option.params or option.takes_mod):
            await self.desk.play(
                exchange, Act(action=action, who=picker.offer.who, seen=seen), fight
            )
        else:
            await _open(exchange, picker)

    @route("choose")
    async def choose(
        self, exchange: Exchange, fight: int, seen: int | None, who: int, action: str, name: str
    ) -> None:
        picker = await self._picker(exchange, fight, seen, who, action)
        state, values = _menus(exchange), exchange.values
        turn = next((value for value in values if value.startswith(TURN_PAGE)), None)
        if turn is None or len(values) > 1:
            state[name] = values
        await exchange.update(picker.card(picker.read(state), (name, int(turn[1:]) if turn else 0)))

    @route("confirm")
    async def confirm(
        self, exchange: Exchange, fight: int, seen: int | None, who: int, action: str, for_all: int
    ) -> None:
        picker = await self._picker(exchange, fight, seen, who, action)
        args = picker.read(exchange.filled or _menus(exchange))
        intent = Act(
            action=action, who=None if for_all else who, args=args, seen=seen, for_all=bool(for_all)
        )
        await self.desk.play(exchange, intent, fight)

    @route("allow")
    async def allow_anyway(self, exchange: Exchange, fight: int, draft: int) -> None:
        await self.desk.resume(exchange, fight, draft, await self._held(draft))

    @route("faces")
    async def faces(self, exchange: Exchange, fight: int, draft: int, by_bot: int) -> None:
        game, held = await self.desk.game(exchange, fight), await self._held(draft)
        draw = held.wanted
        assert draw
        if exchange.user_id != roller_of(game, draw) and not game.viewer(exchange.user_id).gm:
            raise Refusal(msg("Those are someone else's dice."))
        typed = exchange.values or exchange.filled.get("faces")
        if not (by_bot or typed):
            await exchange.ask(
                faces_form(exchange.voice, control_id("faces", fight, draft, 0), draw)
            )
            return
        faces = read_faces(typed[0], draw) if typed else self.services.dice.faces(draw)
        held.known.append((draw, faces, not by_bot))
        await self.desk.resume(exchange, fight, draft, held)

    @route("why")
    async def why(
        self, exchange: Exchange, fight: int, first: int, last: int, asked_at: int | None, page: int
    ) -> None:
        game = await self.desk.past_game(exchange, fight)
        steps = await self.store.journal.entries(fight, first, last)
        viewer, asked = game.viewer(exchange.user_id), asked_at == game.step
        lines = board.why_lines(exchange.voice, game, viewer, steps, asked)
        await exchange.show(Card(paged(lines, page, "why", fight, first, last, asked_at)))

    @route("board")
    async def show_board(self, exchange: Exchange, fight: int, page: int) -> None:
        game = await self.desk.past_game(exchange, fight)
        await exchange.show(board.own_board(exchange.voice, game, exchange.user_id, page))

    @route("figures")
    async def figures(self, exchange: Exchange, fight: int) -> None:
        game = await self.desk.past_game(exchange, fight)
        viewer = game.viewer(exchange.user_id)
        who = find_one(game.fight, viewer, int(exchange.values[0]))
        await exchange.tell(board.figures_card(exchange.voice, game, viewer, who))

    @route("dismiss")
    async def dismiss(self, exchange: Exchange) -> None:
        await exchange.dismiss()

    async def _held(self, draft: int) -> Held:
        held = await self.store.drafts.get(draft, Held)
        if held is None:
            raise Stale
        return held

    async def _picker(
        self, exchange: Exchange, fight: int, seen: int | None, who: int | None, action: str
    ) -> Picker:
        game = await self.desk.game(exchange, fight)
        viewer = game.viewer(exchange.user_id)
        intent = Act(action=action, who=who, seen=seen, for_all=True)
        offer = chosen(Reader(game.fight, viewer), intent)[0]
        if refusal := barred(game.fight, offer.option.bars):
            raise refusal
        return Picker(exchange.voice, game, viewer, offer, seen)


async def _open(exchange: Exchange, picker: Picker) -> None:
    if picker.needs_form():
        await exchange.ask(picker.form())
    else:
        await exchange.show(picker.card({}))


def _menus(exchange: Exchange) -> dict[str, Any]:
    """A picker's menus by parameter, which is the last part of their ids."""
    return {id.rpartition(":")[2]: values for id, values in exchange.menus().items()}
