"""A fight uses only the tables that one of its GMs or a manager imported or accepted."""

import json

import pytest

from bot.background.workers import TooSlow
from tests.support.channel import TESTS, open_channel

START = """
gm: /fight start system:rolemaster
gm: /fight add name:Dan player:dan stats:"qu=90 weapon=broadsword weapon.ob=20"
gm: /fight add name:Dragon stats:"hits=900 at=20"
"""
END = 'gm: /fight end\ngm: click "End the fight"'
WAITS = "until the GM accepts: broadsword"


@pytest.fixture
def importing(tmp_path):
    """Returns the line by which a user imports an attack table with `hits` in every cell."""

    def line(user, hits, name="broadsword"):
        file = tmp_path / f"{hits}.csv"
        types = ",".join(f"AT {n}" for n in range(1, 21))
        file.write_text(f"Sword,{types}\n01-150{f',{hits}' * 20}\n")
        return f"{user}: /table import name:{name} file:{file}"

    return line


async def used(channel):
    """Returns the hits of each table that the fight has after one more step."""
    await channel.play("gm: /fight dice real:false")
    digests = (await channel.table.game()).seats.tables
    tables = await channel.table.services.store.tables.contents(digests)
    return {name: table.look_up(70, 20).hits for name, table in tables.items()}


async def test_a_players_table_waits_until_the_gm_accepts_it(importing):
    async with open_channel() as channel:
        await channel.play(START + "gm: /fight round\ndan: /act action:stand")
        await channel.play(f"gm: /act action:stand\n{importing('dan', 99)}")
        assert WAITS in channel.seen_by("gm") and channel.pings[-1] == "gm"
        for line in ("click Accept", "/table accept", "/table drop name:broad", "/table refresh"):
            assert "Only the GM" in await channel.refused(f"dan: {line}")
        assert "must first be let in" in await channel.refused("gm: /table refresh name:broad")
        assert "waits for the GM" in await channel.play("dan: /table list")
        assert await used(channel) == {}

        assert "now uses" in await channel.play("restart\ngm: click Accept")
        await channel.refused("gm: click Accept")
        assert "No table waits" in await channel.refused("gm: /table accept")
        await channel.play("dice Dan attack 50\ndan: /attack target:Dragon\nexpect Dragon hits 801")


async def test_a_gm_is_told_once_and_in_private_of_a_table_imported_elsewhere(importing):
    async with open_channel() as channel:
        await channel.play(f"{importing('dan', 99)}\n{START}")
        assert channel.seen_by("gm").count(WAITS) == 1 and WAITS not in channel.seen_by("bo")
        home = channel.table.channel
        channel.table.move_to("elsewhere")
        await channel.play(importing("dan", 98))
        channel.table.channel = home
        assert WAITS in await channel.play("gm: /fight round")
        assert WAITS not in await channel.play("gm: /fight undo")


async def test_acceptance_covers_one_name_one_content_and_the_accepting_gm(importing):
    async with open_channel() as channel:
        await channel.play(f"{importing('dan', 5)}\n{START}\ngm: /table accept\n{END}")
        await channel.play(f"{importing('dan', 5)}\n{importing('dan', 5, 'mace')}\n{START}")
        assert await used(channel) == {"broadsword": 5}

        await channel.play(importing("dan", 99))
        assert "no newer" in await channel.refused("gm: /table refresh")
        assert await used(channel) == {"broadsword": 5}
        await channel.play(f"{END}\n{START}")
        assert await used(channel) == {}

        await channel.play("gm: /table accept name:mace\ndan: /table delete name:mace")
        await channel.play(f"{END}\n{importing('dan', 99, 'mace')}")
        await channel.play(f"bo: /table accept name:mace\ndan: /table accept name:mace\n{START}")
        assert await used(channel) == {}
        await channel.play("gm: /gm share user:bo")
        assert await used(channel) == {"mace": 99}


