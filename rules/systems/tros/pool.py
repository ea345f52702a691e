"""The dice pool: refreshing it, spending it and losing it."""

from collections.abc import Callable

from rules.fight.model.options import Number
from rules.fight.model.tally import Tally, Term, on_sheet
from rules.refusal import Refusal
from rules.systems.tros import health, lengths
from rules.systems.tros.rolls import in_words
from rules.systems.tros.state import Fighter, TrosFight, TrosPlay
from rules.text import Text, Value, Word, msg


def full(fight: TrosFight, who: Fighter) -> Tally:
    """Returns the whole pool (TROS-1)."""
    sheet = who.sheet
    if sheet.pool_is_typed:
        return fight.tally(who.id, "max_pool", on_sheet(sheet.max_pool))
    tally = fight.tally(
        who.id,
        "max_pool",
        Term("TROS-1", sheet.reflex, Word("reflex")),
        Term("TROS-1", sheet.proficiency, Word("proficiency")),
        Term("TROS-1", -sheet.pool_penalty, Word("pool_penalty")),
    )
    return tally.then("TROS-1", sheet.max_pool, msg("at least 0"))


def fresh(fight: TrosFight, who: Fighter) -> Tally:
    """Returns a refreshed pool, less the larger of pain and carried shock (TROS-13, TROS-14)."""
    tally = full(fight, who)._replace(name="pool", private=True)
    pain = health.pain(fight, who)
    if who.shock > pain:
        return tally.then("TROS-13", max(tally.total - who.shock, 0), Word("shock"))
    return tally.then("TROS-14", max(tally.total - pain, 0), Word("pain"))


def left(fight: TrosFight, who: Fighter) -> int:
    return fresh(fight, who).total if who.pool is None else who.pool


def refreshed(fight: TrosFight, who: Fighter) -> Fighter:
    pool = who.pool if who.pool_given else fresh(fight, who).total
    return who.but(pool=pool, pool_given=False, shock=0)


def spend(play: TrosPlay, who: int, dice: int) -> None:
    """Takes dice from the pool, unless the move is the GM's `free` one."""
    if not play.free:
        lose(play, who, dice)


def lose(play: TrosPlay, who: int, dice: int) -> int:
    """Takes up to `dice` from the pool, and returns how many that was."""
    had = left(play.fight, play[who])
    play.change(who, pool=max(had - dice, 0))
    return min(dice, had)


def usual(fight: TrosFight, dice: int) -> int:
    """Returns half the dice in the first exchange, and all in the second, as none can be saved."""
    return dice if fight.playing and fight.in_last_exchange else (dice + 1) // 2


def too_many(who: Fighter, dice: int) -> Refusal:
    return Refusal(msg("{who} has only {dice} left.", who=who.ref, dice=in_words(dice)), "TROS-1")


def to_commit(
    who: Fighter, dice: int, penalty: int, default: int, line: Callable[[int], Value]
) -> Number:
    """Returns the parameter `dice` of an attack or defence: above `penalty`, and up to `dice`."""
    below, above = lengths.too_few(penalty), too_many(who, dice)
    return Number("dice", penalty + 1, max(dice, penalty + 1), default, line, below, above)


def any_of(fight: TrosFight, who: Fighter) -> Number:
    """What a deed costs besides the exchange, if the GM names a price."""
    dice = left(fight, who)
    return Number("dice", 0, dice, 0, in_words, above=too_many(who, dice))


def described(dice: int, of: int, chance: int) -> Text:
    """One line of the picker."""
    spare = of - dice
    return msg("{dice} ({chance}%), {left} left", dice=in_words(dice), chance=chance, left=spare)
