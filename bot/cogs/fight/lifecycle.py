"""Starting and ending a fight, and its switches."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.cogs.base import Cog, route
from bot.cogs.common import completions
from bot.cogs.common.options import SYSTEMS
from bot.fights import joining
from bot.gateway import notes
from bot.gateway.components import control_id
from bot.gateway.responder import Exchange
from bot.library.characters import Keeper
from rules.fight.intents import Switch
from rules.fight.model.state import FOES
from rules.refusal import Refusal
from rules.sheets.parsing import write
from rules.sheets.stats import as_changes
from rules.systems import TITLES, system_named
from rules.text import Code, Text, Word, msg
from storage.games import Seats


class Lifecycle(Cog):
    @app_commands.command()
    @app_commands.choices(system=SYSTEMS)
    @app_commands.autocomplete(rules=completions.start_rules)
    async def start(
        self, interaction: discord.Interaction, system: str | None = None, rules: str | None = None
    ) -> None:
        """Start a fight in this channel, with you as its GM

        Args:
            system: Which game
            rules: Switches, such as duel=yes
        """
        async with self.answering(interaction) as exchange:
            await self.begin(exchange, system, rules)

    @route("start")
    async def start_chosen(self, exchange: Exchange, system: str) -> None:
        await self.begin(exchange, system, None)

    async def begin(self, exchange: Exchange, system: str | None, rules: str | None) -> None:
        usual = await self.store.preferences.of(exchange.guild_id)
        name = system or usual.get("system")
        if name not in TITLES:
            choices = tuple(map(Code, TITLES))
            raise Refusal(
                msg("Give {name} too. It can be: {choices}.", name=Code("system"), choices=choices)
            )
        seats = Seats(
            gms=(exchange.user_id,), side_orders={FOES: "defend"} if usual.get("foes") else {}
        )
        fight = system_named(name).fight_type()
        async with self.services.referee.starting(exchange.caller(), fight, seats) as step:
            step.tell("started", system=Text(TITLES[name]))
            for switches in filter(None, (usual.get(f"rules.{name}"), rules)):
                step.play(Switch(rules=switches))
        await self.services.sender.show(step, exchange)

    @app_commands.command(name="rules")
    @app_commands.autocomplete(rules=completions.rules)
    async def switch(self, interaction: discord.Interaction, rules: str | None = None) -> None:
        """Show or change this fight's switches

        Args:
            rules: Switches, such as duel=yes
        """
        async with self.answering(interaction) as exchange:
            if rules:
                await self.desk.play(exchange, Switch(rules=rules))
                return
            fight = (await self.desk.game(exchange)).fight
            ignored = [("ignore", "+".join(fight.ignored))] if fight.ignored else []
            typed = write(as_changes([*fight.switches.items(), *ignored]))
            await exchange.note(
                msg("Switches: {rules}", rules=Code(typed) if typed else Word("none"))
            )

    @app_commands.command()
    async def end(self, interaction: discord.Interaction) -> None:
        """End the fight"""
        async with self.answering(interaction) as exchange:
            await self.ask_to_end(exchange, None)

    @route("end")
    async def ask_to_end(self, exchange: Exchange, fight: int | None) -> None:
        game = await self.desk.game(exchange, fight)
        game.viewer(exchange.user_id).require_gm()
        question = msg("End the fight? Saved characters keep their wounds, and it can't be undone.")
        id = control_id("ended", game.id)
        await exchange.show(notes.confirmation(exchange.voice, question, msg("End the fight"), id))

    @route("ended")
    async def finish(self, exchange: Exchange, fight: int) -> None:
        async with self.desk.step(exchange, fight) as step:
            step.require_gm()
            step.game = replace(step.game, ended=True)
            step.tell("ended")
            await joining.send_home(step, Keeper.of(self.services, exchange))
