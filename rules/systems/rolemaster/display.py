"""A fighter's standing figures, and their line on the board."""

from collections.abc import Iterator

from rules.fight.model.effects import last_round
from rules.fight.model.tally import Tally, Term
from rules.fight.view.words import out_of
from rules.systems.rolemaster import conditions, defence, health, initiative, load, offence, telling
from rules.systems.rolemaster.prompts import phase_name
from rules.systems.rolemaster.state import Fighter, RmFight
from rules.text import Value, Word, msg


def figures(fight: RmFight, who: Fighter) -> Iterator[Tally]:
    yield _left(fight, who, "hits", who.sheet.max_hits)
    if mount := who.sheet.mount:
        yield _left(fight, who, "mount.hits", mount.max_hits)
    yield initiative.initiative(fight, who)
    # The OB and DB of the fighter's latest attack rolls replace the standing ones.
    standing = {"ob": offence.whole_ob(fight, who, who.weapon), "db": _db(fight, who)}
    yield from (standing | {k: Tally(who.id, k, n) for k, n in who.latest.items()}).values()
    yield Tally(who.id, "parry", who.now.parry.amount)
    yield load.quads(fight, who)
    yield load.capacity(who)
    yield load.load_penalty(fight, who)
    yield load.qu_penalty(fight, who)
    yield Tally(who.id, "bleeding", who.harmed("bleeding"), private=True)
    yield Tally(who.id, "penalty", -who.harmed("penalty"), private=True)
    yield Tally(who.id, "dying", _rounds_left(fight, who, who.dies_after), private=True)
    for name, condition in conditions.BY_FIELD.items():
        yield Tally(who.id, name, _rounds_left(fight, who, conditions.ends(who, condition)))


def summary(fight: RmFight, who: Fighter, numbers: bool) -> Iterator[Value]:
    if numbers:
        yield out_of("hits", health.hits_left(who), who.sheet.max_hits)
    if who.fighting:
        yield from _readiness(fight, who, numbers)
    if who.state != "dead":
        yield from _wounds(fight, who, numbers)
    if mount := who.mount:
        left = mount.max_hits - who.harmed("mount.hits")
        yield out_of("mount", left, mount.max_hits) if numbers else Word("mount")


def _readiness(fight: RmFight, who: Fighter, numbers: bool) -> Iterator[Value]:
    if numbers:
        ob = offence.whole_ob(fight, who, who.weapon).total
        yield msg("OB {ob}, DB {db}", ob=ob, db=_db(fight, who).total)
    if fight.playing and fight.phase == "attack":
        yield msg("init {score}", score=initiative.initiative(fight, who).total)
        if parry := defence.parry_now(fight, who):
            yield msg("parry {amount}", amount=parry)
    if who.shots and who.weapon.shoots:
        yield Word("unprepared")
    yield from (Word(state) for state in ("prone", "down") if getattr(who.sheet, state))


def _wounds(fight: RmFight, who: Fighter, numbers: bool) -> Iterator[Value]:
    if bleeding := who.harmed("bleeding"):
        yield telling.bleeds(bleeding) if numbers else Word("bleeding")
    if numbers and (penalty := fight.tally(who.id, "penalty", *health.hindrances(who)).total):
        yield telling.to_actions(penalty)
    if numbers and who.dies_after is not None:
        yield telling.dies_in(_rounds_left(fight, who, who.dies_after))


def _db(fight: RmFight, who: Fighter) -> Tally:
    return fight.tally(who.id, "db", *defence.passive(fight, who))


def _left(fight: RmFight, who: Fighter, name: str, full: int) -> Tally:
    terms = (Term("RM-19", full, Word("unhurt")), Term("RM-19", -who.harmed(name), msg("wounds")))
    return fight.tally(who.id, name, *terms, private=True)


def _rounds_left(fight: RmFight, who: Fighter, last: int | None) -> int:
    return 0 if last is None else max(last - last_round(fight, who.id, 0), 0)


def stage(fight: RmFight) -> Value:
    return phase_name(fight.phase)
