"""Each way in which Discord can turn a request down."""

import pytest

from tests.faults.duel import EVERYTHING, Duel, is_board, says, until
from tests.support.standin.payloads import ALL_PERMISSIONS, text
from tests.support.standin.server import BY_CHANNEL, BY_INTERACTION
from tests.support.standin.table import new_user

pytestmark = pytest.mark.asyncio(loop_scope="module")

STATUS = {
    **dict.fromkeys([10003, 10008, 10015, 10062], 404),
    **dict.fromkeys([50001, 50013, 50007, 50278, 160005], 403),
    **dict.fromkeys([30003, 40060, 40094, 50035, 50083, 200000], 400),
    **{50027: 401, 40005: 413, 30046: 429},
}
REFUSED = [40005, 50035, 200000]


def failing(code):
    return {"status": STATUS[code], "code": code, "retry_after": 0.001}


@pytest.mark.parametrize("code", sorted(STATUS.keys() - REFUSED))
async def test_a_step_that_met_an_error_everywhere_is_shown_by_the_next_interaction(duel, code):
    before, fault = duel.step, duel.fault(EVERYTHING, **failing(code))
    await duel.move()
    assert duel.step == before + 1 and "Ada passes." not in duel.story
    fault.lift()
    await duel.look()
    duel.assert_bo_is_asked()
    await duel.move()
    assert duel.step == before + 2 and duel.story.count("Bo passes.") == 1


@pytest.mark.parametrize("code", [10062, 10015, 50027])
async def test_an_expired_interaction_is_tried_once_and_the_channel_serves(duel, code):
    duel.fault(BY_INTERACTION, **failing(code))
    await duel.move()
    duel.assert_bo_is_asked()
    assert len(duel.prompts) == len(duel.requests(*BY_INTERACTION)) == 1


async def test_the_channel_serves_when_follow_ups_run_out(duel):
    duel.fault("followup", **failing(40094))
    await duel.move()
    duel.assert_bo_is_asked()


@pytest.mark.parametrize("by_command", [False, True])
async def test_an_answer_that_arrived_unconfirmed_is_not_shown_twice(duel, by_command):
    duel.fault("callback", times=1, arrives=True, cuts_connection=True)
    await (duel.by_gm("fight next") if by_command else duel.move())
    assert [request.status for request in duel.requests("callback")][1:] == [400]
    duel.assert_bo_is_asked()
    assert len(duel.prompts) == 1


async def test_a_private_reply_is_sent_again_after_a_broken_connection(duel):
    duel.fault("callback", times=1, cuts_connection=True)
    refused = await duel.do(duel.command(duel.player, "fight undo"))
    assert refused.private == ["🚫 Only the GM can do that."]


@pytest.mark.parametrize("code", [10008, 30046])
async def test_a_board_that_is_gone_or_too_old_is_replaced(duel, code):
    (old,) = duel.boards
    duel.fault("edit", **failing(code), when=lambda request: request.message_id == int(old["id"]))
    await duel.move()
    (new,) = duel.boards
    assert new["id"] != old["id"] and new["pinned"] and "▶️ **Bo**" in text(new)


async def test_a_deleted_prompt_is_posted_anew(duel):
    del duel.channel.messages[int(duel.prompt["id"])]
    await duel.by_gm("fight next")
    duel.assert_bo_is_asked()


@pytest.mark.parametrize("code", [50083, 160005])
async def test_a_closed_thread_is_not_taken_for_a_missing_permission(duel, code):
    fault = duel.fault(BY_CHANNEL, **failing(code))
    assert (await duel.move()).private == []
    duel.assert_bo_is_asked()
    fault.lift()
    await duel.move()
    await duel.move()
    assert "Round 2" in duel.board


@pytest.mark.parametrize("code", REFUSED)
async def test_a_line_that_is_refused_for_good_blocks_nothing(duel, code):
    duel.fault(EVERYTHING, **failing(code), when=says("Ada passes."))
    await duel.move()
    assert "Discord refused" in duel.story and "Bo to act" in text(duel.prompt)
    await duel.move()
    assert "Bo passes." in duel.story and len(duel.prompts) == 1


async def test_a_name_that_automod_stops_leaves_a_prompt_without_names(duel):
    duel.fault(EVERYTHING, **failing(200000), when=says("Bo "))
    await duel.move()
    assert f"Waiting for <@{duel.gm}>" in text(duel.prompt)
    opened = await duel.do(duel.press(duel.gm, duel.prompt, duel.button("open")))
    assert "AutoMod" in opened.private[0]
    await duel.by_gm("fight next")
    await duel.move()
    assert "Ada to act" in text(duel.prompt)


async def test_a_refused_roll_is_explained_in_private(duel):
    duel.fault(EVERYTHING, **failing(200000), when=says("1d6"))
    assert "AutoMod" in (await duel.by_gm("roll", dice="1d6")).private[0]


async def test_half_a_step_is_not_shown_twice_and_leaves_a_button(duel):
    fault = duel.fault(("followup", "post"), status=400)
    await duel.move()
    duel.assert_bo_is_asked()
    fault.lift()
    await duel.look()
    duel.assert_bo_is_asked()
    (post,) = (request for request in duel.requests("post") if request.status == 200)
    assert "Bo to act" in text(post.body) and len(duel.prompts) == 1


