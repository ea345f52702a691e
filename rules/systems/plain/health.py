"""Hit points (PLAIN-3)."""

from rules.fight.model.state import State
from rules.systems.plain.state import HP, Member, PlainFight, PlainPlay


def state_by_wounds(fight: PlainFight, who: Member) -> State:
    return "out" if who.hp <= 0 else "fighting"


def share_left(who: Member) -> float:
    return max(who.hp, 0) / who.sheet.max_hp


def damage(play: PlainPlay, who: Member, amount: int, location: str | None, armour: bool) -> None:
    play.harm(who.id, {HP: amount})
    play.tell("plain.wound", who=who, amount=amount)


def heal(play: PlainPlay, who: Member, amount: int, location: str | None) -> None:
    play.harm(who.id, {HP: -amount})
    play.tell("plain.healed", who=who, amount=amount)
