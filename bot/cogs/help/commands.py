"""`/help`: what can be done here and now."""

from bot.cards.help import TOPICS, dice_card, fight_card, start_card, topic_card
from bot.cogs.base import Cog, anywhere, command
from bot.cogs.common.current_game import game_here, usual_system
from bot.gateway.components import Card
from bot.gateway.responder import Responder
from bot.gateway.routing import route


class HelpCog(Cog):
    @command()
    @anywhere
    async def help(self, responder: Responder) -> None:
        """What you can do here and now"""
        await responder.tell(await self._here(responder))

    @route("help")
    async def open_topic(self, responder: Responder) -> None:
        if (topic := responder.values[0]) in TOPICS:
            await responder.show(topic_card(responder.translator, topic))
        else:
            await responder.show(await self._here(responder))

    async def _here(self, responder: Responder) -> Card:
        interaction, translator = responder.interaction, responder.translator
        # A user's own install also reaches servers that the bot hasn't joined.
        if not (interaction.guild_id and interaction.is_guild_integration()):
            return dice_card(translator)
        if game := await game_here(self.services, interaction):
            return fight_card(translator, game, game.viewer(responder.user_id))
        return start_card(translator, await usual_system(self.services, interaction))
