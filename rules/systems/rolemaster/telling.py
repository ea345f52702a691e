"""Wounds in words."""

from collections.abc import Iterator

from rules.fight.model.tally import Tally, Term
from rules.systems.rolemaster import conditions
from rules.systems.rolemaster.state import Fighter
from rules.tables import Effects
from rules.text import Value, Word, msg, plural


def rider_or_mount(who: Fighter, at_mount: bool) -> Value:
    return msg("{who} (mount)", who=who.ref) if at_mount else who.ref


def count_hits(hits: int) -> Value:
    return plural("{n} hit", "{n} hits", hits)


def dies_in(rounds: int) -> Value:
    return _for_rounds(Word("dying"), rounds)


def described(effects: Effects) -> Value:
    return tuple(_described(effects)) or msg("no effect")


def worth_telling(effects: Effects, who: Fighter) -> Effects:
    """Leaves out what no longer matters to the fallen, and the death that has its own line."""
    if who.state == "dead":
        return Effects(hits=effects.hits) if effects.hits else effects
    if who.state != "out":
        return effects
    lasting = effects.but(stun=0, no_parry=0, must_parry=0, parry_penalty=0, penalties=())
    return lasting if lasting.stated() else effects


def explained(who: int, effects: Effects, source: Value) -> Iterator[Tally]:
    """Yields each of a critical's numbers, with where it was read."""
    numbers = [
        ("damage", effects.hits),
        *((name, getattr(effects, name)) for name in (*conditions.BY_FIELD, "bleeding", "bonus")),
        *(("penalty", n) for n in (effects.parry_penalty, *(p.value for p in effects.penalties))),
        ("dying", effects.dies_in),
    ]
    return (Tally(who, name, n, (Term("RM-20", n, source),)) for name, n in numbers if n)


def _described(effects: Effects) -> Iterator[Value]:
    if effects.hits:
        yield count_hits(effects.hits)
    yield from (_for_rounds(Word(name), n) for name, n in conditions.rounds_in(effects).items())
    if effects.parry_penalty:
        yield _for_rounds(to_actions(effects.parry_penalty), effects.must_parry)
    if effects.bleeding:
        yield bleeds(effects.bleeding)
    for penalty in effects.penalties:
        told = to_actions(penalty.value)
        yield _for_rounds(told, penalty.rounds) if penalty.rounds else told
    if effects.bonus:
        told = msg("{bonus:+d} for the attacker", bonus=effects.bonus)
        yield _for_rounds(told, effects.bonus_rounds) if effects.bonus_rounds > 1 else told
    if effects.unconscious:
        yield Word("unconscious")
    if effects.dies_in is not None:
        yield dies_in(effects.dies_in) if effects.dies_in else Word("dead")


def bleeds(hits: int) -> Value:
    return msg("bleeding {hits} a round", hits=hits)


def to_actions(penalty: int) -> Value:
    return msg("{penalty:+d} to all actions", penalty=penalty)


def _for_rounds(effect: Value, rounds: int) -> Value:
    return plural("{effect} ({n} round)", "{effect} ({n} rounds)", rounds, effect=effect)
