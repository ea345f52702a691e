"""A fight without dice: the player's Ada and the GM's Bo take turns to pass."""

import asyncio

from tests.support.standin.payloads import buttons, text
from tests.support.standin.process import NO_BOARD_TOKEN, NO_FLOOD_LIMIT
from tests.support.standin.server import BY_CHANNEL, BY_INTERACTION, SECONDS
from tests.support.standin.table import Table

EVERYTHING = BY_INTERACTION + BY_CHANNEL
QUICK = NO_FLOOD_LIMIT | NO_BOARD_TOKEN | {"bot.delivery.pinned_board.DELAY_SECONDS": 0.05}


class Duel(Table):
    def __init__(self, standin, bot):
        super().__init__(standin)
        self.bot = bot
        self.may_log_errors = False

    async def begin(self, **options):
        """Ada is to act."""
        await self.set_up(**options)
        await self.move()
        self.channel.requests.clear()
        return self

    async def set_up(self, **options):
        await self.by_gm("fight start", system="plain", **options)
        await self.by_gm("fight add", name="Ada", player=self.player, stats="initiative=20")
        await self.by_gm("fight add", name="Bo", stats="initiative=10")
        return self

    async def by_gm(self, path, /, **options):
        return await self.do(self.command(self.gm, path, **options))

    async def move(self):
        return await self.do(self.next_move())

    async def look(self):
        """An interaction that is no step."""
        return await self.by_gm("fight status")

    def button(self, route):
        return next(id for id in buttons(self.prompt) if id.startswith(f"b1:{route}:"))

    @property
    def step(self):
        sql = "SELECT step FROM fights WHERE channel_id = ? ORDER BY id DESC"
        return self.bot.rows(sql, self.channel.id)[0][0]

    @property
    def fight_id(self):
        return self.bot.rows("SELECT max(id) FROM fights WHERE channel_id = ?", self.channel.id)[0][
            0
        ]

    @property
    def board(self):
        (board,) = self.boards
        return text(board)

    def assert_bo_is_asked(self):
        """Ada's pass shows once, and the newest card asks Bo."""
        assert self.story.count("Ada passes.") == 1, self.story
        assert "Bo to act" in text(self.prompt)


async def until(condition):
    async with asyncio.timeout(SECONDS):
        while not condition():  # noqa: ASYNC110 (another process changes it)
            await asyncio.sleep(0.01)


def says(*words):
    return lambda request: any(w in text(request.body.get("data") or request.body) for w in words)


is_board = says("### ")
