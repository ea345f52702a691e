"""A fighter's standing figures, and their line on the board."""

from collections.abc import Iterator

from rules.fight.model.tally import Tally
from rules.fight.view.words import out_of
from rules.systems.rolemaster import defence, figures, health, initiative, load, telling
from rules.systems.rolemaster.prompts import phase_name
from rules.systems.rolemaster.state import Fighter, RmFight
from rules.text import Value, Word, msg


def all_figures(fight: RmFight, who: Fighter) -> Iterator[Tally]:
    yield figures.left(fight, who, "hits", who.sheet.max_hits)
    if mount := who.sheet.mount:
        yield figures.left(fight, who, "mount.hits", mount.max_hits)
    yield initiative.initiative(fight, who)
    yield from figures.named_standing(fight, who)
    yield from (Tally(who.id, name, value) for name, value in who.latest.items())
    yield defence.declared(who, who.now.parry.amount)
    yield load.quads(fight, who)
    yield load.capacity(who)
    yield load.load_penalty(fight, who)
    yield load.qu_penalty(fight, who)
    yield Tally(who.id, "penalty", -who.harmed("penalty"), private=True)
    yield from figures.lasting(fight, who)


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
        ob, db = figures.standing(fight, who)
        yield msg("OB {ob}, DB {db}", ob=ob.total, db=db.total)
    if fight.playing and fight.phase == "attack":
        yield msg("init {score}", score=initiative.initiative(fight, who).total)
        if parry := defence.parry_now(fight, who):
            yield msg("parry {amount}", amount=parry)
    if who.shots and who.weapon.thrown().shoots:
        yield Word("unprepared")
    yield from (Word(state) for state in ("prone", "down") if getattr(who.sheet, state))


def _wounds(fight: RmFight, who: Fighter, numbers: bool) -> Iterator[Value]:
    if bleeding := who.harmed("bleeding"):
        yield telling.bleeds(bleeding) if numbers else Word("bleeding")
    if numbers and (penalty := figures.hindrance(fight, who).total):
        yield telling.to_actions(penalty)
    if numbers and who.dies_after is not None:
        yield telling.dies_in(figures.rounds_left(fight, who, who.dies_after))


def stage(fight: RmFight) -> Value:
    return phase_name(fight.phase)
