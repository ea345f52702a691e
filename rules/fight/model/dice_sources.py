"""Dice whose faces are known beforehand: a script's, or those rolled at a real table."""

import re
from collections import deque
from collections.abc import Collection, Iterable

from rules.fight.model.context import ByHand, Dice, Draw
from rules.names import fold
from rules.refusal import Refusal
from rules.text import Notation, msg


class ScriptedDice:
    """Gives the faces queued for a roller and purpose, and otherwise asks `rest`."""

    def __init__(self, rest: Dice) -> None:
        self._rest = rest
        self._queues: dict[tuple[str, str], deque[int]] = {}

    def queue(self, name: str, purpose: str, faces: Iterable[int]) -> None:
        self._queues.setdefault((fold(name), purpose), deque()).extend(faces)

    def unused(self) -> dict[tuple[str, str], list[int]]:
        return {key: list(faces) for key, faces in self._queues.items() if faces}

    def faces(self, draw: Draw) -> list[int]:
        queue = self._queues.get((fold(draw.name), draw.purpose), deque())
        faces = [queue.popleft() for _ in range(min(draw.dice, len(queue)))]
        if wrong := [face for face in faces if not 1 <= face <= draw.sides]:
            roll = f"{draw.name} rolls a d{draw.sides} for {draw.purpose}"
            raise ValueError(f"{roll}, not {wrong[0]}")
        missing = draw.dice - len(faces)
        return faces + self._rest.faces(draw._replace(dice=missing)) if missing else faces


class FacesNeeded(Exception):
    """The step waits for a player's own dice. Run it again with `so_far` and their faces."""

    def __init__(self, draw: Draw, so_far: list[tuple[Draw, list[int], bool]]) -> None:
        super().__init__(draw)
        self.draw = draw
        self.so_far = so_far


class PhysicalDice:
    """Asks for the faces of those who roll by hand.

    Each draw in `known` is a request, its faces and whether they were rolled by hand. The bot's
    own rolls are among them, so that running the step again doesn't roll them anew.
    """

    def __init__(
        self, rest: Dice, by_hand: Collection[int], known: Iterable[tuple[Draw, list[int], bool]]
    ) -> None:
        self._rest, self._by_hand, self._known = rest, by_hand, list(known)
        self._so_far: list[tuple[Draw, list[int], bool]] = []

    def faces(self, draw: Draw) -> list[int]:
        found = next((known for known in self._known if known[0] == draw), None)
        if found:
            self._known.remove(found)
        elif draw.roller in self._by_hand:
            raise FacesNeeded(draw, self._so_far + self._known)
        else:
            found = (draw, self._rest.faces(draw), False)
        self._so_far.append(found)
        return ByHand(found[1]) if found[2] else list(found[1])


def read_faces(typed: str, draw: Draw) -> list[int]:
    """Returns the faces that a player typed. A d10 shows 10 as 0, and percentile dice 100 as 00."""
    parts = re.split(r"[\s,;+]+", fold(typed).strip(" ,;+"))
    numbers = [int(part) if re.fullmatch(r"[0-9]{1,7}", part) else -1 for part in parts]
    faces = [draw.sides if n == 0 and draw.sides in (10, 100) else n for n in numbers]
    for part, face in zip(parts, faces, strict=True):
        if not 1 <= face <= draw.sides:
            die = Notation(f"d{draw.sides}")
            raise Refusal(msg("A {die} can't show “{face}”.", die=die, face=part[:20]))
    if len(faces) != draw.dice:
        reason = msg("Faces needed: {needed}. Given: {given}.", needed=draw.dice, given=len(faces))
        raise Refusal(reason)
    return faces
