"""Saving and deleting macros, one change at a time."""

import asyncio
from collections.abc import Sequence

from bot.gateway.caller import Caller
from bot.library.rights import require_owner
from rules.dice.macros import check_macro
from rules.names import fold_key, nearest
from rules.refusal import Refusal
from rules.text import msg
from storage.macros import Macro, Macros

MOST_MACROS = 200


class MacroLibrary:
    def __init__(self, records: Macros) -> None:
        self._records, self._changing = records, asyncio.Lock()

    async def save(self, caller: Caller, macro: Macro) -> Macro | None:
        """Saves a macro, and returns the one that it replaces."""
        async with self._changing:
            usable = await self._records.usable(caller.guild_id, caller.user_id)
            old = next((each for each in usable if each.place == macro.place), None)
            if old:
                require_owner(caller, old.owner_id, old.name)
            adds = not old or old.owner_id != macro.owner_id
            if adds and await self._records.count(macro.owner_id) >= MOST_MACROS:
                raise Refusal(
                    msg("You can keep at most {most} macros. Delete one first.", most=MOST_MACROS)
                )
            # A server's macro must work for those who lack its author's own.
            known = reversed(within(usable, "server") if macro.guild_id else usable)
            check_macro(macro.name, macro.dice, {each.name: each.dice for each in known})
            await self._records.save(macro)
        return old

    async def delete(self, caller: Caller, name: str, scope: str | None) -> Macro:
        async with self._changing:
            usable = await self._records.usable(caller.guild_id, caller.user_id)
            macro = _named(within(usable, scope), name)
            require_owner(caller, macro.owner_id, macro.name)
            await self._records.delete(macro)
        return macro


def within(macros: Sequence[Macro], scope: str | None) -> list[Macro]:
    return [each for each in macros if scope in (None, "server" if each.guild_id else "me")]


def _named(macros: Sequence[Macro], name: str) -> Macro:
    for macro in macros:
        if fold_key(macro.name) == fold_key(name):
            return macro
    if not macros:
        raise Refusal(msg("There are no macros yet. `/macro save` makes one."))
    near = nearest(name, (macro.name for macro in macros))
    raise Refusal(msg("There is no such macro. The nearest are: {names}.", names=near))
