"""The buttons of a brisk fight."""

from bot.cards.fight.plans import choices_of, own_plans, same_target_form
from bot.cogs.base import Cog
from bot.gateway.components import Card, Colour
from bot.gateway.responder import Responder
from bot.gateway.routing import route
from rules.fight.intents import Act, Go, Switch
from rules.refusal import Stale


class Plans(Cog):
    @route("pace")
    async def set_pace(self, responder: Responder, fight: int, brisk: int) -> None:
        async with self.fights.step(responder, fight) as step:
            await step.play(Switch(rules="pace=brisk" if brisk else "pace=default"))
        guild = responder.guild_id
        await self.store.preferences.set(guild, guild, "pace", "brisk" if brisk else None)

    @route("go")
    async def go(
        self, responder: Responder, fight: int, seen: int, who: int | None, target: int | None
    ) -> None:
        await self.play(responder, Go(who=(who,) if who else (), target=target, seen=seen), fight)

    @route("change")
    async def change_one(self, responder: Responder, fight: int) -> None:
        game = await self.fights.game(responder, fight)
        viewer = game.viewer(responder.user_id)
        own = {str(decision.who): decision for decision in own_plans(game, viewer)}
        if responder.values[0] not in own:
            raise Stale
        blocks = choices_of(responder.translator, game, viewer, own[responder.values[0]])
        await responder.show(Card(blocks, Colour.PROMPT))

    @route("same_target")
    async def same_target(self, responder: Responder, fight: int, seen: int) -> None:
        """Opens the form that gives several combatants one target, or takes its answers."""
        if responder.is_form:
            who, (target,) = responder.filled["who"], responder.filled["target"]
            await self.play(
                responder, Go(who=tuple(map(int, who)), target=int(target), seen=seen), fight
            )
            return
        game = await self.fights.game(responder, fight)
        form = same_target_form(responder.translator, game, game.viewer(responder.user_id), seen)
        if not all(each.entries for each in form.inputs):
            raise Stale
        await responder.ask(form)

    @route("blows_in_a_row")
    async def answer_all_blows(
        self, responder: Responder, fight: int, seen: int, who: int, action: str
    ) -> None:
        await self.play(
            responder, Act(action=action, who=who, seen=seen, for_next_blows=True), fight
        )
