"""Asking which reading of ambiguous dice was meant, for any command that takes dice."""

from pydantic import BaseModel

from bot.cards.dice.rolls import readings_card
from bot.gateway.responder import Responder
from bot.library.drafts import UserDrafts
from bot.services import services_of
from rules.dice import AmbiguousDice


class AskedReadings(BaseModel):
    """The offered readings. `route` runs the chosen one with the command's other `options`."""

    route: str
    readings: list[tuple[str, str]]
    options: dict[str, str]


async def ask_reading(
    responder: Responder, error: AmbiguousDice, route: str, /, **options: str
) -> None:
    drafts = services_of(responder.interaction).drafts
    meanings = map(responder.translator.say, error.labels)
    readings = list(zip(error.readings, meanings, strict=True))
    await drafts.keep(responder, AskedReadings(route=route, readings=readings, options=options))
    await responder.show(readings_card(responder.translator, route, responder.id, readings, 0))


async def take_reading(drafts: UserDrafts, draft: int, place: int) -> tuple[str, dict[str, str]]:
    """Returns the chosen dice and the command's other options."""
    asked = await drafts.take(draft, AskedReadings)
    return asked.readings[place][0], asked.options
