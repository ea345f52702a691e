"""Taking damage, bleeding and healing."""

from rules.fight.model.state import Blow
from rules.fight.model.tally import Term
from rules.systems.dod import actions, health, rolls
from rules.systems.dod.body import VITAL
from rules.systems.dod.budget import NEXT_ROUND
from rules.systems.dod.state import DodPlay, Fighter, Hit
from rules.text import Word

BLEEDS_EVERY = 6


def suffer(play: DodPlay, hit: Hit, told: bool = False) -> None:
    """Applies a hit as a blow that the GM can cancel. With `told`, its damage has been shown."""
    with play.blow(hit.by, hit.target) as aftermath:
        take_damage(play, hit, told)
        who = play[hit.target]
        stands = health.state_by_wounds(play.fight, who) == "fighting"
        if stands and _knocked_back(play, who, hit.sp):
            aftermath.update(round=play.fight.round, loss=who.budget.next_loss)
            actions.lose(play, who.id)


def damage(play: DodPlay, who: Fighter, amount: int, location: str | None, armour: bool) -> None:
    location = None if who.simple_body else location
    kp = max(amount - who.sheet.armour.absorbs(location)[0], 0) if armour else amount
    take_damage(play, Hit(by=None, target=who.id, location=location, kp=kp, sp=0))


def take_back(play: DodPlay, blow: Blow) -> None:
    """Gives back the action that a cancelled blow cost, while its round lasts."""
    fight, budget = play.fight, play[blow.target].budget
    if blow.aftermath.get("round") != fight.round:
        return
    if fight.playing or blow.aftermath["loss"] == NEXT_ROUND:
        next_turn = max(fight.slot + (blow.target in fight.called), 1)
        play.change(blow.target, budget=budget.regain(blow.aftermath["loss"], next_turn))


def fells(who: Fighter, hit: Hit) -> bool:
    """Whether the hit would put the fighter out, or cost them the use of a limb."""
    added = {counter: who.harmed(counter) + n for counter, n in _harm(who, hit).items()}
    hurt = who.but(harm=who.harm | added)
    parts = (None, hit.location)
    return any(health.is_spent(hurt, part) and not health.is_spent(who, part) for part in parts)


def take_damage(play: DodPlay, hit: Hit, told: bool = False) -> None:
    who = play[hit.target]
    harm = _harm(who, hit)
    hurt = play.harm(who.id, harm)
    if hit.kp or hit.sp:
        play.change(who.id, aiming_at=None, aimed=0)  # DOD-18
    if not told:
        play.tell("dod.wound", who=who, location=Word(hit.location or "body"), kp=hit.kp, sp=hit.sp)
    if excess := harm["kp"] - hit.kp:
        play.tell("dod.excess", who=who, kp=excess)
    limb = None if hit.location in VITAL else hit.location
    if limb and health.is_spent(hurt, limb) and not health.is_spent(who, limb):
        play.tell("dod.useless", who=who, location=Word(limb))


def heal(play: DodPlay, who: Fighter, amount: int, location: str | None) -> None:
    """Gives back KP and SP alike: to the total, and to the location or the worst ones."""
    for points in ("kp", "sp"):
        harm = {points: -amount}
        spare = amount
        parts = [location] if location else health.locations(who)
        for part in sorted(parts, key=lambda part: health.left(who, points, part)):
            counter = health.counter(points, part)
            harm[counter] = -min(spare, max(who.harmed(counter), 0))
            spare += harm[counter]
        play.harm(who.id, harm)
    play.tell("dod.healed", who=who, amount=amount)


def bleed(play: DodPlay, who: Fighter) -> None:
    """Takes 1 total KP every sixth round for each location at 0 KP (DOD-32)."""
    round = play.fight.round
    parts = health.locations(who) if who.harm and not who.immune("bleeding") else ()
    open_wounds = [part for part in parts if health.left(who, "kp", part) <= 0]
    since = {part: who.bleeding_since.get(part, round - 1) for part in open_wounds}
    if since != who.bleeding_since:
        play.change(who.id, bleeding_since=since)
    for part, first in since.items():
        if (round - first) % BLEEDS_EVERY == 0:
            play.harm(who.id, {"kp": 1})
            play.tell("dod.bleeds", who=who, location=Word(part))
            play.reassess(who.id)


def _harm(who: Fighter, hit: Hit) -> dict[str, int]:
    """Returns a hit's harm to location and total. SP beyond what is left becomes KP (DOD-31)."""
    parts = (None, hit.location) if hit.location else (None,)
    sp_left = {part: max(health.left(who, "sp", part), 0) for part in parts}
    excess = max(hit.sp - min(sp_left.values()), 0)
    harm = {health.counter("kp", part): hit.kp + excess for part in parts}
    return harm | {health.counter("sp", part): min(hit.sp, sp_left[part]) for part in parts}


def _knocked_back(play: DodPlay, who: Fighter, sp: int) -> bool:
    """Returns whether the hit costs the fighter's next action, after any breakfall (DOD-33)."""
    if sp <= who.sheet.size or who.immune("stun") or not play.fight.follows("DOD-33"):
        return False
    skill = who.sheet.skills.get("breakfall")
    if skill is not None:
        terms = (Term("DOD-13", skill, Word("breakfall")), *who.modifiers("breakfall"))
        cl = rolls.chance(play.fight, who, "breakfall_chance", *terms)
        if rolls.roll(play, cl, "breakfall").succeeded:
            play.tell("dod.breakfall", who=who)
            return False
    play.tell("dod.thrown", who=who)
    return True
