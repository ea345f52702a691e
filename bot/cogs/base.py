"""What all cogs share: the one error handler, and routes for buttons, menus and forms."""

from __future__ import annotations

import inspect
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import Any, TypeAlias, TypeVar

import discord
from discord.ext import commands

from bot.cards.fight import fallback
from bot.gateway import notes
from bot.gateway.errors import REFUSED, UNSENT, is_one_of
from bot.gateway.responder import Responder
from bot.services import Services
from rules.fight.intents import Intent
from rules.text import ExplainedError, msg
from storage.database import Conflict, WriteFailed
from storage.games import UnreadableFight

log = logging.getLogger(__name__)

Route: TypeAlias = Callable[[Responder, Sequence[str]], Awaitable[None]]
Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])


def route(name: str) -> Callable[[Handler], Handler]:
    """Marks the method that answers `control_id(name, *args)`.

    It gets the exchange and then the arguments, as integers where it is annotated so.
    """

    def mark(handler: Handler) -> Handler:
        handler.__dict__["route"] = name
        return handler

    return mark


class Cog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self.fights = services.fights
        self.store = services.store

    def routes(self) -> dict[str, Route]:
        handlers = inspect.getmembers(type(self), lambda member: hasattr(member, "route"))
        return {handler.route: _typed(getattr(self, name)) for name, handler in handlers}

    def answering(self, interaction: discord.Interaction) -> AbstractAsyncContextManager[Responder]:
        return answering(self.services, interaction)

    async def play(self, interaction: discord.Interaction, intent: Intent) -> None:
        async with self.answering(interaction) as responder:
            await self.fights.play(responder, intent)


def services_of(interaction: discord.Interaction) -> Services:
    services: Services = vars(interaction.client)["services"]
    return services


@asynccontextmanager
async def answering(
    services: Services, interaction: discord.Interaction
) -> AsyncIterator[Responder]:
    """Whatever goes wrong inside, the user is told why in private."""
    responder = Responder(interaction)
    try:
        yield responder
    except Exception as error:
        if explained := _explained(error):
            await _refuse(services, responder, explained)
    finally:
        await responder.close()
    with suppress(UnreadableFight):
        game = await services.repository.running(responder.channel_id)
        game = game or await services.store.games.ended_unseen(
            responder.guild_id, responder.channel_id
        )
        if game:
            await services.sender.catch_up(game, responder)


async def _refuse(services: Services, responder: Responder, error: ExplainedError) -> None:
    """The refusal can fail in its turn, and then that is what the user is told."""
    try:
        await responder.tell(await services.fights.refusal(responder, error))
    except (UnreadableFight, *UNSENT) as second:
        if explained := _explained(second):
            with suppress(*UNSENT):
                await responder.tell(notes.refusal(responder.translator, explained))


def _explained(error: Exception) -> ExplainedError | None:
    if isinstance(error, ExplainedError):
        return error
    if isinstance(error, UNSENT):
        log.warning("A reply was not sent: %r", error)
        return ExplainedError(fallback.REFUSED) if is_one_of(error, REFUSED) else None
    if isinstance(error, Conflict) and "interaction_id" in str(error):
        return None  # Discord delivered it twice, and the first has been answered.
    log.error("An interaction failed", exc_info=error)
    if isinstance(error, WriteFailed):
        reason = msg("That could not be saved, so nothing changed: {cause}.", cause=str(error))
    elif isinstance(error, UnreadableFight):
        reason = msg(
            "This fight can't be read. It is kept for repair; `/fight start` begins a new one."
        )
    else:
        reason = msg("Something went wrong inside the bot. The host's log says what.")
    return ExplainedError(reason)


def _typed(handler: Callable[..., Awaitable[None]]) -> Route:
    _, *parameters = inspect.signature(handler).parameters.values()
    numeric = ["int" in str(parameter.annotation) for parameter in parameters]

    def call(responder: Responder, args: Sequence[str]) -> Awaitable[None]:
        read: list[Any] = [
            (int(arg) if arg else None) if is_number else arg
            for arg, is_number in zip(args, numeric, strict=False)
        ]
        return handler(responder, *read)

    return call
