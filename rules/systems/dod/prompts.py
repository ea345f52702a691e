"""Who is asked what."""

from collections.abc import Sequence

from rules.fight.model.options import TURN, Decision, Option
from rules.fight.toolkit.initiative import initiative_decision, initiative_option
from rules.systems.dod import aiming, defence, initiative, rolls, turn
from rules.systems.dod.state import FRAMES, Attack, DodFight, Fighter, Hit, Interrupt
from rules.text import Text, Word, msg


def decisions(fight: DodFight) -> Sequence[Decision]:
    if fight.frames:
        return [_for_frame(fight, fight.frames[-1])]
    if not fight.playing:
        return []
    if fight.turn is None:
        return [initiative_decision(c) for c in fight.standing if c.initiative is None]
    who = fight[fight.turn.who]
    prompt = msg("{who} to act.", who=who.ref)
    if fight.turn.pays == "extra":
        prompt = msg("{who} may use an extra action.", who=who.ref)
    detail = f"{fight.slot}.{fight.turn.pays}"
    return [Decision(who.id, TURN, _how_to_strike(fight, who) or prompt, ("pass",), detail)]


def options(fight: DodFight, decision: Decision) -> Sequence[Option]:
    frame = FRAMES.top(fight)
    if isinstance(frame, Attack):
        return defence.defence_options(fight, frame)
    if isinstance(frame, Hit):
        return defence.hit_options(fight, frame)
    if frame:
        return turn.interrupt_options(fight, frame)
    if fight.turn is None:
        return [initiative_option(decision.who, initiative.roll)]
    return turn.turn_options(fight, fight[decision.who], fight.turn.pays)


def _for_frame(fight: DodFight, frame: Attack | Hit | Interrupt) -> Decision:
    depth = str(len(fight.frames))
    if isinstance(frame, Attack):
        cl = aiming.chance(fight, frame)
        prompt = msg(
            "{who} attacks {target} ({how}), {chance}% to hit.",
            who=fight[frame.by].ref,
            target=fight[frame.target].ref,
            how=aiming.described(fight, frame.but(targets=(frame.target,))),
            chance=rolls.percent(cl),
        )
        defaults = ("parry", "dodge", "take")
        return Decision(frame.target, "defence", prompt, defaults, depth, reactive=True, why=(cl,))
    if isinstance(frame, Hit):
        prompt = msg(
            "{who} may roll with the blow to halve its {sp} SP. It costs an action.",
            who=fight[frame.target].ref,
            sp=frame.sp,
        )
        return Decision(frame.target, "hit", prompt, ("take",), depth, reactive=True)
    who, foe = fight[frame.who], fight[frame.against]
    prompt = msg("{who} may attack {target} now.", who=who.ref, target=foe.ref)
    detail = f"{frame.kind}.{depth}"
    return Decision(who.id, TURN, _how_to_strike(fight, who) or prompt, ("pass",), detail)


def _how_to_strike(fight: DodFight, who: Fighter) -> Text | None:
    begun = who.now.begun
    if not begun or not (target := fight.in_sight(begun.target)):
        return None
    opening = Word(aiming.opening(fight, who, target, fight.position_of(begun).arc) or "none")
    return msg(
        "How does {who} strike {target}? Opening: {location}.",
        who=who.ref,
        target=target.ref,
        location=opening,
    )
