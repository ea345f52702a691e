"""Standing orders, and who rolls their own dice."""

from discord import app_commands

from bot.cogs.base import Cog, command
from bot.cogs.common import completions
from bot.fights.seating import give_orders
from bot.gateway.responder import Responder
from bot.gateway.routing import route
from bot.i18n.translator import mention
from rules.refusal import Refusal
from rules.text import msg, template

_ORDERS = {
    "ask": template("ask: you decide everything"),
    "defend": template("defend: defences are automatic"),
    "auto": template("auto: the bot plays"),
}


class Orders(Cog):
    @command()
    @app_commands.autocomplete(who=completions.names)
    @app_commands.choices(
        orders=[app_commands.Choice(name=text, value=key) for key, text in _ORDERS.items()]
    )
    async def orders(self, responder: Responder, orders: str, who: str | None = None) -> None:
        """Let the bot defend or play for combatants

        Args:
            orders: How much the bot decides
            who: Names with commas between them, or a side
        """
        async with self.fights.step(responder) as step:
            await give_orders(step, who, orders)

    @route("foes")
    async def defend_for_foes(self, responder: Responder, fight: int, defend: int) -> None:
        async with self.fights.step(responder, fight) as step:
            step.require_gm()
            await give_orders(step, None, "defend" if defend else "ask")
        guild = responder.guild_id
        await self.store.preferences.set(guild, guild, "foes", "defend" if defend else None)

    @command()
    async def dice(self, responder: Responder, real: bool = True) -> None:
        """Roll your own dice and enter the faces, where the GM allows it

        Args:
            real: Whether you roll real dice
        """
        await self.roll_by_hand(responder, None, real)

    @route("by_hand")
    async def roll_by_hand(self, responder: Responder, fight: int | None, real: int) -> None:
        user = responder.user_id
        async with self.fights.step(responder, fight) as step:
            if real and not step.game.fight.physical_dice:
                raise Refusal(msg("The GM allows real dice with `/fight rules physical_dice=yes`."))
            others = tuple(id for id in step.game.seats.by_hand if id != user)
            step.reseat(by_hand=(*others, user) if real else others)
            step.tell("by_hand.on" if real else "by_hand.off", user=mention(user))
