"""A database that is full, locked or damaged under a running bot."""

import sqlite3
import sys
from contextlib import closing

import pytest

from tests.faults.duel import EVERYTHING, Duel
from tests.support.standin.process import launched

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def refused_and_then_taken(duel, cause, mend):
    before = duel.step
    try:
        (reply,) = (await duel.move()).private
    finally:
        mend()
    assert reply == f"🚫 That could not be saved, so nothing changed: {cause}."
    assert duel.step == before and "Ada passes." not in duel.story
    await duel.move()
    duel.assert_bo_is_asked()
    assert duel.step == before + 1 and duel.bot.rows("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
async def test_a_full_disk_refuses_the_step_and_says_so(duel):
    import resource

    def limit(size):
        resource.prlimit(duel.bot.pid, resource.RLIMIT_FSIZE, (size, most))

    duel.may_log_errors = True
    usual, most = resource.prlimit(duel.bot.pid, resource.RLIMIT_FSIZE)
    limit(0)
    await refused_and_then_taken(duel, "disk I/O error", lambda: limit(usual))


async def test_a_locked_database_refuses_the_step_and_says_so(duel):
    duel.may_log_errors = True
    with closing(sqlite3.connect(duel.bot.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        await refused_and_then_taken(duel, "database is locked", other.rollback)


def copied(duel):
    """The same fight in a channel that the bot has not yet loaded."""
    twin = Duel(duel.standin, duel.bot)
    twin.gm = duel.gm
    duel.bot.rows("UPDATE fights SET channel_id = ? WHERE id = ?", twin.channel.id, duel.fight_id)
    return twin


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE snapshots SET body = x'00ff' WHERE fight_id = ?",
        "DELETE FROM snapshots WHERE fight_id = ?",
        "UPDATE fights SET seats = '{' WHERE id = ?",
    ],
)
async def test_an_unreadable_fight_harms_no_other_and_is_kept(duel, damage):
    duel.may_log_errors = True
    broken = copied(await Duel(duel.standin, duel.bot).begin())
    id = broken.fight_id
    duel.bot.rows(damage, id)

    def kept():
        return [
            duel.bot.rows("SELECT seats, history, step FROM fights WHERE id = ?", id),
            duel.bot.rows("SELECT * FROM steps WHERE fight_id = ?", id),
            duel.bot.rows("SELECT * FROM snapshots WHERE fight_id = ?", id),
        ]

    before = kept()
    assert "can't be read" in (await broken.by_gm("fight next")).private[0]
    await duel.move()
    duel.assert_bo_is_asked()
    await broken.begin()
    await broken.move()
    broken.assert_bo_is_asked()
    assert kept() == before and len(before[1]) == 4


async def test_a_damaged_past_does_not_stop_the_present(duel):
    fault = duel.fault(EVERYTHING, status=400)
    await duel.move()
    fault.lift()
    id, step = duel.fight_id, duel.step
    duel.bot.rows("UPDATE steps SET events = '[{' WHERE fight_id = ?", id)
    duel.bot.rows("UPDATE snapshots SET body = '' WHERE fight_id = ? AND number < ?", id, step)
    assert "damaged" in (await duel.by_gm("fight undo")).private[0]
    await duel.move()
    assert "Bo passes." in duel.story


async def test_a_second_process_is_refused_and_the_first_goes_on(duel):
    logins = duel.standin.gateway.identified
    async with launched(duel.standin, duel.bot.database) as second:
        assert await second.exit_code() == 1
    assert second.log == f"Another Blotta is using {duel.bot.database}. Stop it first.\n"
    assert duel.standin.gateway.identified == logins
    await duel.move()
    duel.assert_bo_is_asked()
