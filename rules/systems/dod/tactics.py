"""How the autopilot attacks. It defends by the options' own worth."""

from rules.fight import offers
from rules.fight.arguments import Reader
from rules.fight.board import apparent_health
from rules.fight.options import ATTACK, TURN, Decision
from rules.fight.state import Move
from rules.systems.dod import aiming, rolls
from rules.systems.dod.body import LOCATIONS
from rules.systems.dod.state import DodFight, Interrupt

# How much a hit there does towards ending the fight.
_WORTH = {"head": 2.0, "abdomen": 2.0, "chest": 1.7, "right-arm": 1.4}


def choose(fight: DodFight, decision: Decision) -> Move | None:
    """Goes for the weakest-looking foe, at the spot with the best chance of felling him."""
    if decision.kind != TURN:
        return None
    who = fight[decision.who]
    attack = next((o for o in offers.options(fight, decision) if o.action == ATTACK), None)
    frame = fight.frames[-1] if fight.frames else None
    foes = [fight[frame.against]] if isinstance(frame, Interrupt) else fight.foes(who)
    if not foes:
        return None
    # Counting from his own number spreads a mob over equally healthy foes.
    start = who.id % len(foes)
    foe = min(foes[start:] + foes[:start], key=lambda c: apparent_health(fight, c)[0])
    if attack is None or attack.preview is None:
        return Move(action="aim", args={"target": foe.id})
    reader = Reader(fight)
    unseen = foe.id not in who.now.openings and not aiming.closed_by(fight, foe, "front")
    look = Move(action=ATTACK, args={"target": foe.id, "how": "look"})
    if unseen and not foe.simple_body and reader.fits(attack, look.args):
        return look
    best, most = None, 0.0
    for spot in ("random", *LOCATIONS) if not foe.simple_body else (None,):
        args = reader.fits(attack, {"target": foe.id, "aim": spot})
        if args:
            worth = rolls.percent(attack.preview(args).why[0]) * _WORTH.get(spot or "", 1.0)
            worth *= 1.4 if spot == "random" else 1.0
            best, most = (args, worth) if worth > most else (best, most)
    return Move(action=ATTACK, args=best) if best else None
