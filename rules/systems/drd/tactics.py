"""How the autopilot spends its actions."""

from rules.fight.model.options import ATTACK, TURN, Decision
from rules.fight.model.state import Move
from rules.fight.view.board import apparent_health, weakest_first
from rules.systems.drd.actions import Actor
from rules.systems.drd.attack import Attacker
from rules.systems.drd.blow import Strike
from rules.systems.drd.state import DrdFight

# It weighs this many of the weakest-looking foes.
_CONSIDERED = 4


def choose(fight: DrdFight, decision: Decision) -> Move | None:
    """Strikes where it does the most. An archer who faces only shields draws a dagger."""
    who, actor = fight[decision.who], Actor.asked(fight, decision)
    foes = next(iter(who.weapons.values())).reachable(fight, who, fight.foes(who))
    if decision.kind != TURN or not foes or actor.blocker(ATTACK):
        return None
    attacker = Attacker(fight, who, actor)
    if all(weapon.stopped_by_shields for weapon in attacker.weapons.values()):
        foes = [foe for foe in foes if foe.id not in attacker.sheltered]
    if not foes:
        return Move(action="ready", args={"weapon": "dagger"})
    weakest = weakest_first(fight, who, foes)
    plans = [
        Move(action=ATTACK, args={"target": foe.id, "weapon": name})
        for foe in weakest[:_CONSIDERED]
        for name in attacker.weapons
    ]
    return max(plans, key=lambda plan: _score(attacker.strike(plan.args)))


def _score(strike: Strike) -> float:
    """Roughly the damage to expect, and more against someone about to fall."""
    chance = strike.chance()
    damage = max(3 + 4 * chance + strike.weapon.damage, 1)
    return chance * damage / (0.5 + apparent_health(strike.fight, strike.target)[0])
