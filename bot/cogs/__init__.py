"""One folder per command group: options in, intent out. Each lists its cogs as `COGS`."""

import pkgutil
from importlib import import_module

from bot.cogs.base import Cog


def cog_types() -> list[type[Cog]]:
    modules = (import_module(f"{__name__}.{each.name}") for each in pkgutil.iter_modules(__path__))
    return [cog for module in modules for cog in getattr(module, "COGS", ())]
