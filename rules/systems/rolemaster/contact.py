"""Base contact: who has closed with whom this round (RM-9, RM-10)."""

from collections.abc import Iterable

from rules.fight.decisions.targets import engaged_first
from rules.fight.toolkit.bookkeeping import note
from rules.systems.rolemaster.state import Fighter, RmFight, RmPlay


def make(play: RmPlay, who: int, target: int) -> None:
    """Records that a move ended in contact. One with someone hidden changes no initiative."""
    met = play[target]
    if met.hidden or play[who].hidden:
        return
    hostile = any(foe.id == who for foe in play.fight.foes(met))
    contacted_by = (*met.now.contacted_by, who)
    note(play, target, contacted_by=contacted_by, closed_on=met.now.closed_on or hostile)
    play.update(closers=(*play.fight.closers, who))


def closing_foes(fight: RmFight, who: Fighter) -> list[Fighter]:
    """Returns the standing foes in view who have made contact with anyone."""
    closers = {*fight.closers, *who.now.contacted_by}
    return [foe for foe in fight.foes(who) if foe.id in closers] if closers else []


def nearest_first(who: Fighter, foes: Iterable[Fighter]) -> list[Fighter]:
    """Sorts foes: the one charged, those last fought, those in new contact, and the rest."""
    charged = who.now.charge and who.now.charge.target
    touching = sorted(
        foes, key=lambda foe: not (foe.id in who.now.contacted_by or who.id in foe.now.contacted_by)
    )
    return sorted(engaged_first(who, touching), key=lambda foe: foe.id != charged)
