"""Finding a server's table by what is typed."""

import discord

from bot.cogs.common.completions import Choices, matching
from bot.cogs.common.current_game import game_here
from bot.library.tables import JUST_CHANGED
from bot.services import services_of
from rules.names import begins, fold, fold_key, nearest
from rules.refusal import Refusal
from rules.tables import Table
from rules.tables.rolling import columns
from rules.text import msg
from storage.tables import Listed, Listing, Tables

NO_TABLES = msg("This server has no tables yet. `/table import` reads them from a file.")


def named(listed: Listed, typed: str, whole: bool = False) -> Listing:
    """Returns the table of that name or, unless `whole`, the only one whose name starts so."""
    if not listed:
        raise Refusal(NO_TABLES)
    if fold(typed) in listed:
        return listed[fold(typed)]
    key = fold_key(typed)
    found = [each for each in listed.values() if fold_key(each.name) == key]
    if not found and not whole:
        found = [each for each in listed.values() if begins(fold_key(each.name), key)]
    if len(found) != 1:
        near = nearest(typed, (each.name for each in listed.values()))
        raise Refusal(msg("There is no such table. The nearest are: {names}.", names=near))
    return found[0]


async def find(
    tables: Tables, guild_id: int, typed: str, whole: bool = False
) -> tuple[Listing, Table]:
    listing = named(await tables.listed(guild_id), typed, whole)
    found = await tables.contents({"": listing.digest})
    if not found:
        raise Refusal(JUST_CHANGED)
    return listing, found[""]


async def names(interaction: discord.Interaction, typed: str) -> Choices:
    listed = await services_of(interaction).store.tables.listed(interaction.guild_id or 0)
    pairs = ((each.name, each.name) for each in listed.values())
    return await matching(interaction, typed, pairs)


async def names_with_copies(interaction: discord.Interaction, typed: str) -> Choices:
    """Suggests the server's tables, and the deleted ones that the channel's fight still has."""
    services = services_of(interaction)
    listed = await services.store.tables.listed(interaction.guild_id or 0)
    game = await game_here(services, interaction)
    deleted = sorted(game.seats.tables.keys() - listed.keys()) if game else []
    every = [*(each.name for each in listed.values()), *deleted]
    return await matching(interaction, typed, ((name, name) for name in every))


async def column(interaction: discord.Interaction, typed: str) -> Choices:
    tables = services_of(interaction).store.tables
    try:
        _, table = await find(tables, interaction.guild_id or 0, interaction.namespace.name or "")
    except Refusal:
        return []
    return await matching(interaction, typed, ((c, c) for c in columns(table)))
