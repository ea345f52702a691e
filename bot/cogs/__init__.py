"""One cog per command group: options in, intent out. A module here names its own as `COG`."""

import pkgutil
from importlib import import_module

from bot.cogs.base import Cog


def cog_types() -> list[type[Cog]]:
    modules = (import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__))
    return [module.COG for module in modules if hasattr(module, "COG")]
