"""The tests of one module share a process, and each has a channel of its own."""

import pytest_asyncio

from tests.faults.duel import QUICK, Duel
from tests.support.standin.process import running
from tests.support.standin.server import open_standin


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def standin():
    async with open_standin() as standin:
        yield standin


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(standin, tmp_path_factory):
    database = tmp_path_factory.mktemp("bot") / "blotta.db"
    async with running(standin, database, constants=QUICK) as bot:
        yield bot


@pytest_asyncio.fixture(loop_scope="module")
async def duel(standin, bot):
    start = len(bot.log)
    duel = await Duel(standin, bot).begin()
    yield duel
    standin.lift_faults()
    await standin.settle()
    assert not standin.unknown
    assert duel.may_log_errors or " ERROR " not in bot.log[start:], bot.log[-3000:]
