"""TROS-15, TROS-16: the checks that open each round."""

from rules.fight.model.tally import Term
from rules.systems.tros import health, rolls
from rules.systems.tros.state import Fighter, TrosPlay
from rules.text import Word


def check_everyone(play: TrosPlay) -> None:
    for who in play.fight.present if play.fight.follows("TROS-15") else ():
        if _must_check(who):
            _check(play, who)


def _must_check(who: Fighter) -> bool:
    if who.harmed("bleeding") <= who.sheet.health or who.immune("bleeding"):
        return False
    return health.strength(who) > 0 and who.state != "dead" and not who.gone


def _check(play: TrosPlay, who: Fighter) -> None:
    terms = (Term("TROS-15", who.sheet.health, Word("health")), *who.modifiers("bleeding"))
    dice = rolls.count(play.fight, who.id, "bleeding", *terms)
    place = len(play.events)
    if rolls.roll(play, dice, Term("TROS-15", who.harmed("bleeding"), Word("bleeding"))).successes:
        return
    weaker = play.harm(who.id, {"strength": 1})
    play.tell_at(place, "tros.weakens", health.strength_tally(play.fight, weaker), who=who)
    if health.strength(weaker) <= 0:
        play.tell("tros.dying", who=who)
    play.reassess(who.id)
