"""`/macro`: named rolls, personal or for a whole server."""

from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.dice.rolls import byline
from bot.cogs.base import Cog, anywhere, command
from bot.cogs.common.completions import Choices
from bot.cogs.dice import suggestions
from bot.cogs.dice.readings import ask_reading, take_reading
from bot.gateway.components import MOST_ITEMS, Card, paged
from bot.gateway.notes import note
from bot.gateway.responder import Responder
from bot.gateway.routing import route
from bot.i18n.translator import Translator
from bot.library.macros import within
from rules.dice import AmbiguousDice
from rules.dice.macros import macro_name
from rules.names import fold_key
from rules.refusal import Refusal
from rules.text import Code, Text, msg
from storage.macros import PERSONAL, Macro

Scope: TypeAlias = Literal["me", "server"]


@anywhere
class MacroCog(Cog, commands.GroupCog, group_name="macro"):
    """Named rolls"""

    @command()
    @app_commands.autocomplete(dice=suggestions.dice)
    async def save(self, responder: Responder, name: str, dice: str, scope: Scope = "me") -> None:
        """Name a roll, to use in /roll and /odds

        Args:
            name: What to call it
            dice: Such as 1d8+3; it may use other macros
            scope: For you wherever you are, or for everyone on this server
        """
        try:
            await self._save(responder, name, suggestions.without_hint(dice), scope)
        except AmbiguousDice as error:
            await ask_reading(responder, error, "macro_reading", name=name, scope=scope)

    @command("list")
    async def list_macros(self, responder: Responder) -> None:
        """Your macros and the server's"""
        await self.show_page(responder, 0)

    @command()
    async def delete(self, responder: Responder, name: str, scope: Scope | None = None) -> None:
        """Delete a macro

        Args:
            name: Which macro
            scope: Yours or the server's, if both have that name
        """
        macro = await self.services.macros.delete(responder, suggestions.without_hint(name), scope)
        await responder.note(msg("Deleted {name}.", name=macro.name), _was(macro))

    @delete.autocomplete("name")
    async def deletable(self, interaction: discord.Interaction, typed: str) -> Choices:
        macros = await self.store.macros.usable(interaction.guild_id or 0, interaction.user.id)
        manages = interaction.permissions.manage_guild
        return [
            suggestions.choice(macro.name, macro.dice)
            for macro in within(macros, interaction.namespace.scope)
            if fold_key(typed) in fold_key(macro.name)
            and (manages or macro.owner_id == interaction.user.id)
        ][:MOST_ITEMS]

    @route("macro_reading")
    async def save_reading(self, responder: Responder, draft: int, place: int) -> None:
        dice, options = await take_reading(self.drafts, draft, place)
        await self._save(responder, options["name"], dice, options["scope"])

    @route("macros")
    async def show_page(self, responder: Responder, page: int) -> None:
        macros = await self.store.macros.usable(responder.guild_id, responder.user_id)
        lines = list(_listing(responder.translator, macros))
        nothing = responder.translator.say(msg("There are no macros yet. `/macro save` makes one."))
        await responder.show(Card(paged(lines or [nothing], page, "macros")))

    async def _save(self, responder: Responder, name: str, dice: str, scope: str) -> None:
        if scope == "server" and not responder.interaction.is_guild_integration():
            raise Refusal(msg("A server macro needs a server that has added the bot."))
        guild_id = responder.guild_id if scope == "server" else PERSONAL
        macro = Macro(guild_id, responder.user_id, macro_name(name), " ".join(dice.split()))
        old = await self.services.macros.save(responder, macro)
        saved = msg("Saved {name} as {dice}.", name=macro.name, dice=Code(macro.dice))
        lines = [saved, _was(old)] if old else [saved]
        await responder.show(note(responder.translator, *lines))


def _was(macro: Macro) -> Text:
    return msg("It was {dice}.", dice=Code(macro.dice))


def _listing(translator: Translator, macros: Sequence[Macro]) -> Iterator[str]:
    for scope, title in (("me", msg("Your macros")), ("server", msg("Server macros"))):
        if listed := within(macros, scope):
            yield f"### {translator.say(title)}"
        for macro in listed:
            author = byline(translator, macro.owner_id) if macro.guild_id else ""
            yield f"**{translator.say(macro.name)}** {translator.code(macro.dice)}{author}"
