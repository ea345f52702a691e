"""A channel that takes only so many of the bot's own messages and edits in a window."""

import asyncio
import re

import pytest

from tests.faults.duel import Duel, until
from tests.support.standin.payloads import text
from tests.support.standin.rate_limit import RateLimit

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def sturdy(duel):
    await duel.by_gm("fight add", name="Cy", player=duel.player, stats="initiative=5 hp=99")
    await duel.by_gm("fight add", name="Di", stats="initiative=1")
    return duel


def damage(duel, amount):
    """Its answer is exempt from the limit, but an edit of the open card is not."""
    return duel.command(duel.gm, "gm damage", who="Cy", amount=str(amount))


async def private_card(duel):
    await duel.look()
    return next(m for m in reversed(duel.channel.messages.values()) if m not in duel.public)


def skip_turn(duel, card, step):
    """A press on a private card, so all that the channel sees of it counts against the limit."""
    return duel.press(duel.gm, card, f"b1:move:{duel.fight_id}:{step}:next")


def told(duel):
    return ["".join(each) for each in re.findall(r"Cy takes \D*(\d+)|(\w+) passes", duel.story)]


async def test_play_stays_whole_and_in_order_at_five_messages_in_five_seconds(duel):
    card, step = await private_card(await sturdy(duel)), duel.step
    # The window is used up and about to end, which the bot learns only from a 429.
    duel.channel.rate_limit = limit = RateLimit(5, 5.0)
    limit.take()
    limit.used, limit.resets_at = 5, limit.resets_at - 4
    moves = [damage(duel, 1), damage(duel, 2), skip_turn(duel, card, step + 2)]
    sent = [await duel.send(each) for each in moves + [damage(duel, n) for n in (3, 4, 5)]]
    await duel.standin.settle()
    assert told(duel) == ["1", "2", "Ada", "3", "4", "5"]
    assert all(each.answer for each in sent) and len(duel.prompts) == 1
    assert any(request.status == 429 for request in duel.channel.requests)
    assert "84/99" in duel.board


async def test_private_presses_that_wait_are_answered_and_then_shown_together(duel):
    await sturdy(duel)
    cards, step = [await private_card(duel) for _ in range(3)], duel.step
    stuck = duel.fault(("post", "edit"), until=asyncio.Event())
    for n, card in enumerate(cards):
        await duel.send(skip_turn(duel, card, step + n))
        await until(lambda card=card: int(card["id"]) not in duel.channel.messages)
        await stuck.struck.wait()
    duel.channel.requests.clear()
    stuck.lift()
    await duel.standin.settle()
    assert told(duel) == ["Ada", "Bo", "Cy"] and len(duel.prompts) == 1
    assert sum("to act" in text(request.body) for request in duel.requests("post", "edit")) <= 2


async def test_a_late_edit_of_the_open_card_does_not_bring_its_prompt_back(duel):
    await duel.by_gm("gm set", who="Ada", stats="hp=99")
    asking = duel.prompt["id"]
    stuck = duel.fault("edit", until=asyncio.Event(), when=lambda r: str(r.message_id) == asking)
    await duel.send(duel.command(duel.gm, "gm damage", who="Ada", amount="3"))
    await stuck.struck.wait()
    await duel.play(duel.next_move())
    stuck.lift()
    await duel.standin.settle()
    duel.assert_bo_is_asked()
    assert len(duel.prompts) == 1


async def test_play_goes_on_while_the_channel_is_at_its_limit(standin, bot):
    """It comes last, since it leaves the bot waiting for a window that outlasts the test."""
    duel = await sturdy(await Duel(standin, bot).set_up())
    await duel.move()
    card = await private_card(duel)
    # The edit that shows the skipped turn empties the bucket.
    duel.channel.rate_limit = limit = RateLimit(1, 29.0)
    await duel.send(skip_turn(duel, card, duel.step))
    await until(lambda: limit.used)
    window = limit.resets_at
    for amount in range(1, 8):
        await duel.send(damage(duel, amount))
        await until(lambda amount=amount: str(amount) in told(duel))
    await until(lambda: duel.prompt is duel.public[-1])
    await duel.play(duel.next_move())
    await until(lambda: "Cy to act" in text(duel.prompt))
    assert told(duel) == ["Ada", *"1234567", "Bo"]
    assert limit.resets_at == window
