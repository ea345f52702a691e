"""Rolling 1T20 against a chance."""

from typing import Literal, NamedTuple

from rules.fight.model.tally import Tally, Term
from rules.systems.dod import health
from rules.systems.dod.state import DodFight, DodPlay, Fighter
from rules.text import Value, Word, msg

# The only effects that the rules give are those of the fumble table.
FUMBLE_RULE = "DOD-13"


class Roll(NamedTuple):
    result: Literal["perfect", "success", "failure", "fumble"]
    faces: tuple[int, ...]

    @property
    def succeeded(self) -> bool:
        return self.result in ("perfect", "success")


def chance(fight: DodFight, who: Fighter, name: str, *terms: Term | None) -> Tally:
    """Returns a CL: modifiers first, then halving (DOD-13)."""
    tally = fight.tally(who.id, name, *terms)
    if health.is_failing(who):
        return tally.then("DOD-32", tally.total // 2, msg("halved by wounds"))
    return tally


def percent(cl: Tally) -> int:
    """Returns the chance of success. A 1 always succeeds, and a 20 never (DOD-13)."""
    return 5 * min(max(cl.total, 1), 19)


def succeeds(face: int, cl: Tally) -> bool:
    return 5 * face <= percent(cl)


def is_hopeless(cl: Tally) -> bool:
    """Whether only a 1 succeeds, which is no likelier than the 20 that risks a fumble (DOD-13)."""
    return cl.total <= 1


def dodge_chance(fight: DodFight, who: Fighter, mod: int = 0) -> Tally:
    skill = Term("DOD-13", who.sheet.skills.get("dodge", 0), Word("dodge"))
    more = who.modifiers("dodge", mod, "defence", FUMBLE_RULE)
    return chance(fight, who, "dodge_chance", skill, *more)


def roll_with_chance(fight: DodFight, who: Fighter, mod: int = 0) -> Tally:
    agility = Term("DOD-27", who.sheet.agility, msg("SMI {smi}", smi=who.sheet.agility))
    more = who.modifiers("roll_with", mod, "defence", FUMBLE_RULE)
    return chance(fight, who, "roll_with_chance", agility, *more)


def roll(
    play: DodPlay, cl: Tally, purpose: str, fv: int | None = None, what: Value | None = None
) -> Roll:
    """Rolls a test, told in small text. Only one with an `fv` can be perfect or a fumble."""
    face = play.die(cl.who, purpose, 20)
    plain = Roll("success" if succeeds(face, cl) else "failure", (face,))
    rolled = plain if fv is None else _confirmed(play, cl, fv, plain)
    play.tell_small(
        "dod.roll",
        cl,
        who=play[cl.who],
        what=what or Word(purpose),
        faces=rolled.faces,
        chance=cl.total,
        result=Word(rolled.result),
    )
    return rolled


def _confirmed(play: DodPlay, cl: Tally, fv: int, plain: Roll) -> Roll:
    """Returns the roll as perfect or a fumble if it is, with a second die if needed (DOD-13)."""
    face, expert = plain.faces[0], cl.total >= 20
    if cl.total < 1:
        return plain._replace(result="fumble") if face == 20 else plain
    if expert and face == 1:
        return plain._replace(result="perfect")
    if face not in (1, 20) and not (expert and face == 2):
        return plain
    second = play.die(cl.who, "confirm", 20)
    if face == 20:
        fumbled = second == 20 if expert else second > fv
        return Roll("fumble" if fumbled else "failure", (face, second))
    perfect = second <= (fv - 20 if expert else fv)
    return Roll("perfect" if perfect else "success", (face, second))
