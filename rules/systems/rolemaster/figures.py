"""The numbers on a fighter's line of the board, each with its terms."""

from collections.abc import Iterator

from rules.fight.model.effects import last_round
from rules.fight.model.tally import Tally, Term
from rules.systems.rolemaster import conditions, defence, health, initiative, offence
from rules.systems.rolemaster.state import Fighter, RmFight
from rules.text import Word, msg

# What the standing OB and DB are called once those of an attack roll have taken their names.
STANDING = {"ob": "standing-ob", "db": "standing-db"}


def on_line(fight: RmFight, who: Fighter) -> Iterator[Tally]:
    """Yields the figures that a turn's prompt shows, for Why."""
    yield left(fight, who, "hits", who.sheet.max_hits)
    yield initiative.initiative(fight, who)
    yield from (tally._replace(private=True) for tally in named_standing(fight, who))
    others = (parry(fight, who), hindrance(fight, who), *lasting(fight, who))
    yield from (tally for tally in others if tally.value)
    if mount := who.mount:
        yield left(fight, who, "mount.hits", mount.max_hits)


def standing(fight: RmFight, who: Fighter) -> tuple[Tally, Tally]:
    """Returns OB and DB before the split, and before an attack's own situation."""
    db = fight.tally(who.id, "db", *defence.passive(fight, who))
    return offence.whole_ob(fight, who, who.weapon), db


def named_standing(fight: RmFight, who: Fighter) -> Iterator[Tally]:
    for tally in standing(fight, who):
        yield tally._replace(name=STANDING[tally.name]) if tally.name in who.latest else tally


def left(fight: RmFight, who: Fighter, name: str, full: int) -> Tally:
    terms = (Term("RM-19", full, Word("unhurt")), Term("RM-19", -who.harmed(name), msg("wounds")))
    return fight.tally(who.id, name, *terms, private=True)


def parry(fight: RmFight, who: Fighter) -> Tally:
    """Returns what is left of this round's parry."""
    declared = defence.declared(who, who.now.parry.amount)
    return declared.then("RM-20", defence.parry_now(fight, who), Word("effects"))


def hindrance(fight: RmFight, who: Fighter) -> Tally:
    terms = (term for term in health.hindrances(who) if term.value)
    return fight.tally(who.id, "action_mod", *terms, private=True)


def lasting(fight: RmFight, who: Fighter) -> Iterator[Tally]:
    """Yields bleeding, and the rounds left of dying and of each condition."""
    yield health.bleeding(who)
    yield _rounds_left(fight, who, "dying", who.dies_after)._replace(private=True)
    for name, condition in conditions.BY_FIELD.items():
        yield _rounds_left(fight, who, name, conditions.ends(who, condition))


def rounds_left(fight: RmFight, who: Fighter, last: int | None) -> int:
    return 0 if last is None else max(last - last_round(fight, who.id, 0), 0)


def _rounds_left(fight: RmFight, who: Fighter, name: str, last: int | None) -> Tally:
    rounds = rounds_left(fight, who, last)
    terms = (Term("RM-20", rounds, msg("through round {round}", round=last)),) if last else ()
    return Tally(who.id, name, rounds, terms)
