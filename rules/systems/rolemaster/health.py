"""Hits, and what their loss brings (RM-21)."""

from rules.fight.model.state import State
from rules.fight.model.tally import Tally, Term
from rules.systems.rolemaster import load
from rules.systems.rolemaster.state import Fighter, RmFight
from rules.text import Word, msg

ROUNDS_TO_DIE = 6


def hits_left(who: Fighter) -> int:
    return who.sheet.max_hits - who.harmed("hits")


def share_left(who: Fighter) -> float:
    return hits_left(who) / who.sheet.max_hits if who.harm else 1.0


def quarters_lost(who: Fighter) -> int:
    """Returns how many of the marks 25%, 50% and 75% the lost hits exceed."""
    lost = who.harmed("hits")
    if lost <= 0 or who.immune("pain"):
        return 0
    return min((4 * lost - 1) // who.sheet.max_hits, 3)


def state_by_wounds(fight: RmFight, who: Fighter) -> State:
    if who.harmed("dead"):
        return "dead"
    return "out" if who.harmed("unconscious") or hits_left(who) < 0 else "fighting"


def rounds_to_die(who: Fighter) -> int | None:
    """Returns the rounds that a mortal critical, or hits below −Co, leave the fighter."""
    if not who.harm or who.state == "dead":
        return None
    bled_out = who.state == "out" and hits_left(who) < -who.sheet.constitution
    return min(filter(None, (who.harmed("dying"), bled_out * ROUNDS_TO_DIE)), default=None)


def hindrances(who: Fighter) -> list[Term]:
    """Returns the terms that wounds take from all actions."""
    return [
        Term("RM-21", -10 * quarters_lost(who), msg("hits lost")),
        Term("RM-20", -who.harmed("penalty"), msg("wounds")),
        Term("RM-20", who.sheet.action_mod, Word("effects")),
    ]


def bleeding(who: Fighter) -> Tally:
    """Returns the hits that the fighter loses each round (RM-20)."""
    hits = who.harmed("bleeding")
    terms = (Term("RM-20", hits, msg("wounds")),) if hits else ()
    return Tally(who.id, "bleeding", hits, terms, private=True)


def burden(fight: RmFight, who: Fighter) -> Term:
    """Returns the load penalty, which applies to OB, manoeuvres and Riding, but not DB (RM-2)."""
    return Term("RM-2", load.load_penalty(fight, who).total, Word("load"))
