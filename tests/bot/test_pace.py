from tests.bot.duel import ATTACKED, BEGUN, SET_UP
from tests.support.channel import open_channel


async def test_live_pace_pings_only_after_45_seconds_of_silence_and_once():
    async with open_channel() as channel:
        await channel.play(ATTACKED.replace("system:dod", "system:dod rules:pace=live"))
        await channel.table.env.advance_time(44)
        assert channel.pings == []
        await channel.table.env.advance_time(2)
        assert channel.pings == ["anna"]
        await channel.play("restart\nwait 1h")
        assert channel.pings == ["anna"]


async def test_without_a_pace_nothing_happens_by_itself():
    async with open_channel() as channel:
        await channel.play(ATTACKED)
        assert await channel.play("wait 20d\nexpect asks Tanwar") == ""


async def test_a_deadline_reminds_once_and_then_takes_the_default_across_restarts():
    async with open_channel() as channel:
        await channel.play(ATTACKED + "gm: /fight rules rules:deadline=12h")
        assert await channel.play("wait 5h\nrestart") == ""
        assert "The default is taken" in await channel.play("wait 2h")
        assert await channel.play("restart\nwait 4h\nexpect asks Tanwar") == ""
        shown = await channel.play("dice Gorth attack 10\ndice Tanwar parry 5\nwait 2h")
        assert "Time is up" in shown
        await channel.play("expect Tanwar parry_chance 15\nexpect asks Gorth")


async def test_by_post_a_player_may_ask_to_be_asked():
    async with open_channel() as channel:
        await channel.play(
            BEGUN + "gm: /fight rules rules:pace=post\nanna: /fight orders orders:ask"
        )
        await channel.play("gm: /attack target:Tanwar\nexpect asks Tanwar")


async def test_status_brings_a_returning_player_up_to_date_and_repeats_his_prompt():
    async with open_channel() as channel:
        await channel.play(ATTACKED)
        messages = len(channel.public)
        shown = await channel.play("anna: /fight status")
        assert "Since your last move" in shown and "Gorth attacks Tanwar" in shown
        assert "Tanwar rolls" not in shown and len(channel.public) == messages
        await channel.play("anna: click Parry\nexpect Tanwar parry_chance 15")


async def test_a_table_that_has_left_is_left_in_peace():
    async with open_channel() as channel:
        await channel.play(
            SET_UP + 'gm: /fight rules rules:"pace=post deadline=1h"\ngm: /fight round'
        )
        assert (await channel.play("wait 1d")).count("Time is up") >= 20
        assert await channel.play("wait 5d") == ""
