"""Starting and stopping."""

import asyncio
import logging
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.host.logs import Redacting
from tests.faults.duel import EVERYTHING, QUICK, Duel, until
from tests.support.standin.process import NO_FLOOD_LIMIT, ROOT, launched, running
from tests.support.standin.server import TOKEN, open_standin

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send SIGTERM")


@pytest.fixture
async def standin():
    async with open_standin() as standin:
        yield standin


@pytest.fixture
def database(tmp_path):
    return tmp_path / "blotta.db"


async def one_line(standin, database, **options):
    async with launched(standin, database, **options) as bot:
        assert await bot.exit_code() == 1
    (line,) = bot.log.splitlines()
    assert standin.gateway.identified == 0
    return line


@pytest.mark.parametrize(
    ("token", "start"),
    [
        ("", "There is no token"),
        ("not.the.secret", "Discord rejected the token"),
        ("two\nsecret lines", "DISCORD_TOKEN holds a space"),
    ],
)
async def test_a_missing_or_wrong_token_gives_one_line(standin, database, token, start):
    line = await one_line(standin, database, token=token)
    assert line.startswith(start) and "secret" not in line


async def test_an_outage_gives_one_line_even_if_it_echoes_the_token(standin, database):
    standin.outage = 503, f"<html>\nNo service for {TOKEN}\n</html>"
    line = await one_line(standin, database)
    assert line.startswith("Discord can't be reached: 503") and "for [token]" in line


async def test_a_newer_database_is_refused_and_left_as_it_is(standin, database):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript("CREATE TABLE future (x); PRAGMA user_version=999")
    before = database.read_bytes()
    assert "newer version of Blotta" in await one_line(standin, database)
    assert database.read_bytes() == before


def test_the_log_hides_tokens_in_messages_and_tracebacks():
    error = OSError(f"Bot {TOKEN} at /api/v10/webhooks/12/aW50ZXJ_hY3-Rpb24/messages/@original")
    record = logging.makeLogRecord(
        {"msg": "with %s", "args": (TOKEN,), "exc_info": (OSError, error, None)}
    )
    assert (
        Redacting(TOKEN)
        .format(record)
        .endswith(
            "with [token]\nOSError: Bot [token] at /api/v10/webhooks/12/[token]/messages/@original"
        )
    )


@posix
async def test_sigterm_finishes_the_steps_in_flight_and_a_restart_goes_on(standin, database):
    async with running(standin, database, constants=NO_FLOOD_LIMIT) as bot:
        duel, other = await Duel(standin, bot).begin(), await Duel(standin, bot).begin()
        damage = other.command(other.gm, "gm damage", who="Ada", amount="1")
        await other.do(damage)
        await other.move()
        await other.move()
        assert "▶️" in other.board, "between turns the board waits"
        slow = duel.fault(EVERYTHING, until=asyncio.Event())
        await duel.send(duel.next_move())
        await slow.struck.wait()
        bot.signal(signal.SIGTERM)
        await until(lambda: "Stopping" in bot.log)
        late = await other.send(other.next_move())
        await until(lambda: late.private)
        assert "restarting" in late.private[0]
        slow.lift()
        assert await bot.exit_code() == 0
    duel.assert_bo_is_asked()
    assert "▶️" not in other.board
    assert TOKEN not in bot.log and "Traceback" not in bot.log
    assert not database.with_name("blotta.db-wal").exists()

    async with running(standin, database) as bot:
        before, story = other.step, other.story
        await other.do(damage)
        assert (other.step, other.story) == (before, story), "a repeat outlives a restart"
        await duel.move()
        assert duel.story.count("Ada passes.") == duel.story.count("Bo passes.") == 1
        assert standin.syncs == 1
        await standin.gateway.close(4004)
        assert await bot.exit_code() == 1
    assert bot.log.splitlines()[-1].startswith("Discord rejected the token")
    assert TOKEN not in bot.log and "Traceback" not in bot.log


@posix
async def test_a_request_that_hangs_holds_up_neither_its_channel_nor_the_exit(standin, database):
    constants = QUICK | {
        "bot.gateway.errors.TIMEOUT_SECONDS": 1.5,
        "bot.background.shutdown.STEPS_SECONDS": 0.1,
    }
    async with running(standin, database, constants=constants) as bot:
        duel = await Duel(standin, bot).begin()
        duel.fault("followup", until=asyncio.Event(), times=1)
        await duel.move()
        duel.assert_bo_is_asked()
        await duel.send(duel.command(duel.gm, "odds", dice="200d100kh100"))
        stuck = duel.fault(EVERYTHING, until=asyncio.Event())
        await duel.send(duel.next_move())
        await stuck.struck.wait()
        bot.signal(signal.SIGTERM)
        assert await bot.exit_code() == 0
    assert "Traceback" not in bot.log


async def test_a_deadline_waits_for_the_gateway_and_for_access(standin, database):
    async with running(standin, database) as bot:
        duel = await Duel(standin, bot).begin(rules="deadline=1h")
        shut = await Duel(standin, bot).begin(rules="deadline=1h")
    before = duel.step
    shut.channel.has_bot = False
    bot.rows("UPDATE fights SET due_at = 1, seats = json_set(seats, '$.waiting_since', 1.0)")
    standin.gateway.reachable.clear()
    async with launched(standin, database) as bot:
        await until(lambda: standin.gateway.knocks == 2)
        await asyncio.sleep(0.3)
        assert duel.step == before
        standin.gateway.reachable.set()
        await until(lambda: "Time is up" in duel.story)
        await until(lambda: not bot.rows("SELECT 1 FROM fights WHERE due_at = 1 OR due_at = 3601"))
        assert shut.step == before
        assert "mention me here" in (await shut.look()).private[-1]


async def test_commands_are_synced_as_the_application_allows(standin, database):
    standin.sync_refusal = 400, 50035
    assert (await one_line(standin, database)).startswith("Discord refused the slash commands: 400")

    standin.sync_refusal = None
    standin.application["integration_types_config"] = {"0": {}}
    async with running(standin, database) as bot:
        assert "User Install is off" in bot.log
    (roll,) = (command for command in standin.commands if command["name"] == "roll")
    assert (roll["integration_types"], roll["contexts"]) == ([0], [0, 1])

    standin.sync_refusal = 400, 30034
    standin.application["integration_types_config"] = {"0": {}, "1": {}}
    async with running(standin, database) as bot:
        assert "refused the slash commands" in bot.log and "earlier ones stay" in bot.log


async def test_a_worker_dies_with_a_bot_that_is_killed():
    work = "import time; print('working', flush=True); time.sleep(60)"
    code = f"from bot.background.workers import run_bounded; run_bounded(60, exec, {work!r})"
    parent = await asyncio.create_subprocess_exec(
        sys.executable, "-c", code, cwd=ROOT, stdout=asyncio.subprocess.PIPE
    )
    assert (await parent.stdout.readline()).strip() == b"working"
    parent.kill()
    # The worker holds the pipe open for as long as it lives.
    await asyncio.wait_for(parent.communicate(), 30)
