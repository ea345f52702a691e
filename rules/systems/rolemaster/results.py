"""From a total to its wounds: the group's tables first, then ours or the GM (RM-20, RM-22)."""

from typing import NamedTuple

from rules.fight.model.tally import Tally, Term
from rules.fight.toolkit.bookkeeping import note
from rules.systems.rolemaster import builtin, library, rolls, telling, wounds
from rules.systems.rolemaster.gear import Weapon
from rules.systems.rolemaster.state import QUERIES, AttackQuery, CriticalQuery, RmPlay, Strike
from rules.tables import AttackResult, Critical
from rules.text import Value, Word, msg

BUILTIN = msg("Blotta's own table")
BOOK = msg("the GM's book")


class Working(NamedTuple):
    """How a result came about, for Why: the label of its numbers, and the figures behind it."""

    label: Value
    tallies: tuple[Tally, ...] = ()


def read_attack(
    play: RmPlay, strike: Strike, weapon: Weapon, total: int, armour_type: int, first: int
) -> None:
    query = AttackQuery(strike=strike, total=total, armour_type=armour_type, power=weapon.power)
    found = library.attack_table(play.context.tables, weapon)
    if found is None:
        if weapon.table:
            play.tell("rm.no_table", name=weapon.table)
        if play.fight.asks_gm:
            QUERIES.push(play, query)
        else:
            read_builtin(play, query)
        return
    name, table = found
    result = table.look_up(total, armour_type, first)
    if result.outcome == "unread":
        play.tell("rm.unread", source=name, text=result.text or "–")
        QUERIES.push(play, query)
    else:
        land(play, strike, result, name, weapon)


def read_builtin(play: RmPlay, query: AttackQuery) -> None:
    strike, read = query.strike, (query.total, query.armour_type, query.power)
    margin = builtin.margin_of(strike.by or strike.target, query.total, query.armour_type)
    working = Working(builtin.hits_formula(*read), (margin,))
    land(play, strike, builtin.attack(*read), BUILTIN, working=working)


def land(
    play: RmPlay,
    strike: Strike,
    result: AttackResult,
    source: Value,
    weapon: Weapon | None = None,
    working: Working | None = None,
) -> None:
    """Applies an attack's result: `12BS` is 12 hits and a B slash critical (RM-19)."""
    assert strike.by is not None
    if result.outcome == "fumble":
        fumble(play, strike.by, weapon or play[strike.by].weapon)
        return
    label, why = working or Working(source)
    if not (result.hits or result.severity):
        play.tell("rm.miss", *why, source=source)
        return
    before, target = play.fight.blows, play[strike.target]
    with play.blow(strike.by, strike.target):
        who, hits = telling.victim(target, strike.at_mount), telling.count_hits(result.hits)
        damage = Tally(target.id, "damage", result.hits, (Term("RM-22", result.hits, label),))
        play.tell("rm.hit", *why, damage, who=who, hits=hits, source=source)
        wounds.take_hits(play, strike.target, result.hits, strike.at_mount)
    if result.severity:
        blow = play.fight.blows[-1].number if play.fight.blows != before else None
        kind = library.critical_type(result.critical_type or strike.critical_type)
        _critical(play, strike.but(blow=blow, critical_type=kind), result.severity)


def fumble(play: RmPlay, who: int, weapon: Weapon) -> None:
    found = library.fumble_table(play.context.tables, weapon)
    if found is None:
        play.tell("rm.fumble", who=play[who])
        return
    table, roll = found[1], play.die(who, "fumble", 100)
    column = library.fumble_column(table, weapon, mounted=bool(play[who].mount))
    cell = table.look_up(roll, column)
    why = Tally(who, "fumble", roll, rolls.die_terms([roll]))
    play.tell("rm.fumble.read", why, roll=roll, text=cell.text or "–")
    apply(play, Strike(by=None, target=who), cell, Working(found[0]))


def apply(play: RmPlay, strike: Strike, cell: Critical, working: Working) -> None:
    """Applies the cell wholly, or else leaves all of it to the GM."""
    sheet, rider = play[strike.target].sheet, not strike.at_mount
    effects = cell.effects_for(
        helmet=rider and sheet.helmet != "none",
        greaves=rider and sheet.greaves,
        shield=rider and sheet.shield is not None,
    )
    if cell.prose:
        QUERIES.push(play, CriticalQuery(strike=strike))
    elif rider or effects.stated().keys() <= {"hits"}:
        wounds.suffer(play, strike, effects, working.label, *working.tallies)
    else:  # Only a mount's hits are tracked.
        who = telling.victim(play[strike.target], at_mount=True)
        why = (*working.tallies, *telling.explained(strike.target, effects, working.label))
        play.tell("rm.for_gm", *why, who=who, effects=telling.described(effects))


def builtin_critical(play: RmPlay, strike: Strike, severity: str, roll: int) -> None:
    effects = builtin.critical(strike.critical_type, severity, roll)
    score = builtin.score_of(strike.by or strike.target, severity, roll)
    label = msg("at a score of {score}", score=score.total)
    apply(play, strike, Critical(text="", effects=effects), Working(label, (score,)))


def critical_name(strike: Strike, severity: str) -> Value:
    kind = strike.critical_type
    label = Word(kind) if kind in library.CRITICAL_TYPES.values() else kind
    return msg("{severity} {type}", severity=severity, type=label)


def _critical(play: RmPlay, strike: Strike, severity: str) -> None:
    """Rolls a critical on a plain d100 and resolves it (RM-19)."""
    assert strike.by is not None
    if strike.follow_up:
        note(play, strike.by, follow_up=strike.follow_up)
    modifiers = play[strike.by].modifiers("critical")
    face = Term("RM-19", play.die(strike.by, "critical", 100), Word("dice"))
    roll = play.fight.tally(strike.by, "critical", face, *modifiers)
    found = library.critical_table(play.context.tables, strike.critical_type)
    found = found if found and severity in found[1].severities else None
    asks = not found and play.fight.asks_gm
    source = found[0] if found else BOOK if asks else BUILTIN
    name = critical_name(strike, severity)
    play.tell("rm.critical", roll, critical=name, roll=roll.total, source=source)
    if found:
        cell = found[1].look_up(severity, roll.total)
        play.tell("quote", text=cell.text or "–")
        apply(play, strike, cell, Working(source))
    elif asks:
        QUERIES.push(play, CriticalQuery(strike=strike, severity=severity, roll=roll.total))
    else:
        builtin_critical(play, strike, severity, roll.total)
