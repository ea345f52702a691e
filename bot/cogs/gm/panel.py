"""The GM's commands as buttons and forms."""

from bot.cards.fight.gm_panel import blows_card, form, panel
from bot.cogs.base import Cog
from bot.fights import joining
from bot.fights.seating import give_orders
from bot.gateway.responder import Responder
from bot.gateway.routing import route
from bot.i18n.catalogue import vocabulary
from rules.fight import intents
from rules.fight.model.events import mentioned
from rules.sheets.fields import Whole


class GmPanel(Cog):
    @route("gm")
    async def open_panel(self, responder: Responder, fight: int) -> None:
        await responder.show(panel(responder.translator, await self.game_as_gm(responder, fight)))

    @route("form")
    async def open_form(
        self, responder: Responder, fight: int, name: str, deed: int | None
    ) -> None:
        """Opens a form. With `deed`, the step of a spell or the like, its targets are filled in."""
        game = await self.game_as_gm(responder, fight)
        entries = await self.store.journal.entries(fight, deed, deed) if deed else []
        events = [e for entry in entries for e in entry.events if e.is_deed]
        values = events[-1].values if events else {}
        who = [game.fight[ref.id].name for ref in mentioned(values.get("targets", ()))]
        text = str(values.get("text", "")).strip("…")
        characters = self.characters(responder)
        presets = await characters.presets(game.fight.system.name) if name == "add" else []
        await responder.ask(form(responder.translator, game, name, who, text, presets))

    @route("filled")
    async def submit(self, responder: Responder, fight: int, name: str) -> None:
        typed = {key: ", ".join(values) for key, values in responder.filled.items() if any(values)}
        async with self.fights.step(responder, fight) as step:
            if name == "orders":
                await give_orders(step, typed.get("who"), typed["orders"])
                return
            numbers = {
                key: Whole(0, 9999).read(typed[key], vocabulary())
                for key in typed.keys() & {"count", "rounds"}
            }
            intent = intents.INTENTS.validate_python({**typed, **numbers, "kind": name})
            if isinstance(intent, intents.Add):
                await joining.add(step, self.characters(responder), intent, None)
            else:
                await step.play(intent)

    @route("blows")
    async def list_blows(self, responder: Responder, fight: int) -> None:
        game = await self.game_as_gm(responder, fight)
        await responder.show(blows_card(responder.translator, game))

    @route("cancel")
    async def cancel_blow(self, responder: Responder, fight: int) -> None:
        await self.play(responder, intents.CancelBlow(number=int(responder.values[0])), fight)
