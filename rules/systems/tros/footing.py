"""What keeps a fighter from moving away: a pinned foot, or a blow that is under way."""

from rules.fight.model.options import Refusals
from rules.refusal import Refusal, refuse_if
from rules.systems.tros.state import Fighter, TrosFight
from rules.text import msg


def pinned_blocker(who: Fighter) -> Refusal | None:
    """Refuses footwork to someone whose foot is pinned (TROS-18)."""
    reason = msg("{who} is pinned to the ground by the foot.", who=who.ref)
    return refuse_if(who.harmed("pinned"), "TROS-18", reason)


def flight_blockers(fight: TrosFight, who: Fighter) -> Refusals:
    """Returns the rules against fleeing. When both attack, neither can leave before the blows."""
    declared = any(attack.target == who.id for attack in fight.attacks)
    races = any(b.racing and b.other(who.id) in b.leads for b in fight.bouts_of(who.id))
    reason = msg("The blow that is under way comes first.")
    return pinned_blocker(who), refuse_if(declared or races, "TROS-3", reason)
