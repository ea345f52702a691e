"""Skill and attribute rolls."""

import discord
from discord import app_commands

from bot.cards.characters.sheet import told
from bot.cogs.base import Cog
from bot.cogs.common import character_completions as saved_ones
from bot.cogs.common import completions
from bot.cogs.common.options import Mod
from bot.gateway.responder import Exchange
from bot.library.characters import Keeper
from rules.fight.intents import Check


class CheckCog(Cog):
    @app_commands.command()
    @app_commands.autocomplete(
        skill=saved_ones.outside_a_fight(completions.skill, saved_ones.skill),
        who=saved_ones.outside_a_fight(completions.own, saved_ones.own),
        difficulty=saved_ones.outside_a_fight(completions.difficulty, saved_ones.difficulty),
    )
    async def check(
        self,
        interaction: discord.Interaction,
        skill: str,
        who: str | None = None,
        mod: Mod = 0,
        difficulty: str | None = None,
    ) -> None:
        """Roll a skill or an attribute

        Args:
            skill: Which skill or attribute
            who: Who rolls
            mod: A modifier to the roll
            difficulty: How hard it is
        """
        intent = Check(skill=skill, who=who, mod=mod, difficulty=difficulty)
        async with self.answering(interaction) as exchange:
            game = await self.services.referee.running(exchange.channel_id)
            if saved_ones.plays_in(game, exchange.user_id):
                await self.desk.play(exchange, intent)
            else:
                await self._check_alone(exchange, intent, who)

    async def _check_alone(self, exchange: Exchange, intent: Check, name: str | None) -> None:
        keeper = Keeper.of(self.services, exchange)
        saved = await keeper.find(name)
        result = (await keeper.scratch(saved.character.system)).check(saved.character, intent)
        # A check such as first aid changes his wounds.
        if result.character != saved.character:
            await keeper.change(saved, result.character)
        await exchange.post(told(await self.services.sender.voice(exchange), result))
