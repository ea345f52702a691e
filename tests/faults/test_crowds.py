"""Many at once, slow answers, and a gateway that comes and goes."""

import asyncio

import pytest

from bot.fights.seating import MOST_GMS
from rules.refusal import Stale
from tests.faults.duel import EVERYTHING, Duel, is_board, until
from tests.support.standin.payloads import text
from tests.support.standin.table import new_user, was_refused

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.mark.parametrize("people", [50, 1])
async def test_fifty_presses_of_one_button_give_one_step(duel, people):
    """Of the fifty people, as many may press it as a fight can have GMs."""
    await duel.move()
    users = [duel.gm, *(new_user() for _ in range(people - 1))]
    for user in users[1:MOST_GMS]:
        await duel.by_gm("gm share", user=user)
    before, prompt, button = duel.step, duel.prompt, duel.button("act")
    presses = [await duel.send(duel.press(u, prompt, button)) for u in users * (50 // people)]
    await duel.standin.settle()
    assert duel.step == before + 1 and duel.story.count("Bo passes.") == 1
    assert sum(map(was_refused, presses)) == 49
    stale = sum(Stale().reason.id in "".join(press.private) for press in presses)
    assert stale == (49 if people == 1 else MOST_GMS - 1)


async def test_a_repeated_interaction_changes_nothing(duel):
    before = duel.step
    for interaction in (
        duel.next_move(),
        duel.command(duel.gm, "gm damage", who="Ada", amount="1"),
        duel.command(duel.gm, "roll", dice="1d6"),
    ):
        await duel.send(interaction)
        await duel.do(interaction)
        requests = len(duel.channel.requests)
        await duel.do(interaction)
        assert len(duel.channel.requests) == requests
    assert duel.step == before + 2 and len(duel.requests("callback")) == 3


async def test_a_stuck_channel_holds_up_no_other(duel):
    other = await Duel(duel.standin, duel.bot).begin()
    stuck = duel.fault(EVERYTHING, until=asyncio.Event())
    await duel.send(duel.next_move())
    await stuck.struck.wait()
    await other.play(other.next_move())
    other.assert_bo_is_asked()
    assert "Ada passes." not in duel.story


async def test_a_stuck_board_holds_up_no_card_and_ends_up_current(duel):
    stuck = duel.fault("edit", until=asyncio.Event(), when=is_board)
    for _ in range(3):
        await duel.play(duel.next_move())
    assert len([request for request in duel.requests("edit") if is_board(request)]) == 1
    stuck.lift()
    await duel.standin.settle()
    assert "Round 2" in duel.board


async def test_between_turns_the_board_follows_by_itself(duel):
    await duel.move()
    await duel.move()
    await until(lambda: "▶️" not in duel.board)


async def test_what_must_wait_is_deferred_and_then_answered(duel):
    stuck = duel.fault("followup", until=asyncio.Event(), times=1)
    old = duel.prompt
    await duel.send(duel.next_move())
    await stuck.struck.wait()
    press = await duel.send(duel.press(duel.gm, old, f"b1:move:{duel.fight_id}:{duel.step}:next"))
    command = await duel.send(duel.command(duel.gm, "fight round"))
    await until(lambda: press.answer and command.answer)
    assert (press.answer, command.answer) == (6, 5)
    assert max(each.answered_at - each.sent_at for each in (press, command)) < 3
    stuck.lift()
    await duel.standin.settle()
    assert duel.story.index("Ada passes.") < duel.story.index("Bo passes.")
    assert "Round 2" in text(duel.prompt) and command.private == ["✅"]


async def test_a_press_during_a_dropped_gateway_counts_once_it_resumes(duel):
    gateway = duel.standin.gateway
    logins, resumed = gateway.identified, gateway.resumed
    gateway.cut()
    await duel.do(duel.next_move())
    duel.assert_bo_is_asked()
    assert (gateway.identified, gateway.resumed) == (logins, resumed + 1)


async def test_old_buttons_work_in_a_new_session(duel):
    gateway = duel.standin.gateway
    logins = gateway.identified
    await gateway.end_session()
    await duel.bot.connected(duel.standin)
    await duel.move()
    duel.assert_bo_is_asked()
    assert gateway.identified == logins + 1
