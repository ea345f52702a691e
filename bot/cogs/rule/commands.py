"""`/rule`: any rule in words."""

import discord
from discord import app_commands

from bot.cards.rulebook import RulePage, all_pages, choice_card, rule_card, rule_text
from bot.cogs.base import Cog, anywhere, command
from bot.cogs.common.completions import Choices
from bot.cogs.common.current_game import game_here, system_here
from bot.cogs.rule.search import index
from bot.gateway.components import MOST_ITEMS, Card
from bot.gateway.responder import Responder
from bot.gateway.routing import route
from bot.i18n.translator import translator_for
from bot.services import services_of
from rules.fight.system import AnyFight
from rules.refusal import Refusal, Stale
from rules.text import msg

_LONGEST_QUERY = 100


async def _suggest(interaction: discord.Interaction, typed: str) -> Choices:
    preferred = await system_here(services_of(interaction), interaction)
    try:
        pages = index().find(typed[:_LONGEST_QUERY], preferred).pages
    except Refusal:
        return []
    translator = translator_for(interaction.locale.value)
    return [
        app_commands.Choice(name=page.label(translator), value=page.rule.id)
        for page in pages[:MOST_ITEMS]
    ]


class RuleCog(Cog):
    @command()
    @anywhere
    @app_commands.autocomplete(query=_suggest)
    async def rule(
        self, responder: Responder, query: app_commands.Range[str, 1, _LONGEST_QUERY]
    ) -> None:
        """Look up a rule

        Args:
            query: Its id, such as DOD-24, or a word in any language
        """
        pages, sure = index().find(query, await system_here(self.services, responder.interaction))
        if not pages:
            raise Refusal(
                msg(
                    "No rule matches “{query}”. Try another word, or an id such as DOD-24.",
                    query=query,
                )
            )
        if sure:
            fight = await self._fight(responder)
            await responder.tell(rule_card(responder.translator, pages[0], fight, pages[1:]))
        else:
            await responder.tell(choice_card(responder.translator, pages))

    @route("rule")
    async def open_rule(self, responder: Responder, id: str) -> None:
        """Shows a rule in a message of its own, so that the menu or rule that led to it stays."""
        card = rule_card(responder.translator, _page(id), await self._fight(responder))
        await responder.tell(card)

    @route("rule_pick")
    async def pick_rule(self, responder: Responder) -> None:
        await self.open_rule(responder, responder.values[0])

    @route("rule_post")
    async def post_rule(self, responder: Responder, id: str) -> None:
        translator = await self.sender.translator(responder)
        await responder.post(Card([rule_text(translator, _page(id), await self._fight(responder))]))

    async def _fight(self, responder: Responder) -> AnyFight | None:
        game = await game_here(self.services, responder.interaction)
        return game.fight if game else None


def _page(id: str) -> RulePage:
    if id not in all_pages():
        raise Stale
    return all_pages()[id]
