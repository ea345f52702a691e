"""No default is taken where the bot can't be seen taking it."""

from types import SimpleNamespace
from unittest.mock import AsyncMock, patch

import discord
import pytest

from tests.bot.duel import ATTACKED
from tests.support.channel import open_channel

TIMED = ATTACKED + "gm: /fight rules rules:deadline=2h"


def refusing(channel, code, *requests):
    error = discord.Forbidden(SimpleNamespace(status=403, reason=""), {"code": code})
    mocks = {name: AsyncMock(side_effect=error) for name in requests}
    return patch.multiple(channel.table.services.channels, **mocks)


@pytest.mark.parametrize(
    ("code", "requests"),
    [(50001, ("post", "edit", "check_access")), (50013, ("post",)), (160005, ("post", "edit"))],
)
async def test_a_deadline_is_held_until_a_reminder_gets_through(code, requests):
    async with open_channel() as channel:
        await channel.play(TIMED)
        before = (await channel.table.game()).step
        with refusing(channel, code, *requests):
            await channel.play("wait 6h\nwait 10m")
        assert (await channel.table.game()).step == before
        shown = await channel.play("restart\nwait 1h")
        assert "The default is taken" in shown and "Time is up" not in shown
        assert "Time is up" in await channel.play("wait 1h")


async def test_access_that_is_lost_after_the_reminder_holds_the_deadline_too():
    async with open_channel() as channel:
        await channel.play(TIMED + "\nwait 90m")
        before = (await channel.table.game()).step
        with refusing(channel, 50001, "post", "edit", "check_access"):
            await channel.play("wait 1h")
            assert "mention me here" in await channel.play("anna: /fight status")
        assert (await channel.table.game()).step == before


async def test_a_channel_that_stays_shut_is_not_asked_for_ever():
    async with open_channel() as channel:
        await channel.play(TIMED)
        with refusing(channel, 10003, "post", "edit", "check_access"):
            await channel.play("wait 2d")
        assert await channel.table.services.store.games.next_due() is None
