"""Initiative and the order of play (DOD-5)."""

from collections.abc import Sequence
from itertools import groupby
from math import inf

from rules.fight.model.tally import Tally, Term, on_sheet
from rules.systems.dod.state import DodFight, DodPlay, Fighter
from rules.text import Notation, msg

# Loaded dice could tie for ever.
_MOST_REROLLS = 20


def roll(play: DodPlay, fighter: Fighter, mod: int = 0) -> None:
    if (fixed := fighter.sheet.fixed_initiative) is not None:
        tally = play.fight.tally(fighter.id, "initiative", on_sheet(fixed))
        play.tell("dod.initiative.fixed", tally, who=fighter, total=fixed)
    else:
        tally = _throw(play, fighter, mod)
        face = tally.terms[0].value
        play.tell("dod.initiative", tally, who=fighter, face=face, total=tally.total)
    play.change(fighter.id, initiative=tally.total, tie_place=None)


def correct(play: DodPlay, who: Fighter, score: int) -> None:
    """Sets a score for the GM: in a round for that round, and between rounds as a fixed one."""
    play.change(who.id, initiative=score, tie_place=None)
    if not play.fight.playing or who.sheet.fixed_initiative is not None:
        play.set_stat(who.id, "fixed_initiative", score)


def break_ties(play: DodPlay) -> None:
    """Rolls again for tied fighters, for the order between them only."""
    for _, group in groupby(ranked(play.fight), key=lambda c: c.initiative):
        tied = [c for c in group if c.fighting]
        if len(tied) < 2 or all(c.sheet.fixed_initiative is not None for c in tied):
            continue
        if len({c.tie_place for c in tied} - {None}) == len(tied):
            continue
        tallies: list[Tally] = []
        settled = _untied(play, tied, tallies, _MOST_REROLLS)
        for place, fighter in enumerate(settled):
            play.change(fighter.id, tie_place=place)
        play.tell("dod.tie", *tallies, names=tuple(c.ref for c in settled))


def ranked(fight: DodFight) -> list[Fighter]:
    rolled = (c for c in fight.present if c.initiative is not None)
    return sorted(rolled, key=_rank)


def order(fight: DodFight) -> list[Fighter]:
    """Returns the order of play, in which whoever waits comes after their foe (DOD-12)."""
    fighters = ranked(fight)
    for waiter in [c for c in reversed(fighters) if is_waiting(fight, c)]:
        assert waiter.now.stance
        ids = [c.id for c in fighters]
        place, foe = ids.index(waiter.id), waiter.now.stance.against
        if foe in ids[place:]:
            fighters.insert(ids.index(foe), fighters.pop(place))
    return fighters


def is_waiting(fight: DodFight, who: Fighter) -> bool:
    return who.now.stance is not None and fight[who.now.stance.against].fighting


def beats(who: Fighter, foe: Fighter) -> bool:
    return None not in (who.initiative, foe.initiative) and _rank(who) < _rank(foe)


def _rank(who: Fighter) -> tuple[int, float, int]:
    """Returns the sort key. A tie that hasn't been rolled for goes by the order of joining."""
    return -(who.initiative or 0), inf if who.tie_place is None else who.tie_place, who.id


def _throw(play: DodPlay, who: Fighter, mod: int = 0) -> Tally:
    extra = play[who.id].modifiers("initiative", mod)
    return play.fight.tally(
        who.id,
        "initiative",
        Term("DOD-5", play.die(who.id, "initiative", 10), Notation("1d10")),
        Term("DOD-5", who.sheet.agility, msg("SMI {smi}", smi=who.sheet.agility)),
        Term("DOD-5", who.sheet.initiative_mod, msg("special abilities")),
        *extra,
    )


def _untied(
    play: DodPlay, tied: Sequence[Fighter], tallies: list[Tally], tries: int
) -> list[Fighter]:
    if len(tied) < 2 or not tries:
        return list(tied)
    thrown = {c.id: _throw(play, c)._replace(name="tie") for c in tied}
    tallies += thrown.values()
    by_roll = sorted(tied, key=lambda c: -thrown[c.id].total)
    groups = groupby(by_roll, key=lambda c: thrown[c.id].total)
    return [c for _, group in groups for c in _untied(play, list(group), tallies, tries - 1)]
