"""Reading a fight: where it stands, and what has happened."""

import discord
from discord import app_commands

from bot.cards.fight import board
from bot.cards.fight.narration import GROWN_LENGTH, say_event
from bot.cards.fight.prompt import prompt_for
from bot.cogs.base import Cog
from bot.gateway.components import Card, Colour, pages
from bot.gateway.responder import Exchange
from rules.text import msg
from storage.games import Game

_MOST_MISSED_STEPS = 40


class Reports(Cog):
    @app_commands.command()
    async def status(self, interaction: discord.Interaction) -> None:
        """Where the fight stands, what you missed, and what you are asked"""
        async with self.answering(interaction) as exchange:
            game = await self.desk.game(exchange)
            await exchange.tell(board.own_board(exchange.voice, game, exchange.user_id))
            prompt = prompt_for(exchange.voice, game, game.viewer(exchange.user_id))
            await exchange.tell(Card([await self._missed(exchange, game), *prompt], Colour.PROMPT))

    async def _missed(self, exchange: Exchange, game: Game) -> str:
        """The end of what has happened since his own last step."""
        journal, voice = self.store.journal, exchange.voice
        since = max(
            await journal.last_step_by(game.id, exchange.user_id), game.step - _MOST_MISSED_STEPS
        )
        entries = await journal.entries(game.id, since + 1, game.step)
        events = (event for entry in entries if not entry.undone for event in entry.events)
        seen = game.viewer(exchange.user_id).events(game.fight, events)
        newest, *older = pages(
            (say_event(voice, game.fight, e) for e in reversed(seen)), GROWN_LENGTH
        )
        title = (
            msg("Since your last move (`/fight log` has it all):")
            if older
            else msg("Since your last move:")
        )
        return "\n".join([f"-# {voice.say(title)}", *reversed(newest)]) if newest else ""
