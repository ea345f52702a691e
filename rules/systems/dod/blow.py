"""Rolling a declared attack against the chosen defence."""

from rules.dice.formula import highest
from rules.fight.model.tally import Tally, Term
from rules.fight.toolkit.bookkeeping import note
from rules.systems.dod import actions, aiming, items, rolls, wounds
from rules.systems.dod.gear import Weapon
from rules.systems.dod.parry import Parrier
from rules.systems.dod.rolls import Roll
from rules.systems.dod.state import FRAMES, Attack, DodPlay, Hit, Interrupt
from rules.text import Notation, Value, Word, msg


def resolve(
    play: DodPlay, attack: Attack, parry: tuple[Parrier, str, int] | None = None, dodged: int = 0
) -> None:
    """Rolls an attack. `parry` is who parries, with which weapon, and at what modifier."""
    weapon = items.weapons(play.fight, play[attack.by])[attack.weapon]
    target = attack.target
    cl = aiming.chance(play.fight, attack, Term("DOD-28", -dodged, Word("dodge")))
    _spend(play, attack, weapon)
    swing = rolls.roll(play, cl, "attack", weapon.skill)
    # DOD-23: a parry is neither rolled nor paid for against a perfect attack or a fumble.
    parried = None
    if parry and swing.result in ("success", "failure"):
        parried = _parry(play, *parry)
        if parried.succeeded and swing.succeeded:
            play.tell("dod.parried", who=play[target])
        if parried.result == "success":
            worn = (target, parry[0].weapons[parry[1]]) if swing.succeeded else (attack.by, weapon)
            _wear(play, attack, weapon, *worn)
    if attack.how == "sweep" and play[target].fighting:
        actions.lose(play, target)
        play.tell("dod.swept", who=play[target])
    if swing.result == "fumble":
        _fumble(play, attack.by)
    if parried and parried.result == "fumble":
        _fumble(play, target)
    if swing.succeeded and not (parried and parried.succeeded):
        _hit(play, attack, weapon, swing.result == "perfect")


def _spend(play: DodPlay, attack: Attack, weapon: Weapon) -> None:
    FRAMES.pop(play)
    if attack.targets[1:]:
        FRAMES.push(play, attack.but(targets=attack.targets[1:], pays=None))
    if attack.aimed:
        play.change(attack.by, aiming_at=None, aimed=0)
    if attack.pays:
        actions.pay(play, attack.by, attack.pays, weapon)
        now = play[attack.by].now
        doubled = now.doubled or attack.how == "double"
        note(play, attack.by, shot=now.shot or weapon.ranged, doubled=doubled)


def _parry(play: DodPlay, parrier: Parrier, name: str, mod: int) -> Roll:
    who, weapon = parrier.who, parrier.weapons[name]
    if parrier.by_reflex:
        note(play, who.id, reflexes=who.now.reflexes + 1)
    elif not parrier.free:
        actions.pay(play, who.id, parrier.pays, weapon)
    what = Word("reflex-parry" if parrier.by_reflex else "parry")
    return rolls.roll(play, parrier.chance(name, mod), "parry", weapon.skill, (what, weapon.label))


def _wear(play: DodPlay, attack: Attack, weapon: Weapon, owner: int, item: Weapon) -> None:
    """Lowers an item's BV by 1 if the KP damage is above it (DOD-26)."""
    bv = items.bv_left(play[owner], item)
    if not bv or not play.fight.follows("DOD-26"):
        return
    (kp,) = _damage(play, attack, weapon, ("kp",))
    if kp.total > bv:
        worn = items.bv(play.harm(owner, {items.wear_counter(item): 1}), item, "bv")
        kind = "dod.worn" if bv > 1 else "dod.broken"
        play.tell(kind, kp, worn, who=play[owner], weapon=item.label, kp=kp.total, bv=bv - 1)


def _fumble(play: DodPlay, who: int) -> None:
    """Takes an action for a fumble (DOD-13), and lets those who waited for it attack (DOD-12)."""
    actions.lose(play, who)
    play.tell("dod.fumble", who=play[who])
    for waiter in play.fight.standing:
        if waiter.now.stance and waiter.now.stance.against == who:
            FRAMES.push(play, Interrupt(kind="riposte", who=waiter.id, against=who, pays="any"))


def _hit(play: DodPlay, attack: Attack, weapon: Weapon, perfect: bool) -> None:
    """Deals a hit's damage. A perfect attack does the maximum and ignores armour (DOD-31)."""
    target = play[attack.target]
    location, placed = aiming.landing(play, attack, weapon)
    kp, sp = _damage(play, attack, weapon, ("kp", "sp"), perfect)
    if not perfect:
        against_kp, against_sp = target.sheet.armour.absorbs(location)
        kp = kp.then("DOD-31", max(kp.total - against_kp, 0), Word("armour"))
        sp = sp.then("DOD-31", max(sp.total - against_sp, 0), Word("armour"))
    if target.immune("pain"):
        sp = sp.then("GM", 0, Word("immune"))
    where = Word(location or "body")
    found = Tally(attack.by, "location", where.key, placed)
    play.tell("dod.hit", found, kp, sp, target=target, location=where, kp=kp.total, sp=sp.total)
    hit = Hit(by=attack.by, target=target.id, location=location, kp=kp.total, sp=sp.total)
    rollable = hit.sp and not weapon.ranged and play.fight.follows("DOD-27")
    if rollable and wounds.may_roll_with(play.fight, hit):
        FRAMES.push(play, hit)
    else:
        wounds.suffer(play, hit, told=True)


def _damage(
    play: DodPlay, attack: Attack, weapon: Weapon, kinds: tuple[str, ...], perfect: bool = False
) -> list[Tally]:
    """Rolls damage. One melee bonus is added to both kinds (DOD-30), doubled by DOD-20."""
    who = play[attack.by]

    def throw(rule: str, purpose: str, dice: str) -> Term:
        if perfect:
            play.faces(who.id, purpose, 0, 1)
            return Term(rule, highest(dice), msg("{dice} at its highest", dice=Notation(dice)))
        thrown = play.roll(who.id, purpose, dice)
        label: Value = msg("{dice} [{faces}]", dice=Notation(dice), faces=thrown.faces[:12])
        return Term(rule, thrown.total, label if thrown.faces else Word(purpose))

    rolled = {kind: throw("DOD-31", kind, getattr(weapon, kind)) for kind in kinds}
    bonus = []
    if not weapon.ranged and play.fight.follows("DOD-30"):
        bonus.append(throw("DOD-30", "bonus", who.sheet.damage_bonus))
        if attack.how == "sweep":
            bonus.append(Term("DOD-20", bonus[0].value, Word("sweep")))
    tallies = [
        play.fight.tally(who.id, f"{kind}_damage", term, *bonus, *who.modifiers(kind))
        for kind, term in rolled.items()
    ]
    return [tally.then("DOD-31", max(tally.total, 0), msg("at least 0")) for tally in tallies]
