"""How the autopilot spends its actions."""

from rules.fight.board import apparent_health
from rules.fight.options import ATTACK
from rules.fight.state import Move
from rules.systems.drd import actions, health, shields
from rules.systems.drd.actions import Purse
from rules.systems.drd.attack import Attacker
from rules.systems.drd.blow import Strike
from rules.systems.drd.state import Fighter

# It weighs this many of the weakest-looking foes.
_CONSIDERED = 4
_GUARDS_BELOW = 0.5


def choose(purse: Purse) -> Move | None:
    """Strikes where it does the most, and keeps its last action for a guard when badly hurt."""
    fight, who = purse.fight, purse.who
    foes = fight.foes(who)
    if not foes or purse.bar(ATTACK):
        return None
    if _should_guard(purse):
        return Move(action=shields.GUARD)
    attacker = Attacker(purse)
    if all(weapon.missile for weapon in attacker.weapons.values()):
        foes = [foe for foe in foes if foe.id not in attacker.sheltered]
    if not foes:
        return Move(action="ready", args={"weapon": "dagger"})
    # Counting from his own number spreads a mob over equally healthy foes.
    start = who.id % len(foes)
    weakest = sorted(foes[start:] + foes[:start], key=lambda c: apparent_health(fight, c)[0])
    plans = [
        Move(action=ATTACK, args={"target": foe.id, "weapon": name})
        for foe in weakest[:_CONSIDERED]
        for name in attacker.weapons
    ]
    return max(plans, key=lambda plan: _worth(attacker.strike(plan.args)))


def _worth(strike: Strike) -> float:
    """Roughly the damage to expect, and more against someone about to fall."""
    chance = strike.chance()
    damage = max(3 + 4 * chance + strike.weapon.damage, 1)
    return chance * damage / (0.5 + apparent_health(strike.fight, strike.target)[0])


def _should_guard(purse: Purse) -> bool:
    fight, who = purse.fight, purse.who
    last = purse.pays == "turn" and actions.regular_left(fight, who) == 1 and not purse.extras
    # A guard that ends with the round may come too late to be of use.
    lasts = fight.follows("DRD-13") and fight.switches.get("guard_until") != "round"
    hurt = health.share_left(who) < _GUARDS_BELOW
    return last and lasts and hurt and who.can_defend and _has_struck_enough(who)


def _has_struck_enough(who: Fighter) -> bool:
    """A warrior's third attack is worth two."""
    wanted = 3 if who.sheet.profession == "warrior" else 2
    return who.now.spent.count(ATTACK) >= wanted and who.guard_round is None
