"""How many requests a slow table makes, and the board that a token keeps up."""

from statistics import mean

import pytest
import pytest_asyncio

from benchmarks.fights import requests
from tests.faults.duel import EVERYTHING, Duel, is_board
from tests.support.standin import payloads
from tests.support.standin.process import NO_FLOOD_LIMIT, running

pytestmark = pytest.mark.asyncio(loop_scope="module")

SLOW = NO_FLOOD_LIMIT | {"bot.delivery.pinned_board.DELAY_SECONDS": 0}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(standin, tmp_path_factory):
    database = tmp_path_factory.mktemp("bot") / "blotta.db"
    async with running(standin, database, constants=SLOW) as bot:
        yield bot


def board_requests(duel):
    return [(r.kind, r.status) for r in duel.channel.requests if is_board(r)]


async def test_a_slow_table_makes_at_most_one_request_a_step_outside_the_interaction():
    found = (await requests.measure(40, seconds=60)).values()
    assert mean(each.outside for each in found) <= 1
    assert mean(each.total for each in found) <= 3


async def test_the_board_is_edited_by_its_token_and_then_through_the_channel(duel):
    await duel.move()
    assert "▶️ **Bo**" in duel.board and duel.boards[0]["pinned"]
    duel.channel.pass_time(15 * 60)
    await duel.move()
    await duel.move()
    assert "Round 2" in duel.board and "▶️ **Ada**" in duel.board
    by_token = [("edit_followup", 200), ("edit_followup", 401)]
    assert board_requests(duel) == [*by_token, ("edit", 200), ("edit", 200)]


async def test_a_deleted_board_is_replaced_although_its_token_is_valid(duel):
    del duel.channel.messages[int(duel.boards[0]["id"])]
    await duel.move()
    assert "▶️ **Bo**" in duel.board and duel.boards[0]["pinned"]


async def test_a_private_thread_gets_no_board_that_the_bot_could_not_keep_up(standin, bot):
    duel = Duel(standin, bot)
    duel.channel.type, duel.channel.has_bot = payloads.PRIVATE_THREAD, False
    started = await duel.by_gm("fight start", system="plain")
    assert not duel.boards and "mention me" in started.private[0]


async def test_a_result_whose_reply_was_lost_is_shown_once_at_the_next_interaction(duel):
    fault = duel.fault(EVERYTHING, 400)
    await duel.by_gm("gm damage", who="Bo", amount="3")
    fault.lift()
    await duel.look()
    assert duel.story.count("The GM deals") == 1 and len(duel.prompts) == 1
    await duel.move()
    duel.assert_bo_is_asked()
