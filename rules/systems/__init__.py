"""The registry. A new system is one folder here and one line below."""

from functools import cache
from importlib import import_module

from rules.fight.system import AnySystem
from rules.fight.view.rulebook import Rulebook

TITLES = {
    "dod": "Drakar och Demoner",
    "drd": "Dračí doupě",
    "rolemaster": "Rolemaster",
    "tros": "The Riddle of Steel",
    "plain": "Any other game",
}


@cache
def system_named(name: str) -> AnySystem:
    """Raises `KeyError` for a name that isn't in `TITLES`."""
    if name not in TITLES:
        raise KeyError(name)
    system: AnySystem = import_module(f"{__name__}.{name}").SYSTEM
    return system


@cache
def rulebook_of(name: str) -> Rulebook:
    """Raises `KeyError` for a name that isn't in `TITLES`."""
    if name not in TITLES:
        raise KeyError(name)
    rulebook: Rulebook = import_module(f"{__name__}.{name}.rulebook").RULEBOOK
    return rulebook
