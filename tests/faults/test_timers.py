from tests.bot.duel import ATTACKED
from tests.support.channel import open_channel


async def test_a_timer_that_fails_is_tried_again_a_minute_later():
    async with open_channel() as channel:
        await channel.play(ATTACKED + "gm: /fight rules rules:deadline=1h\nwait 59m")
        database = channel.table.services.store.database
        jam = "CREATE TRIGGER jam BEFORE INSERT ON steps BEGIN SELECT raise(FAIL, 'jammed'); END"
        await database.write((jam, ()))
        await channel.table.env.advance_time(90)
        (error,) = channel.table.take_errors()
        assert "jammed" in error
        await database.write(("DROP TRIGGER jam", ()))
        assert "Time is up" in await channel.play("wait 1m")
