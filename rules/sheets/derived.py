"""From what was typed, and the effects on top of it, to a system's own sheet."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, Generic, Protocol, TypeVar

from rules.refusal import Refusal
from rules.sheets.fields import Field, Whole
from rules.sheets.parsing import FieldSet
from rules.sheets.stats import Change, Stats, merge
from rules.text import Keywords, msg

S = TypeVar("S")
_MOST_CACHED = 2048


class HasChanges(Protocol):
    @property
    def changes(self) -> tuple[Change, ...]: ...


class Typed(dict[str, Any]):
    """The typed fields by path, with ways to take a group of them."""

    def under(self, parent: str) -> Typed:
        prefix = parent + "."
        return Typed({k.removeprefix(prefix): v for k, v in self.items() if k.startswith(prefix)})

    def only(self, *names: str) -> dict[str, Any]:
        return {name: self[name] for name in names if name in self}

    def groups(self, parent: str) -> list[str]:
        """Returns the user's own names under `parent`, such as each of `attacks.NAME.kp`."""
        return list(dict.fromkeys(path.split(".")[0] for path in self.under(parent)))


class Sheets(Generic[S]):
    """Builds and caches sheets. `build` never refuses, so that a stored fight always opens.

    A sheet's attributes mirror its fields' paths, which is how `smi+=2` finds the value to move.
    """

    def __init__(self, fields: FieldSet, build: Callable[[Typed], S]) -> None:
        self.fields = fields
        self._build = build
        self._latest: dict[tuple[int, int], tuple[S, object, object]] = {}
        self._cached = lru_cache(_MOST_CACHED)(self._with_changes)

    def build(self, stats: Stats, effects: tuple[HasChanges, ...] = ()) -> S:
        """Returns the sheet of these stats, with the changes of the effects on top."""
        # A step asks hundreds of times, so the same objects are known without hashing them.
        key = id(stats), id(effects)
        if known := self._latest.get(key):
            return known[0]
        sheet = self._cached(stats, tuple(each for effect in effects for each in effect.changes))
        if len(self._latest) >= _MOST_CACHED:
            self._latest.clear()
        # Holding both keeps their ids from being used again.
        self._latest[key] = sheet, stats, effects
        return sheet

    def changed(self, stats: Stats, field: Field, change: Change) -> Stats:
        """Returns the stats with one change made, refusing to move a field that has no number."""
        if change.relative:
            now = self._number(stats, change.field)
            if now is None:
                path = Keywords(change.field)
                raise Refusal(msg("{field} has no number to change yet. Set it.", field=path))
            change = _moved(field, change, now)
        return merge(stats, [change])

    def derived(self, stats: Stats, path: str) -> object:
        """Returns what the sheet of these stats holds at a dotted path, or None."""
        value: object = self.build(stats)
        for part in path.split("."):
            value = value.get(part) if isinstance(value, Mapping) else getattr(value, part, None)
        return value

    def _with_changes(self, stats: Stats, changes: tuple[Change, ...]) -> S:
        for change in changes:
            if change.relative:
                found = self.fields.find(change.field)
                now = self._number(stats, change.field)
                if found is None or now is None:
                    continue
                change = _moved(found[0], change, now)
            stats = (*(pair for pair in stats if pair[0] != change.field),)
            if change.value is not None:
                stats += ((change.field, change.value),)
        return self._build(Typed(stats))

    def _number(self, stats: Stats, path: str) -> int | None:
        typed = dict(stats).get(path)
        value = self.derived(stats, path) if typed is None else typed
        return value if isinstance(value, int) else None


def _moved(field: Field, change: Change, now: int) -> Change:
    value = now + int(change.value or 0)
    if isinstance(field.kind, Whole):
        value = min(max(value, field.kind.low), field.kind.high)
    return Change(field=change.field, value=value)