async def test_the_button_accepts_only_the_version_that_it_announced(importing):
    async with open_channel() as channel:
        await channel.play(START + importing("dan", 5))
        home = channel.table.channel
        channel.table.move_to("elsewhere")
        await channel.play(importing("dan", 99))
        channel.table.channel = home
        assert "replaced or deleted" in await channel.refused("gm: click Accept")
        assert await used(channel) == {}


async def test_a_managers_word_holds_for_every_fight(importing):
    async with open_channel() as channel:
        channel.table.user("boss", manager=True)
        await channel.play(f"{importing('boss', 1, 'axe')}\n{importing('dan', 2, 'mace')}")
        assert "all fights" in await channel.play("boss: /table accept name:mace")
        await channel.play(f"{START}\n{importing('dan', 3)}\nboss: /table accept")
        assert await used(channel) == {"axe": 1, "mace": 2, "broadsword": 3}
        await channel.play(f"{END}\n{importing('dan', 99, 'mace')}\n{START}")
        assert await used(channel) == {"axe": 1, "broadsword": 3}


async def test_the_gm_refreshes_and_drops_copies(importing):
    async with open_channel() as channel:
        await channel.play(f"{importing('gm', 5)}\n{START}")
        assert "/table refresh" in await channel.play(importing("gm", 6))
        assert "earlier version" in await channel.play("gm: /table list")
        assert await used(channel) == {"broadsword": 5}
        await channel.play("gm: /table refresh")
        assert await used(channel) == {"broadsword": 6}

        await channel.play("gm: /table drop name:broad\nrestart\ngm: /fight undo")
        assert "already" in await channel.refused("gm: /table drop name:broad")
        assert await used(channel) == {}
        await channel.play("gm: /table accept name:broad\ngm: /table delete name:broadsword")
        assert "has a copy" in await channel.play("gm: /table list")
        assert await channel.complete("gm", "table drop", "name") == ["broadsword"]
        await channel.play("gm: /table drop name:Broadsword")
        assert await used(channel) == {}


async def test_dropping_withdraws_the_acceptance(importing):
    async with open_channel() as channel:
        await channel.play(f"{START}\n{importing('dan', 99)}\ngm: click Accept")
        await channel.play(f"gm: /table drop name:broadsword\n{END}\n{START}")
        assert await used(channel) == {}


async def test_the_rules_see_a_change_of_tables_at_once():
    async with open_channel() as channel:
        await channel.play(f"""
            gm: /fight start system:tros
            gm: /fight add name:Ivan player:ivan
            gm: /fight add name:Boris
            gm: /fight round
            ivan: /act action:press
            gm: /act action:wait
            ivan: /table import file:{TESTS}/scenarios/tros-imported-tables.csv
        """)
        low = 'ivan: /attack target:Boris dice:2 aim:"low swing"'
        await channel.refused(low)
        await channel.play(f"gm: click Accept\n{low}")
        for name in await channel.complete("gm", "table drop", "name"):
            await channel.play(f'gm: /table drop name:"{name}"')
        await channel.play("gm: /act action:take")


async def test_a_forecast_leaves_out_a_table_that_waits(importing, monkeypatch):
    async with open_channel() as channel:
        await channel.play(f"{START}\n{importing('dan', 99)}\n{importing('gm', 5, 'mace')}")
        given = []

        async def run(seconds, forecast, fight, tables, *rest):
            given.extend(tables)
            raise TooSlow

        monkeypatch.setattr(channel.table.services.workers, "run", run)
        await channel.refused("gm: /fight forecast")
        assert given == ["mace"]


async def test_a_users_acceptances_are_exported_and_deleted(importing):
    async with open_channel() as channel:
        await channel.play(f"{importing('dan', 5)}\nbo: /table accept name:broad")
        await channel.play("bo: /privacy export")
        (row,) = json.loads(channel.files()["blotta-data.json"])["table_acceptances"]
        assert row == {"server": channel.table.guild.id, "table": "broadsword", "as_manager": 0}
        await channel.play('bo: /privacy delete\nbo: click "Delete my data"')
        assert not await channel.table.services.store.database.rows(
            "SELECT * FROM table_acceptances"
        )
        assert WAITS in await channel.play("bo: /fight start system:rolemaster")
