"""Choosing and telling a line of flavour. It draws no dice, and decides nothing."""

from typing import Literal, NamedTuple, TypeAlias

from rules.fight.model.play import AnyPlay
from rules.fight.model.state import Combatant
from rules.text import Text, msg

Weapon: TypeAlias = Literal["edge", "point", "blunt", "missile", "natural"]
Place: TypeAlias = Literal["head", "torso", "arm", "leg"]
# `out` and `death` must be what the rules have decided.
Severity: TypeAlias = Literal["heavy", "critical", "out", "death", "fumble"]


class Moment(NamedTuple):
    """What a line is about. A weapon or place that the rules don't know is None."""

    severity: Severity
    weapon: Weapon | None = None
    place: Place | None = None


def tell_flavour(
    play: AnyPlay, moment: Moment, who: Combatant, target: Combatant | None, at: int | None = None
) -> None:
    """Tells a line about `who`'s blow or fumble, as event number `at` or else last."""
    if play.fight.switches.get("flavour") is False:
        return
    line: Text = msg("{who} strikes hard.", who=who.ref)
    play.update(flavour_told=play.fight.flavour_told + 1)
    play.tell_at(len(play.events) if at is None else at, "flavour", text=line)
