"""Pending attacks, hits and interrupts: carrying on with those in which nobody has a say."""

from rules.systems.dod import actions, items, telling, wounds
from rules.systems.dod.blow import resolve
from rules.systems.dod.state import FRAMES, Attack, DodFight, DodPlay, Frame, Hit, Interrupt


def settle(play: DodPlay) -> None:
    while play.fight.frames and not _needs_an_answer(play.fight, frame := play.fight.frames[-1]):
        if isinstance(frame, Attack):
            _resolve_unanswered(play, frame)
            continue
        FRAMES.pop(play)
        if isinstance(frame, Hit):
            _land(play, frame)


def abandon(play: DodPlay) -> None:
    """Attacks not yet rolled are dropped, but a blow that has hit still wounds."""
    frames = play.fight.frames
    play.update(frames=())
    for frame in reversed(frames):
        if isinstance(frame, Hit):
            _land(play, frame)
        elif isinstance(frame, Attack) and not play[frame.by].removed:
            play.tell("dod.attack.dropped", who=play[frame.by])


def _needs_an_answer(fight: DodFight, frame: Frame) -> bool:
    if isinstance(frame, Attack):
        return _can_strike(fight, frame) and fight[frame.target].can_defend
    if isinstance(frame, Hit):
        return wounds.may_roll_with(fight, frame)
    return _can_interrupt(fight, frame)


def _resolve_unanswered(play: DodPlay, attack: Attack) -> None:
    """Makes an attack undefended or drops it, when its target has no say in it."""
    who, target = play[attack.by], play[attack.target]
    able = _can_strike(play.fight, attack)
    if able and (target.fighting or (attack.free and not target.gone)):
        resolve(play, attack)
        return
    FRAMES.pop(play)
    if able and attack.targets[1:]:
        FRAMES.push(play, attack.but(targets=attack.targets[1:]))
    elif not who.removed and (attack.pays or not able):
        play.tell("dod.attack.dropped", who=who)


def _can_strike(fight: DodFight, attack: Attack) -> bool:
    who = fight[attack.by]
    weapon = items.weapons(fight, who).get(attack.weapon)
    if weapon is None or who.removed:
        return False
    able = who.can_act and items.is_usable(fight, who, weapon)
    return attack.free or (able and actions.can_pay(fight, who, attack.pays))


def _can_interrupt(fight: DodFight, interrupt: Interrupt) -> bool:
    who = fight[interrupt.who]
    able = who.can_act and actions.can_pay(fight, who, interrupt.pays)
    return able and fight.in_sight(interrupt.against) is not None


def _land(play: DodPlay, hit: Hit) -> None:
    if not play[hit.target].removed:
        wounds.suffer(play, hit, telling.resume(play, hit))
