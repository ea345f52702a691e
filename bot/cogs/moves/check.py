"""Skill and attribute rolls."""

from discord import app_commands

from bot.cards.characters.sheet import told
from bot.cogs.base import Cog, command
from bot.cogs.common import character_completions as saved_ones
from bot.cogs.common import completions
from bot.cogs.common.options import Mod
from bot.gateway.responder import Responder
from rules.fight.intents import Check


class CheckCog(Cog):
    @command()
    @app_commands.autocomplete(
        skill=saved_ones.outside_a_fight(completions.skill, saved_ones.skill),
        who=saved_ones.outside_a_fight(completions.own, saved_ones.own),
        difficulty=saved_ones.outside_a_fight(completions.difficulty, saved_ones.difficulty),
    )
    async def check(
        self,
        responder: Responder,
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
        game = await self.fights.running(responder.channel_id)
        if saved_ones.plays_in(game, responder.user_id):
            await self.play(responder, intent)
            return
        characters = self.characters(responder)
        saved = await characters.find(who)
        out_of_fight = await characters.out_of_fight(saved.character.system)
        result = out_of_fight.check(saved.character, intent)
        # A check such as first aid changes the character's wounds.
        if result.character != saved.character:
            await characters.change(saved, result.character)
        await responder.post(told(await self.sender.translator(responder), result))
