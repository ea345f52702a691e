"""How the autopilot attacks. It defends by the options' own worth."""

from rules.fight import offers
from rules.fight.arguments import Reader
from rules.fight.board import apparent_health
from rules.fight.options import ATTACK, TURN, Args, Decision, Option
from rules.fight.state import Move
from rules.systems.dod import aiming, rolls
from rules.systems.dod.body import LOCATIONS
from rules.systems.dod.state import DodFight, Fighter, Interrupt

# How much a hit there does towards ending the fight.
_WORTH = {"head": 2.0, "abdomen": 2.0, "chest": 1.7, "right-arm": 1.4, "random": 1.4}


def choose(fight: DodFight, decision: Decision) -> Move | None:
    """Goes for the weakest-looking foe, at the spot with the best chance of felling him."""
    who = fight[decision.who]
    foe = _weakest_foe(fight, who) if decision.kind == TURN else None
    if foe is None:
        return None
    attack = next((o for o in offers.options(fight, decision) if o.action == ATTACK), None)
    if attack is None:
        return Move(action="aim", args={"target": foe.id})
    reader = Reader(fight)
    drafted = {param.name: value for param, value in reader.draft(attack, {})}
    given = {"target": foe.id, "weapon": drafted["weapon"]}
    if foe.simple_body:
        return Move(action=ATTACK, args=given)
    unseen = foe.id not in who.now.openings and not aiming.closed_by(fight, foe, "front")
    if unseen and reader.fits(attack, given | {"how": "look"}):
        return Move(action=ATTACK, args=given | {"how": "look"})
    aimed = (reader.fits(attack, given | {"aim": spot}) for spot in ("random", *LOCATIONS))
    best = max(filter(None, aimed), key=lambda args: _worth(attack, args), default=None)
    return Move(action=ATTACK, args=best) if best else None


def _weakest_foe(fight: DodFight, who: Fighter) -> Fighter | None:
    frame = fight.frames[-1] if fight.frames else None
    foes = [fight[frame.against]] if isinstance(frame, Interrupt) else fight.foes(who)
    # Counting from his own number spreads a mob over equally healthy foes.
    start = who.id % max(len(foes), 1)
    in_turn = foes[start:] + foes[:start]
    return min(in_turn, key=lambda foe: apparent_health(fight, foe)[0], default=None)


def _worth(attack: Option, args: Args) -> float:
    assert attack.preview
    return rolls.percent(attack.preview(args).why[0]) * _WORTH.get(args["aim"], 1.0)
