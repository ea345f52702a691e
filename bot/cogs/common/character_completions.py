"""Autocomplete that reads saved characters."""

from collections.abc import Awaitable, Callable, Iterable

import discord

from bot.cogs.common.completions import Choices, Completer, Suggestion, field_suggestions, last_item
from bot.fights import joining
from bot.library.characters import UserCharacters
from bot.services import services_of
from rules.characters.character import ALONE, Character, system_key
from rules.names import fold
from rules.systems import system_named
from rules.text import ExplainedError, Word
from storage.games import Game, UnreadableFight

Suggest = Callable[[discord.Interaction, UserCharacters], Awaitable[Iterable[Suggestion]]]


def _completer(suggest: Suggest, separator: str = "") -> Completer:
    async def complete(interaction: discord.Interaction, typed: str) -> Choices:
        characters = services_of(interaction).characters(interaction.guild_id, interaction.user.id)
        try:
            found = list(await suggest(interaction, characters))
        except (ExplainedError, UnreadableFight):
            return []
        return last_item(interaction, typed, found, separator)

    return complete


def plays_in(game: Game | None, user_id: int) -> bool:
    """Whether his `/check` belongs to the fight, and not to a saved character."""
    if game is None:
        return False
    viewer = game.viewer(user_id)
    return viewer.gm or any(who.id in viewer.own for who in game.fight.present)


def outside_a_fight(inside: Completer, outside: Completer) -> Completer:
    async def complete(interaction: discord.Interaction, typed: str) -> Choices:
        try:
            fighting = plays_in(await _game(interaction), interaction.user.id)
        except UnreadableFight:
            return []
        return await (inside if fighting else outside)(interaction, typed)

    return complete


async def _game(interaction: discord.Interaction) -> Game | None:
    return await services_of(interaction).fights.running(interaction.channel_id or 0)


async def _meant(interaction: discord.Interaction, characters: UserCharacters) -> Character:
    filled = interaction.namespace
    return (await characters.find(filled.character or filled.who)).character


async def _system(interaction: discord.Interaction, characters: UserCharacters) -> str:
    typed = interaction.namespace.system
    return system_key(typed or await characters.likely_system(interaction.channel_id or 0))


async def _own(
    interaction: discord.Interaction, characters: UserCharacters
) -> Iterable[Suggestion]:
    return ((saved.name, saved.name) for saved in await characters.owned())


async def _joinable(
    interaction: discord.Interaction, characters: UserCharacters
) -> Iterable[Suggestion]:
    game = await _game(interaction)
    if game is None:
        return ()
    known = await joining.joinable(characters, game)
    names = [fold(saved.name) for saved in known]
    found = []
    for saved in known:
        own, id = saved.owner_id == characters.user_id, f"#{saved.id}"
        if saved.character.system == game.fight.system.name and (own or saved.lendable):
            plain = own or names.count(fold(saved.name)) == 1
            found.append((saved.name, saved.name) if plain else (f"{saved.name} {id}", id))
    return found


async def _presets(
    interaction: discord.Interaction, characters: UserCharacters
) -> Iterable[Suggestion]:
    return await characters.presets(await _system(interaction, characters))


async def _new_fields(
    interaction: discord.Interaction, characters: UserCharacters
) -> Iterable[Suggestion]:
    fields = system_named(await _system(interaction, characters)).sheets.fields.all
    return field_suggestions(field for field in fields if field.starts_as or not field.live)


async def _fields(
    interaction: discord.Interaction, characters: UserCharacters
) -> Iterable[Suggestion]:
    fields = (await _meant(interaction, characters)).rules.sheets.fields.all
    return field_suggestions(field for field in fields if field.starts_as or field.live != "other")


async def _skills(
    interaction: discord.Interaction, characters: UserCharacters
) -> Iterable[Suggestion]:
    character = await _meant(interaction, characters)
    return ((Word(key), key) for key in character.rules.checks.skills(character.alone()[ALONE]))


async def _difficulties(
    interaction: discord.Interaction, characters: UserCharacters
) -> Iterable[Suggestion]:
    return (
        (Word(key), key)
        for key in (await _meant(interaction, characters)).rules.checks.difficulties
    )


own = _completer(_own)
joinable = _completer(_joinable)
preset = _completer(_presets)
new_stats = _completer(_new_fields, " ")
stats = _completer(_fields, " ")
skill = _completer(_skills)
difficulty = _completer(_difficulties)
