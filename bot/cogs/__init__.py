"""One cog per command group: options in, intent out."""

from bot.cogs.base import Cog
from bot.cogs.check import CheckCog
from bot.cogs.fight import FightCog
from bot.cogs.gm import GmCog
from bot.cogs.gm_panel import GmPanel
from bot.cogs.moves import MovesCog
from bot.cogs.presses import Presses

COGS: tuple[type[Cog], ...] = (
    FightCog,
    MovesCog,
    CheckCog,
    Presses,
    GmCog,
    GmPanel,
)
