"""`/rule`: any rule in words."""

import discord
from discord import app_commands

from bot.cards.rulebook import Page, all_pages, choice_card, rule_card, rule_text
from bot.cogs.base import Cog, route, services_of
from bot.cogs.common.completions import Choices
from bot.cogs.common.current_game import game_here, system_here
from bot.cogs.rule.search import index
from bot.gateway.components import MOST_ENTRIES, Card
from bot.gateway.responder import Exchange
from bot.i18n.translator import voice_for
from rules.fight.model.state import AnyFight
from rules.refusal import Refusal, Stale
from rules.text import msg

_LONGEST_QUERY = 100


async def _suggest(interaction: discord.Interaction, typed: str) -> Choices:
    preferred = await system_here(services_of(interaction), interaction)
    try:
        pages = index().find(typed[:_LONGEST_QUERY], preferred).pages
    except Refusal:
        return []
    voice = voice_for(interaction.locale.value)
    return [
        app_commands.Choice(name=page.label(voice), value=page.rule.id)
        for page in pages[:MOST_ENTRIES]
    ]


class RuleCog(Cog):
    @app_commands.command()
    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    @app_commands.autocomplete(query=_suggest)
    async def rule(
        self, interaction: discord.Interaction, query: app_commands.Range[str, 1, _LONGEST_QUERY]
    ) -> None:
        """Look up a rule

        Args:
            query: Its id, such as DOD-24, or a word in any language
        """
        async with self.answering(interaction) as exchange:
            pages, sure = index().find(query, await system_here(self.services, interaction))
            if not pages:
                raise Refusal(
                    msg(
                        "No rule matches “{query}”. Try another word, or an id such as DOD-24.",
                        query=query,
                    )
                )
            if sure:
                fight = await self._fight(exchange)
                await exchange.tell(rule_card(exchange.voice, pages[0], fight, pages[1:]))
            else:
                await exchange.tell(choice_card(exchange.voice, pages))

    @route("rule")
    async def open_rule(self, exchange: Exchange, id: str) -> None:
        """In a message of its own, so that the menu or rule that led to it stays."""
        await exchange.tell(rule_card(exchange.voice, _page(id), await self._fight(exchange)))

    @route("rule_pick")
    async def pick_rule(self, exchange: Exchange) -> None:
        await self.open_rule(exchange, exchange.values[0])

    @route("rule_post")
    async def post_rule(self, exchange: Exchange, id: str) -> None:
        voice = await self.services.sender.voice(exchange)
        await exchange.post(Card([rule_text(voice, _page(id), await self._fight(exchange))]))

    async def _fight(self, exchange: Exchange) -> AnyFight | None:
        game = await game_here(self.services, exchange.interaction)
        return game.fight if game else None


def _page(id: str) -> Page:
    if id not in all_pages():
        raise Stale
    return all_pages()[id]
