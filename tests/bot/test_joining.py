"""Saved characters in fights: one at a time, undo, removal, lending and saved foes."""

import asyncio
from contextlib import contextmanager

import pytest

from bot.fights import joining
from bot.gateway.caller import Caller
from rules.refusal import Refusal
from storage.characters import conflicts
from tests.support.channel import open_channel

START = "gm: /fight start system:plain"
END = 'gm: /fight end\ngm: click "End the fight"'
ADA = f"anna: /character new name:Ada system:plain stats:hp=20\n{START}"


@contextmanager
def elsewhere(channel):
    table = channel.table
    home = table.channel
    if not hasattr(table, "other"):
        table.other = table.guild.create_text_channel("other")
    table.channel = table.other
    yield
    table.channel = home


async def saved_hp(channel):
    said = await channel.play("anna: /character show")
    return int(said.partition("HP ")[2].partition("/")[0])


async def player_of(channel, combatant=1):
    id = (await channel.table.game()).seats.players[combatant]
    return next(name for name, user in channel.table.users.items() if user.id == id)


async def test_one_fight_at_a_time():
    async with open_channel() as channel:
        await channel.play(f"{ADA}\nanna: /character new name:Åke system:dod\nanna: click Join")
        assert "Ada" in channel.board
        assert "already" in await channel.refused("anna: click Join")
        assert "another game" in await channel.refused("anna: /fight join character:Åke")
        assert "/character new" in await channel.refused("bo: click Join")
        with elsewhere(channel):
            await channel.play(START)
            assert "is in the fight in" in await channel.refused("anna: click Join")

        await channel.play("gm: /gm damage who:Ada amount:5\nanna: /character use character:Ada")
        await channel.refused("anna: /character set stats:hp=20")
        await channel.play("anna: /character set stats:max_hp=30\nexpect Ada hp 15")
        await channel.play(END)
        with elsewhere(channel):
            await channel.play("anna: click Join\nexpect Ada hp 25")


async def test_undo_and_removal_free_a_character():
    async with open_channel() as channel:
        await channel.play(f"{ADA}\nanna: click Join\ngm: /gm damage who:Ada amount:5")
        await channel.play("gm: /fight undo\ngm: /fight undo")
        assert "is in the fight" not in await channel.play("anna: /character show")
        assert await saved_hp(channel) == 20
        await channel.play("gm: /fight redo\ngm: /fight redo")
        await channel.refused("anna: /character rest")

        await channel.play("gm: /fight remove who:Ada\nanna: /fight join\nexpect Ada hp 15")
        await channel.play("gm: /gm damage who:Ada amount:2\n" + "gm: /fight undo\n" * 3)
        await channel.refused("anna: /character rest")
        await channel.play(f"gm: /gm damage who:Ada amount:1\ngm: /fight remove who:Ada\n{END}")
        assert await saved_hp(channel) == 14

        await channel.play(f"{START}\nanna: click Join\ngm: /fight undo\n{END}")
        assert await saved_hp(channel) == 14


async def test_a_fight_that_a_character_has_left_cant_overwrite_it():
    async with open_channel() as channel:
        await channel.play(f"{ADA}\nanna: click Join\ngm: /gm damage who:Ada amount:5")
        await channel.play("gm: /fight remove who:Ada")
        with elsewhere(channel):
            await channel.play(f"{START}\nanna: click Join\nexpect Ada hp 15")
            await channel.play(f"gm: /gm damage who:Ada amount:4\n{END}")
        await channel.play("anna: /fight join\nexpect Ada hp 11\ngm: /fight undo\ngm: /fight undo")
        assert "used elsewhere: Ada" in await channel.play(END)
        assert await saved_hp(channel) == 11

        await channel.play(f"{START}\nanna: click Join")
        assert "with a copy" in await channel.play("anna: /character delete")
        await channel.play("anna: click Delete\nanna: /character new name:Ada stats:hp=9")
        await channel.play(f"gm: /gm damage who:Ada amount:1\nexpect Ada hp 10\n{END}")
        assert await saved_hp(channel) == 9


