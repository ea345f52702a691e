"""The round: initiative, then three slots of regular turns and extras (DOD-6, DOD-7)."""

from rules.fight.effects import end_round, end_turn, start_turn
from rules.systems.dod import actions, initiative, items, wounds
from rules.systems.dod.blow import resolve
from rules.systems.dod.budget import SLOTS
from rules.systems.dod.state import (
    Attack,
    DodFight,
    DodPlay,
    Fighter,
    Hit,
    Interrupt,
    ThisRound,
    Turn,
    note,
    pop,
    push,
)
from rules.text import msg


def start_round(play: DodPlay) -> None:
    play.update(slot=0, turn=None, called=(), frames=())
    duel = play.fight.switches.get("duel")
    for fighter in play.fight.present:
        play.change(fighter.id, now=ThisRound(), initiative=fighter.initiative if duel else None)
        if fighter.state != "dead" and not fighter.gone:
            wounds.bleed(play, fighter)
    _admit(play)


def abandon(play: DodPlay) -> None:
    play.update(frames=(), turn=None)


def advance(play: DodPlay) -> None:
    if play.fight.playing:
        _admit(play)
    while play.fight.frames and _settle_frame(play):
        pass
    while play.fight.playing and not play.fight.frames and _move_on(play):
        pass


def has_turn(fight: DodFight, who: Fighter, turn: Turn) -> bool:
    resting = who.now.passed == fight.slot or initiative.is_waiting(fight, who)
    return who.can_act and not resting and who.budget.has(turn.pays, fight.slot)


def up_next(fight: DodFight) -> int | None:
    """Whose turn follows the present one in this slot, or opens the next."""
    now = fight.turn.who if fight.turn else None
    others = [c for c in initiative.order(fight) if c.id != now]
    for pays in ("regular", "extra"):
        for c in others:
            uncalled = pays == "extra" or c.id not in fight.called
            if uncalled and has_turn(fight, c, Turn(who=c.id, pays=pays)):
                return c.id
    later = (c for c in initiative.order(fight) if c.can_act and fight.slot + 1 in c.budget.regular)
    return next((c.id for c in later if not initiative.is_waiting(fight, c)), None)


def _admit(play: DodPlay) -> None:
    """Gives this round's actions to those who have none yet: everyone at first, then newcomers."""
    counted = []
    for fighter in play.fight.standing:
        if fighter.budget.round != play.fight.round:
            counted.append((fighter, actions.deal(play, fighter.id)))
        elif (typed := fighter.sheet.actions) and typed != fighter.budget.total:
            budget = fighter.budget
            left = max(budget.left + typed - budget.total, 0)
            play.change(fighter.id, budget=budget.with_left(left, play.fight.slot).but(total=typed))
    for hidden in (False, True):
        if group := [(c, tally) for c, tally in counted if c.hidden == hidden]:
            counts = tuple(msg("{who} {count}", who=c.ref, count=t.total) for c, t in group)
            play.tell("dod.actions", *(tally for _, tally in group), counts=counts)
    for fighter in play.fight.standing:
        unasked = play.fight.slot or fighter.sheet.fixed_initiative is not None
        if fighter.initiative is None and unasked:
            initiative.roll(play, fighter.id)
            _hold_latecomer(play, play[fighter.id])


def _hold_latecomer(play: DodPlay, who: Fighter) -> None:
    """A newcomer acts in this slot only if his initiative is still to come."""
    turn = play.fight.turn
    if turn and (turn.pays == "extra" or initiative.beats(who, play[turn.who])):
        note(play, who.id, passed=play.fight.slot)


def _settle_frame(play: DodPlay) -> bool:
    """Deals with the top frame if nobody has a say in it."""
    fight = play.fight
    frame = fight.frames[-1]
    if isinstance(frame, Attack):
        return _settle_attack(play, frame)
    if isinstance(frame, Hit):
        if fight[frame.target].can_defend:
            return False
        pop(play)
        if not fight[frame.target].gone:
            wounds.suffer(play, frame)
        return True
    if _may_interrupt(fight, frame):
        return False
    pop(play)
    return True


def _settle_attack(play: DodPlay, attack: Attack) -> bool:
    fight = play.fight
    who, target = fight[attack.by], fight[attack.targets[0]]
    weapon = items.weapons(fight, who).get(attack.weapon)
    able = weapon and who.can_act and items.is_usable(fight, who, weapon)
    if not (able or (weapon and attack.free and not who.removed)) or not actions.can_pay(
        fight, who, attack.pays
    ):
        pop(play)
        if not who.removed:
            play.tell("dod.attack.dropped", who=who)
    elif target.gone or (not target.fighting and not attack.free):
        pop(play)
        if attack.targets[1:]:
            push(play, attack.but(targets=attack.targets[1:]))
    elif not target.can_defend:
        resolve(play, attack)
    else:
        return False
    return True


def _may_interrupt(fight: DodFight, interrupt: Interrupt) -> bool:
    who = fight[interrupt.who]
    pays_with = actions.can_pay(fight, who, "regular" if interrupt.kind == "first" else "any")
    foe = fight[interrupt.against]
    return who.can_act and foe.fighting and not foe.hidden and pays_with


def _move_on(play: DodPlay) -> bool:
    """Takes one step towards the next turn. False once someone must decide."""
    fight = play.fight
    if fight.slot == 0:
        if any(c.initiative is None for c in fight.standing):
            return False
        initiative.break_ties(play)
        _open_slot(play, 1)
    elif fight.turn:
        if has_turn(fight, fight[fight.turn.who], fight.turn):
            return False
        note(play, fight.turn.who, had_turn=True, facing=None)
        play.update(turn=None)
        end_turn(play, fight.turn.who)
    elif not _call_next(play):
        _open_slot(play, fight.slot + 1)
    return True


def _call_next(play: DodPlay) -> bool:
    """Everyone's regular turn in initiative order, and then those who can still use an extra."""
    order = [c.id for c in initiative.order(play.fight) if c.fighting]
    called = set(play.fight.called)
    for id in (id for id in order if id not in called):
        play.update(called=(*play.fight.called, id))
        start_turn(play, id)
        if _give_turn(play, Turn(who=id, pays="regular")):
            return True
        end_turn(play, id)
    return any(
        _give_turn(play, Turn(who=id, pays="extra")) for id in order if play[id].budget.extras
    )


def _give_turn(play: DodPlay, turn: Turn) -> bool:
    if has_turn(play.fight, play[turn.who], turn):
        play.update(turn=turn)
    return play.fight.turn is not None


def _open_slot(play: DodPlay, slot: int) -> None:
    over = slot > SLOTS
    budgets = {
        id: c.but(budget=c.budget.emptied() if over else c.budget.in_slot(slot))
        for id, c in play.fight.combatants.items()
    }
    play.update(combatants=budgets, slot=min(slot, SLOTS), called=())
    if over:
        end_round(play)
