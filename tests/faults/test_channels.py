"""Channels that differ from a plain text channel: private threads and voice chats."""

import pytest

from tests.faults.duel import Duel
from tests.support.standin import payloads

pytestmark = pytest.mark.asyncio(loop_scope="module")


def complaints(duel):
    replies = (reply for each in duel.channel.interactions.values() for reply in each.private)
    return [reply for reply in replies if "board" in reply]


async def test_a_private_thread_asks_for_a_mention_and_then_gets_its_board(standin, bot):
    duel = Duel(standin, bot)
    duel.channel.type, duel.channel.has_bot = payloads.PRIVATE_THREAD, False
    await duel.begin()
    await duel.move()
    duel.assert_bo_is_asked()
    assert sum("mention me here" in reply for reply in complaints(duel)) == 1
    assert not duel.boards
    await duel.mention_the_bot()
    assert "▶️ **Bo**" in duel.board and duel.boards[0]["pinned"]


@pytest.mark.parametrize("code", [None, 50019])
async def test_a_voice_chat_is_told_once_that_it_has_no_pins(standin, bot, code):
    duel = Duel(standin, bot)
    duel.channel.type = payloads.VOICE
    if code:
        duel.fault("pin", status=400, code=code)
    await duel.begin()
    duel.channel.permissions = 0
    await duel.move()
    assert "▶️ **Bo**" in duel.board and not duel.requests("pin")
    (reply,) = complaints(duel)
    assert "has no pins" in reply


async def test_a_pin_that_is_refused_for_an_unknown_reason_is_named_and_left(standin, bot):
    duel = Duel(standin, bot)
    duel.fault("pin", status=400, code=50021)
    await duel.begin()
    await duel.move()
    (reply,) = complaints(duel)
    assert "Read Message History" in reply and not duel.requests("pin")