async def test_a_step_of_several_messages_goes_on_where_it_broke_off(duel):
    await duel.by_gm("fight add", name="N" * 25, count=100, stats="initiative=1")
    fault = duel.fault(("callback", "followup", "post"), status=400, when=says("to act"))
    await duel.by_gm("gm damage", who="foes", amount="1")
    assert fault.struck.is_set() and "N" * 25 + " 1 takes" in duel.story
    fault.lift()
    await duel.look()
    assert [duel.story.count(f"{'N' * 25} {n} takes") for n in range(1, 101)] == [1] * 100


async def test_the_gm_is_still_pinged_for_a_round_whose_end_was_shown_late(duel):
    await duel.by_gm("fight add", name="Cy", player=duel.player, stats="initiative=1")
    await duel.move()
    await duel.move()
    fault = duel.fault(EVERYTHING, status=400)
    await duel.move()
    fault.lift()
    await duel.do(duel.command(duel.player, "fight status"))
    assert duel.requests("post")[-1].body["allowed_mentions"]["users"] == [duel.gm]


async def test_the_end_of_a_fight_is_shown_late_too(duel):
    await duel.by_gm("fight end")
    question = list(duel.channel.messages.values())[-1]
    fault = duel.fault(EVERYTHING, status=400)
    await duel.do(duel.press(duel.gm, question, f"b1:ended:{duel.fight_id}"))
    fault.lift()
    for _ in range(2):
        await duel.look()
        assert duel.story.count("It lasted 1 round.") == 1
    assert not duel.prompts and not duel.boards[0]["pinned"]


async def test_more_than_a_hundred_players_can_be_called(standin, bot):
    duel = Duel(standin, bot)
    await duel.by_gm("fight start", system="dod")
    await duel.by_gm("fight add", name="Orc", preset="orc")
    for n in range(101):
        add = duel.command(duel.gm, "fight add", name=f"P{n}x", preset="orc", player=new_user())
        await duel.send(add)
    await standin.settle()
    await duel.by_gm("fight round")
    assert "Roll initiative" in text(duel.prompt)
    assert all(request.status < 400 for request in duel.channel.requests)


@pytest.mark.parametrize("kind", ["callback", "followup", "edit"])
async def test_a_429_is_waited_out(duel, kind):
    duel.fault(kind, status=429, times=2)
    await duel.move()
    assert [request.status for request in duel.requests(kind)] == [429, 429, 200]
    duel.assert_bo_is_asked()
    assert "▶️ **Bo**" in duel.board


async def test_a_429_of_an_hour_is_not_waited_for(duel):
    duel.fault("edit", status=429, times=1, retry_after=3600)
    await duel.move()
    assert "▶️ **Bo**" in duel.board


async def test_a_500_is_tried_again(duel):
    duel.fault("callback", status=500, times=1)
    await duel.move()
    assert [request.status for request in duel.requests("callback")] == [500, 200]
    duel.assert_bo_is_asked()


async def test_a_pin_that_met_a_503_is_made_by_the_next_step(standin, bot):
    duel = Duel(standin, bot)
    duel.fault("pin", status=503, times=1)
    await duel.begin()
    assert duel.boards[0]["pinned"]


@pytest.mark.parametrize(
    ("kinds", "code", "words"),
    [
        ("pin", 50013, "Pin Messages"),
        ("pin", 30003, "pins are full"),
        (BY_CHANNEL, 50001, "View Channel"),
        (BY_CHANNEL, 50013, "Send Messages"),
    ],
)
async def test_a_lack_is_named_once_and_ends_when_it_is_granted(standin, bot, kinds, code, words):
    duel = Duel(standin, bot)
    duel.channel.permissions = 0
    fault = duel.fault(kinds, **failing(code), times=100)
    await duel.begin()
    await duel.move()
    duel.assert_bo_is_asked()
    replies = [reply for each in duel.channel.interactions.values() for reply in each.private]
    assert sum(words in reply for reply in replies) == 1
    assert fault.times == 99, "it asked again"
    fault.lift()
    duel.channel.permissions = ALL_PERMISSIONS
    await duel.move()
    await until(lambda: duel.boards and duel.boards[0]["pinned"])


async def test_a_lack_that_is_met_again_an_hour_later_is_not_named_again(duel):
    fault = duel.fault("edit", **failing(50001), when=is_board, times=100)
    assert "View Channel" in (await duel.move()).private[0]
    await duel.move()
    late = duel.next_move()
    id = late.id + (3_600_000 << 22)
    late.payload |= {"id": str(id), "token": f"{duel.channel.id}-{id}"}
    assert (await duel.do(late)).private == []
    assert fault.times == 98


async def test_half_an_emoji_is_stored_as_a_replacement_mark(duel):
    await duel.by_gm("fight add", name="Cy\ud83d", stats="initiative=1")
    assert "Cy\N{REPLACEMENT CHARACTER}" in duel.story


async def test_a_command_that_the_bot_does_not_have_is_still_answered(duel):
    duel.may_log_errors = True
    assert "Something went wrong" in (await duel.by_gm("fight renamed")).private[0]
