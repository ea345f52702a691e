"""Makes a database with accepted tables, once: `python -m tests.released.make_format_2 FOLDER`."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from storage.backups import back_up
from tests.support.channel import open_channel

SCRIPT = """
boss: /table import name:slash file:cases/tables/critical.csv
anna: /table import name:practice-sword file:cases/tables/attack-danish-excel.csv
anna: /table import name:broadsword file:cases/tables/broadsword.csv
anna: /table import name:mishaps file:cases/tables/roll-table.csv
boss: /table accept name:mishaps
gm: /table import name:fumbles file:cases/tables/fumble.csv
gm: /fight start system:rolemaster
gm: /table accept name:practice-sword
gm: /table drop name:fumbles
gm: /fight add name:Dan player:anna stats:"qu=70 weapon=broadsword weapon.ob=35"
gm: /gm set who:Dan stats:weapon.table=practice-sword
gm: /fight add name:Gark stats:"qu=30 hits=40 weapon=mace weapon.ob=40 armour.at=5"
gm: /fight round
anna: /act action:stand
gm: /act action:stand
dice anna roll 17
anna: /roll dice:1d20 show:blind
"""


async def make(folder):
    with TemporaryDirectory() as scratch:
        async with open_channel(Path(scratch) / "blotta.db") as channel:
            channel.table.user("boss", manager=True)
            await channel.play(SCRIPT)
            back_up(channel.table.database, folder / "blotta.sqlite")


if __name__ == "__main__":
    new = Path(sys.argv[1])
    new.mkdir()
    asyncio.run(make(new))
