"""`/macro`, and the autocomplete of dice."""

import asyncio

from storage.macros import Macro, Macros
from tests.support.channel import open_channel


async def test_personal_and_server_macros():
    async with open_channel() as channel:
        channel.table.user("boss", manager=True)
        assert "no macros" in await channel.play("anna: /macro list")
        await channel.play("""
            anna: /macro save name:Svärd dice:1d1+3 scope:server
            bo: /roll dice:svard*2
            expect bo sees "= 8"
            bo: /macro save name:svärd dice:1d1+10
            restart
            bo: /roll dice:svärd+2
            expect bo sees "= 13"
            anna: /roll dice:svärd+2
            expect anna sees "= 6"
            bo: /macro save name:gun dice:2d6r1
            bo: click 2d6rr1
            expect bo sees "Saved gun as 2d6rr1"
        """)
        assert "gun" not in await channel.play("anna: /macro list")
        for line, cause in {
            "anna: /roll dice:gun": "no such macro",
            "bo: /macro save name:SVÄRD dice:1 scope:server": "Only @anna or a server manager",
            "bo: /macro delete name:svärd scope:server": "Only @anna or a server manager",
            "bo: /macro save name:shot dice:gun+1 scope:server": "no such macro",
            "bo: /macro save name:gun dice:gun+1": "refers to itself",
            "bo: /macro save name:d20 dice:1d6": "could be read as dice",
            "bo: /macro save name:bad dice:1d8*": "must come here",
            "bo: /macro delete name:gum": "nearest are: gun",
        }.items():
            assert cause in await channel.refused(line)
        assert await channel.complete("bo", "macro delete", "name") == ["gun", "svärd"]
        assert await channel.complete("boss", "macro delete", "name") == ["Svärd"]
        assert "It was 1d1+10" in await channel.play("bo: /macro delete name:svard")
        assert "It was 1d1+3" in await channel.play("boss: /macro delete name:svard")
        await channel.refused("anna: /roll dice:svärd")

        ownerless = Macro(channel.table.guild.id, 0, "relic", "1d4")
        await Macros(channel.table.services.store.database).save(ownerless)
        assert (await channel.play("anna: /macro list")).endswith("relic 1d4")
        assert "Only a server manager" in await channel.refused("bo: /macro delete name:relic")


async def test_a_user_keeps_200_macros_and_no_other_servers_are_seen():
    async with open_channel() as channel:
        macros, anna = Macros(channel.table.services.store.database), channel.table.user("anna")
        own = (Macro(0, anna.id, f"attack{n:03}", "1d20+1d4+5 # a long one") for n in range(198))
        await asyncio.gather(*map(macros.save, own), macros.save(Macro(7, anna.id, "far", "1")))
        await channel.refused("anna: /roll dice:far")
        await channel.play("anna: /macro save name:last dice:1d6")
        assert "at most 200" in await channel.refused("anna: /macro save name:more dice:1d6")
        assert "It was 1d6" in await channel.play("anna: /macro save name:last dice:1d8")
        listed = await channel.play("anna: /macro list\nanna: click 2/3\nanna: click 3/3")
        assert all(f"attack{n:03} " in listed for n in range(198))
        assert len(await channel.complete("anna", "roll", "dice")) == 25


async def test_autocomplete_offers_what_is_typed_then_recent_rolls_then_macros():
    async with open_channel() as channel:
        await channel.play("""
            anna: /macro save name:strength dice:3
            anna: /roll dice:1d20
            anna: /roll dice:2d6
            anna: /roll dice:1d20
            bo: /roll dice:1d100 show:me
        """)
        for typed, offered in {
            "": ["1d20", "2d6", "strength"],
            "1d2": ["1d2", "1d20"],
            "STR": ["strength"],
            "1d20 + str": ["1d20 + strength"],
            "1" * 101: [],
        }.items():
            assert await channel.complete("anna", "roll", "dice", typed) == offered
        assert "3 = 3" in await channel.play('anna: /roll dice:"strength ‣ 3"')
