import json
import sqlite3
from contextlib import closing

from storage import privacy
from tests.bot.duel import BEGUN
from tests.support.channel import open_channel

LIVED_IN = f"""
anna: /character new name:Signe system:dod stats:smi=17
anna: /macro save name:sword dice:1d8+1
anna: /table import name:fumbles file:cases/tables/roll-table.csv
bob: /macro save name:axe dice:1d12
{BEGUN}
anna: /fight join
gm: /gm share user:anna
dice anna roll 777
anna: /roll dice:1d1000 show:blind
"""


def dump(channel):
    with closing(sqlite3.connect(channel.table.database)) as connection:
        return "\n".join(connection.iterdump())


async def test_a_user_gets_her_own_data_and_can_have_it_deleted():
    async with open_channel() as channel:
        await channel.play(LIVED_IN + "anna: /privacy export")
        data = json.loads(channel.files()["blotta-data.json"])
        names = [row["name"] for kind in ("characters", "macros", "tables") for row in data[kind]]
        assert names == ["Signe", "sword", "fumbles"]
        assert [(row["dice"], row["faces"]) for row in data["rolls"]] == [("1d1000", None)]
        assert data["steps"][0]["steps"] == 2 and data["seats"][0]["gm"]

        anna = str(channel.table.user("anna").id)
        await channel.play("anna: /privacy delete")
        assert anna in dump(channel)
        await channel.play('anna: click "Delete my data"')
        assert anna not in dump(channel) and "1d12" in dump(channel)

        await channel.play("gm: /attack target:Tanwar")
        await channel.refused("anna: /parry")
        await channel.play("gm: /parry\ngm: /table roll name:fumbles")
        assert anna not in dump(channel)


async def test_every_table_that_names_a_user_or_a_server_is_covered():
    async with open_channel() as channel:
        rows = await channel.table.services.store.database.rows(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
        )
    personal = {table for table, column in rows if column in ("user_id", "owner_id")}
    personal.add("preferences")  # Its `scope` can be a user.
    assert personal == privacy._EXPORTS.keys()
    assert all(any(f" {table} " in sql for sql in privacy._ERASURES) for table in personal)
    assert {table for table, column in rows if column == "guild_id"} == set(privacy.BY_SERVER)


async def test_a_servers_data_goes_thirty_days_after_the_bot_has_left():
    async with open_channel() as channel:
        await channel.play(LIVED_IN)
        table, guild = channel.table, str(channel.table.guild.id)
        table.env.backend.emit("GUILD_DELETE", {"id": guild})
        table.env.inject_error("GET", f"/guilds/{guild}", status=503, times=2)
        table.env.inject_error("GET", f"/guilds/{guild}", status=404, code=10004, times=None)
        await channel.play("wait 29d")
        assert await table.game()
        await channel.play("wait 2d")
        assert await table.game(), "an outage is no word that the bot has left"
        await channel.play("wait 3d")
        assert guild not in dump(channel) and "Snubblar" not in dump(channel)
        assert "1d12" in dump(channel), "a personal macro belongs to no server"


async def test_an_outage_deletes_nothing():
    async with open_channel() as channel:
        await channel.play(LIVED_IN)
        table, guild = channel.table, str(channel.table.guild.id)
        table.env.backend.emit("GUILD_DELETE", {"id": guild, "unavailable": True})
        table.env.inject_error("GET", f"/guilds/{guild}", status=404, code=10004, times=None)
        await channel.play("wait 30d\nwait 30d")
        assert await table.game()


async def test_the_clean_up_stops_before_the_database_closes():
    async with open_channel() as channel:
        bot = channel.table.bot
        cog = bot.get_cog("Departures")
        assert cog.sweep.is_running()
        await bot.close_services()
        await cog.on_ready()
        await channel.table.env.settle()
        assert not cog.sweep.is_running()
