"""How the autopilot attacks. It defends by the options' own scores."""

from rules.fight.decisions import offers
from rules.fight.model.options import ATTACK, TURN, Decision, Option, Pick, open_choices
from rules.fight.model.state import Argument, Move
from rules.fight.view.board import weakest_first
from rules.systems.dod import aiming, items, rolls
from rules.systems.dod.body import LOCATIONS, VITAL
from rules.systems.dod.state import FRAMES, Attack, DodFight, Fighter, Interrupt

# How much a hit there does towards ending the fight.
_SCORES = {"head": 3.0, "abdomen": 3.0, "chest": 2.3, "right-arm": 1.4, "random": 1.9}


def choose(fight: DodFight, decision: Decision) -> Move | None:
    """Attacks the weakest-looking foe, at the spot with the best chance of felling them."""
    who = fight[decision.who]
    foe = _weakest_foe(fight, who) if decision.kind == TURN else None
    if foe is None:
        return None
    attack = next((o for o in offers.options(fight, decision) if o.action == ATTACK), None)
    if attack is None:
        return Move(action="aim", args={"target": foe.id})
    weapon = _first_weapon(fight, attack)
    given: dict[str, Argument] = {"target": foe.id, "weapon": weapon}
    if foe.simple_body:
        return Move(action=ATTACK, args=given)
    ranged = items.weapons(fight, who)[weapon].ranged
    closed = aiming.closed_by(fight, foe, fight.position(who.id, foe.id).arc)
    if not (ranged or foe.id in who.now.openings or closed):
        return Move(action=ATTACK, args=given | {"how": "look"})
    plan = Attack(by=who.id, targets=(foe.id,), weapon=weapon)
    spots = ("random", *LOCATIONS) if ranged else LOCATIONS
    best = max(spots, key=lambda spot: _score(fight, plan.but(aim=spot)))
    return Move(action=ATTACK, args=given | {"aim": best})


def _first_weapon(fight: DodFight, attack: Option) -> str:
    assert attack.params
    weapons = next(iter(attack.params({})))
    assert isinstance(weapons, Pick)
    return str(open_choices(fight, weapons)[0].value)


def _weakest_foe(fight: DodFight, who: Fighter) -> Fighter | None:
    frame = FRAMES.top(fight)
    foes = [fight[frame.against]] if isinstance(frame, Interrupt) else fight.foes(who)
    longest = max(items.usable(fight, who), key=lambda weapon: (weapon.ranged, weapon.reach))
    return next(iter(weakest_first(fight, who, longest.reachable(fight, who, foes))), None)


def _score(fight: DodFight, attack: Attack) -> float:
    """Rates an attack. Everyone has seen where the foe was hit, and a second blow does more."""
    spot, foe = attack.aim or "", fight[attack.target]
    score = _SCORES.get(spot, 1.0) * (2 if spot in VITAL and foe.harmed(f"kp.{spot}") > 0 else 1)
    return rolls.percent(aiming.chance(fight, attack)) * score
