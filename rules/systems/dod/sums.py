"""Sums as a player reads them, with each die in brackets: `7 + [1] = 8`."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.fight.model.play import Thrown
from rules.text import Value, msg

_MOST_FACES = 6
_ONLY_ADDS = re.compile(r"[\dd+ ]+(?:-\s*\d+)?")


class Part(NamedTuple):
    """One term of a sum. `shown` has no sign."""

    value: int
    shown: Value


def die(face: int) -> Part:
    return Part(face, msg("[{face}]", face=face))


def number(value: int, label: Value | None = None) -> list[Part]:
    """Returns a number's part, or none for 0."""
    shown = abs(value) if label is None else msg("{n} ({what})", n=abs(value), what=label)
    return [Part(value, shown)] if value else []


def dice(notation: str, thrown: Thrown) -> list[Part]:
    """Returns each face and what is added to them, or only the total of many or unusual dice."""
    if len(thrown.faces) > _MOST_FACES or not _ONLY_ADDS.fullmatch(notation):
        return number(thrown.total)
    return [*map(die, thrown.faces), *number(thrown.total - sum(thrown.faces))]


def written(parts: Sequence[Part]) -> Value:
    """Returns the sum with its result. A single part needs none."""
    if len(parts) < 2:
        return _joined(parts)
    return msg("{sum} = {total}", sum=_joined(parts), total=sum(part.value for part in parts))


def _joined(parts: Iterable[Part]) -> Value:
    text: Value | None = None
    for value, shown in parts:
        if value < 0:
            text = msg("{left} − {right}", left=0 if text is None else text, right=shown)
        else:
            text = shown if text is None else msg("{left} + {right}", left=text, right=shown)
    return 0 if text is None else text
