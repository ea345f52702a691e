"""Asking which reading of ambiguous dice was meant, for any command that takes dice."""

import asyncio

from pydantic import BaseModel

from bot.cards.dice.rolls import readings_card
from bot.gateway.responder import Responder
from bot.services import Services
from rules.dice import AmbiguousDice
from rules.refusal import Stale
from storage import drafts


class AskedReadings(BaseModel):
    """`options` are the rest of the command, which `route` carries out with the chosen reading."""

    route: str
    readings: list[tuple[str, str]]
    options: dict[str, str]


class Readings:
    def __init__(self, services: Services) -> None:
        self._store, self._clock = services.store, services.clock
        self._claiming = asyncio.Lock()

    async def ask(
        self, responder: Responder, error: AmbiguousDice, route: str, /, **options: str
    ) -> None:
        meanings = map(responder.translator.say, error.labels)
        readings = list(zip(error.readings, meanings, strict=True))
        question = AskedReadings(route=route, readings=readings, options=options)
        await self._store.drafts.put(
            responder.id, responder.guild_id, responder.user_id, question, self._clock()
        )
        await responder.show(readings_card(responder.translator, route, responder.id, readings, 0))

    async def turn_page(self, responder: Responder, draft: int, page: int) -> None:
        asked = await self._question(draft)
        await responder.show(
            readings_card(responder.translator, asked.route, draft, asked.readings, page)
        )

    async def take(self, draft: int, place: int) -> tuple[str, dict[str, str]]:
        """The chosen dice and the other options. A second tap finds the question gone."""
        async with self._claiming:
            question = await self._question(draft)
            await self._store.database.write(drafts.dropping(draft))
        return question.readings[place][0], question.options

    async def _question(self, draft: int) -> AskedReadings:
        question = await self._store.drafts.get(draft, AskedReadings)
        if question is None:
            raise Stale
        return question
