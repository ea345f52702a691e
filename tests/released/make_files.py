"""Makes a release's stored files, once: `python -m tests.released.make_files NEW_FOLDER`."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.backups import back_up
from tests.support.channel import open_channel

SAVED = """
anna: /character new name:Åke system:dod stats:"sty=16 smi=14 weapon=broadsword weapon.skill=15"
anna: /macro save name:svärd dice:1T8+1
anna: /macro save name:ability dice:4d6kh3 scope:server
gm: /table import name:practice-sword file:cases/tables/attack-danish-excel.csv
gm: /table import name:slash file:cases/tables/critical.csv
gm: /table import name:fumbles file:cases/tables/roll-table.csv
"""
FIGHTS = {
    "dod": """
        anna: /fight join
        gm: /fight add name:Orc preset:orc stats:initiative=30
        gm: /gm damage who:Åke amount:2 location:left-leg
        gm: /gm effect who:Åke name:Blessed stats:defence_mod=2 rounds:3
        gm: /fight round
        anna: /initiative
        gm: /attack target:Åke aim:head
    """,
    "drd": """
        gm: /fight add name:Jitka player:anna stats:"initiative=6 lives=20 weapon=broadsword"
        gm: /fight add name:Skřet stats:"initiative=1 lives=20 weapon=spear"
        gm: /fight round
        anna: /act action:condition text:"if he runs, I strike"
        anna: /act action:pass
    """,
    "rolemaster": """
        gm: /fight add name:Dan player:anna stats:"qu=70 weapon=broadsword weapon.ob=55"
        gm: /gm set who:Dan stats:weapon.table=practice-sword
        gm: /fight add name:Gark stats:"qu=30 hits=40 weapon=mace weapon.ob=40 armour.at=5"
        gm: /fight round
        gm: /fight next
        gm: /fight next
        anna: /parry amount:20
    """,
    "tros": """
        gm: /fight add name:Иван player:anna stats:weapon=sword
        gm: /fight add name:Борис stats:weapon=sword
        gm: /fight round
        anna: /act action:press
    """,
    "plain": """
        gm: /fight add name:Ada player:anna stats:"initiative=20 hp=12"
        gm: /fight add name:Lurker hidden:true stats:initiative=1
        gm: /fight round
    """,
}
EXPORTS = {
    "character.json": "anna: /character export format:json",
    "character.csv": "anna: /character export format:csv",
    "tables.json": "gm: /table export format:json",
    "tables.csv": "gm: /table export format:csv",
}


async def make(folder):
    with TemporaryDirectory() as scratch:
        async with open_channel(Path(scratch) / "blotta.db") as channel:
            await channel.play(SAVED)
            for name, line in EXPORTS.items():
                await channel.play(line)
                (data,) = channel.files().values()
                (folder / name).write_bytes(data)
            for system, script in FIGHTS.items():
                channel.table.move_to(system)
                await channel.play(f"gm: /fight start system:{system}\n{script}")
            back_up(channel.table.database, folder / "blotta.sqlite")


if __name__ == "__main__":
    new = Path(sys.argv[1])
    new.mkdir()
    asyncio.run(make(new))
