"""Format 2 adds who accepted a table. It opens whole, and so do the tables of format 1."""

import shutil
from pathlib import Path

from tests.support.channel import open_channel

HERE = Path(__file__).parent


def copy_of(release, folder):
    return Path(shutil.copy(HERE / release / "blotta.sqlite", folder / "blotta.db"))


async def used(channel):
    return sorted((await channel.table.game()).seats.tables)


async def test_a_fight_plays_on_with_the_tables_that_it_had(tmp_path):
    async with open_channel(copy_of("format-2", tmp_path)) as channel:
        await channel.play("dice Dan attack 50\nanna: /attack target:Gark\nexpect Gark hits 35")
        assert await used(channel) == ["mishaps", "practice-sword", "slash"]
        listed = await channel.play("gm: /table list")
        assert "@anna · waits" in listed and "@gm · taken out" in listed
        assert "= 17" in await channel.play("gm: /reveal")


async def test_acceptances_hold_for_new_fights(tmp_path):
    async with open_channel(copy_of("format-2", tmp_path)) as channel:
        for gm, own in (("gm", ["fumbles", "practice-sword"]), ("bo", [])):
            channel.table.move_to(gm)
            await channel.play(f"{gm}: /fight start system:rolemaster")
            assert await used(channel) == sorted(["mishaps", "slash", *own])


async def test_tables_of_format_1_count_as_accepted_until_they_change(tmp_path):
    async with open_channel(copy_of("format-1", tmp_path)) as channel:
        await channel.play("bo: /fight start system:rolemaster")
        assert await used(channel) == ["fumbles", "practice-sword", "slash"]
        await channel.play("gm: /table import name:slash file:cases/tables/critical-vtt.json")
        channel.table.move_to("later")
        await channel.play("bo: /fight start system:rolemaster")
        assert await used(channel) == ["fumbles", "practice-sword"]
