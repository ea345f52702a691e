"""Stun and the like, as effects that run out by themselves (RM-20)."""

from rules.fight.model.effects import add_effect, last_round
from rules.fight.model.state import Effect
from rules.names import fold_key
from rules.sheets.stats import Change
from rules.systems.rolemaster.state import Fighter, RmPlay
from rules.tables import Effects

STUNNED, NO_PARRY, MUST_PARRY = "stunned", "no-parry", "must-parry"
BY_FIELD = {"stun": STUNNED, "no_parry": NO_PARRY, "must_parry": MUST_PARRY}
BONUS = "bonus"
# An effect that the GM names so counts too.
_NAMES = {"stun": STUNNED} | {
    fold_key(name): name for name in (STUNNED, NO_PARRY, MUST_PARRY, "prone", "down")
}


def has(who: Fighter, condition: str) -> bool:
    if not who.effects or (condition == STUNNED and who.immune("stun")):
        return False
    return any(_is(effect, condition) for effect in who.effects)


def rounds_in(effects: Effects) -> dict[str, int]:
    rounds = {STUNNED: effects.stun, NO_PARRY: effects.no_parry, MUST_PARRY: effects.must_parry}
    return {condition: n for condition, n in rounds.items() if n}


def ends(who: Fighter, condition: str) -> int | None:
    """Returns the last round of a timed condition."""
    rounds = (e.last_round for e in who.effects if _is(e, condition) and e.last_round is not None)
    return max(rounds, default=None)


def spent_through(play: RmPlay, who: int) -> int:
    """Returns the latest round in which the fighter's turn has been used up."""
    return last_round(play.fight, who, 0)


def last_through(play: RmPlay, who: int, condition: str, round: int) -> None:
    """Lets the condition last through that round, or ends it if that round is spent."""
    play.change(who, effects=tuple(e for e in play[who].effects if not _is(e, condition)))
    if round > spent_through(play, who):
        add_effect(play, who, Effect(name=condition, builtin=True, last_round=round))


def prolong(play: RmPlay, who: int, condition: str, rounds: int) -> int:
    """Adds rounds after those that the fighter already has, and returns the last one."""
    end = max(ends(play[who], condition) or 0, spent_through(play, who)) + rounds
    last_through(play, who, condition, end)
    return end


def shorten(play: RmPlay, who: int, condition: str, rounds: int, end: int) -> None:
    """Takes back what is unspent of the rounds that `prolong` added up to `end`."""
    unspent = min(rounds, end - spent_through(play, who))
    if unspent > 0:
        last_through(play, who, condition, (ends(play[who], condition) or end) - unspent)


def penalise(play: RmPlay, who: int, value: int, through: int) -> None:
    change = Change(field="action_mod", value=value, relative=True)
    effect = Effect(name="penalty", builtin=True, changes=(change,), last_round=through)
    add_effect(play, who, effect)


def grant_bonus(play: RmPlay, who: int, value: int, rounds: int) -> None:
    """Grants an attack bonus. One of a single round waits for the next attack."""
    through = last_round(play.fight, who, rounds) if rounds > 1 else None
    add_effect(play, who, Effect(name=BONUS, builtin=True, attack_mod=value, last_round=through))


def use_bonus(play: RmPlay, who: int) -> None:
    kept = (e for e in play[who].effects if not (e.builtin and e.name == BONUS) or e.last_round)
    play.change(who, effects=tuple(kept))


def _is(effect: Effect, condition: str) -> bool:
    return _NAMES.get(fold_key(effect.name)) == condition
