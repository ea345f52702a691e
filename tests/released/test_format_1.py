"""What was stored in format 1 opens whole, and its fights play on."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from storage import schema
from tests.support.channel import open_channel

FOLDER = Path(__file__).parent / "format-1"

PLAYING_ON = {
    "dod": """
        expect asks Åke
        expect Åke kp.left-leg 2
        dice Orc attack 19
        dice Åke parry 18
        anna: /parry
        expect Åke parry_chance 17
        gm: /fight undo
        gm: /fight undo
        expect asks Orc
        gm: /fight end
        gm: click "End the fight"
        anna: /character show
        expect anna sees "8/10"
    """,
    "drd": """
        expect asks Skřet
        anna: /act action:trigger
        gm: /fight next
        expect asks Jitka
    """,
    "rolemaster": """
        expect asks Gark
        gm: /parry amount:0
        dice Dan attack 50
        anna: /attack target:Gark
        expect Dan ob 35
        expect Gark hits 35
    """,
    "tros": """
        expect asks Борис
        gm: /act action:wait
        expect asks Иван
        expect Иван pool 10
    """,
    "plain": """
        expect asks Ada
        expect Ada hp 12
        anna: /act action:pass
        anna: /fight log
        expect asks Lurker
        expect anna never-sees "Lurker"
    """,
}


@pytest.fixture
def database(tmp_path):
    return Path(shutil.copy(FOLDER / "blotta.sqlite", tmp_path / "blotta.db"))


@pytest.mark.parametrize("system", PLAYING_ON)
async def test_a_fight_stopped_at_an_open_decision_plays_on(database, system):
    async with open_channel(database) as channel:
        channel.table.move_to(system)
        await channel.play(PLAYING_ON[system])


async def test_macros_and_tables_are_there(database):
    async with open_channel(database) as channel:
        assert "= 9" in await channel.play("dice anna roll 6\nanna: /roll dice:svärd+2")
        assert "= 15" in await channel.play("dice bo roll 6 5 4 1\nbo: /roll dice:ability")
        assert "Tappar vapnet" in await channel.play("bo: /table roll name:fumbles roll:9")


@pytest.mark.parametrize("kind", ["json", "csv"])
async def test_exported_files_import(kind):
    async with open_channel() as channel:
        await channel.play(f"bo: /character import file:{FOLDER}/character.{kind}")
        await channel.play(f"bo: /table import file:{FOLDER}/tables.{kind}")
        await channel.play("gm: /fight start system:dod\nbo: /fight join\nexpect Åke kp 10")
        await channel.play(
            "dice Åke check 15\nbo: /check skill:broadsword\nexpect Åke check_chance 15"
        )
        listed = await channel.play("bo: /table list")
        assert all(name in listed for name in ("practice-sword", "slash", "fumbles"))


def test_a_migration_is_preceded_by_a_backup_and_is_whole_or_not_at_all(database, monkeypatch):
    def read(path, sql):
        with closing(sqlite3.connect(path)) as connection:
            return connection.execute(sql).fetchone()[0]

    released = schema.migrations()
    broken = (900, "DELETE FROM macros; SELECT no_such_function();")
    monkeypatch.setattr(schema, "migrations", lambda: [*released, broken])
    with pytest.raises((sqlite3.Error, schema.CannotOpen)):
        schema.migrate(database)
    assert read(database, "SELECT count(*) FROM macros") == 2

    monkeypatch.setattr(schema, "migrations", lambda: [*released, (900, "DELETE FROM macros;")])
    schema.migrate(database)
    assert read(database, "SELECT count(*) FROM macros") == 0
    backups = list(database.parent.glob("blotta.db.before-*[0-9]"))
    assert backups and all(read(each, "SELECT count(*) FROM macros") == 2 for each in backups)