async def test_of_two_channels_that_join_at_once_one_wins():
    async with open_channel() as channel:
        table = channel.table
        await channel.play(ADA)
        with elsewhere(channel):
            await channel.play(START)
        anna, both_have_read = table.user("anna").id, asyncio.Barrier(2)

        async def join(place):
            with conflicts():
                caller = Caller(table.guild.id, place.id, anna)
                async with table.services.fights.repository.stepping(caller, None) as step:
                    characters = table.services.characters(table.guild.id, anna)
                    await joining.join(step, characters, None, None)
                    await both_have_read.wait()

        places = table.channel, table.other
        results = await asyncio.gather(*map(join, places), return_exceptions=True)
        games = [await table.services.store.games.running(place.id) for place in places]
        assert sorted(len(game.fight.present) for game in games) == [0, 1]
        assert sum(isinstance(result, Refusal) for result in results) == 1


async def test_wounds_are_written_with_the_end_or_not_at_all():
    async with open_channel() as channel:
        await channel.play(f"{ADA}\nanna: click Join\ngm: /gm damage who:Ada amount:5")
        database = channel.table.services.store.database
        fail = "BEFORE UPDATE OF harm ON characters BEGIN SELECT RAISE(ABORT, 'full'); END"
        await database.write((f"CREATE TRIGGER failing {fail}", ()))
        with pytest.raises(Exception, match="logged an error"):
            await channel.play(END)
        channel.refusal = None
        assert not (await channel.table.game()).ended
        await database.write(("DROP TRIGGER failing", ()))
        await channel.play(END)
        assert await saved_hp(channel) == 15


async def test_lending():
    async with open_channel() as channel:
        await channel.play(ADA)
        await channel.refused("gm: /fight join character:Ada")
        await channel.play("anna: click Join")
        await channel.refused("bo: /fight join character:Ada")
        await channel.play(f"{END}\nbo: /fight start system:plain")
        await channel.refused("bo: /fight join character:Ada")
        await channel.play(f"{END.replace('gm:', 'bo:')}\n{START}")

        assert await channel.complete("gm", "fight join", "character") == ["Ada"]
        assert "played by @bo" in await channel.play("gm: /fight join character:Ada player:bo")
        assert await player_of(channel) == "bo"
        await channel.refused("bo: /character show character:Ada")
        await channel.refused("gm: /character show character:Ada")
        await channel.play("anna: click Join")
        assert await player_of(channel) == "anna"
        await channel.play(f"gm: /fight join character:Ada\ngm: /gm damage who:Ada amount:3\n{END}")
        assert await saved_hp(channel) == 17

        await channel.play(f'anna: click "Forbid lending"\n{START}')
        assert await channel.complete("gm", "fight join", "character") == []
        assert "its owner" in await channel.refused("gm: /fight join character:Ada")
        await channel.play("anna: /character lending allowed:true")

        await channel.play("bo: /character new name:Ada\nbo: click Join\ngm: /fight undo")
        assert "#1 (@anna)" in await channel.refused("gm: /fight join character:Ada")
        await channel.play("gm: /fight join character:#1\nexpect Ada hp 17")


async def test_the_gms_own_foes_come_before_the_built_in_ones():
    async with open_channel() as channel:
        await channel.play(f"""
            gm: /character new name:Orc system:plain stats:"max_hp=77 hp=50"
            anna: /character new name:Secret system:plain
            {START}
            gm: /fight add name:Orc preset:orc count:2 stats:defence=9
            expect "Orc 2" hp 77
            gm: /gm damage who:foes amount:7
            gm: click GM
            gm: click Add
            gm: fill name:Chief preset:Orc
            expect Chief hp 77
            expect anna never-sees "77"
        """)
        presets = await channel.complete("gm", "fight add", "preset")
        assert presets[0] == "Orc"
        assert not {"orc", "Secret"} & {*presets}
        await channel.refused("gm: /fight add name:Spy preset:Secret")
        await channel.refused("anna: /fight add name:Spy preset:Secret")
        assert "HP 50/77" in await channel.play(f"{END}\ngm: /character show")
