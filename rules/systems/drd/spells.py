"""Casting (DRD-9). The GM applies what a spell does."""

from collections.abc import Iterator
from dataclasses import replace

from rules.fight.model.options import Args, Option, Param, Shortcut, Words
from rules.fight.toolkit import deeds
from rules.fight.toolkit.bookkeeping import note
from rules.names import fold
from rules.refusal import Refusal, refuse_if
from rules.systems.drd.actions import Actor
from rules.systems.drd.state import DrdPlay
from rules.text import msg

CAST = "cast"
_LONGEST_ON_BUTTON = 30
_LIMIT = msg("One spell a round, or the same spell twice for a wizard.")


def limit_blocker(actor: Actor) -> Refusal | None:
    most = 2 if actor.who.sheet.profession == "wizard" else 1
    return refuse_if(len(_cast_so_far(actor)) >= most, "DRD-9", _LIMIT)


def _cast_so_far(actor: Actor) -> tuple[str, ...]:
    return actor.who.now.spells if actor.pays and actor.fight.follows("DRD-9") else ()


def cast_option(actor: Actor) -> Option:
    fight, who = actor.fight, actor.who
    wizard = who.sheet.profession == "wizard"
    cast = _cast_so_far(actor)

    def pay(play: DrdPlay, args: Args) -> None:
        actor.pay(play, CAST)
        note(play, who.id, spells=(*who.now.spells, args["text"]), cast_at=args["target"])

    blockers = (actor.blocker(CAST), limit_blocker(actor))
    deed = deeds.deed(fight, who, CAST, pay, blockers)
    if not (wizard and cast):
        return replace(deed, in_menu=not wizard)

    def params(args: Args) -> Iterator[Param]:
        assert deed.params
        for param in deed.params(args):
            yield replace(param, default=cast[0]) if isinstance(param, Words) else param
        if cast[0] and fold(args["text"]) != fold(cast[0]):
            raise Refusal(_LIMIT, "DRD-9")

    def shortcuts() -> Iterator[Shortcut]:
        spell = cast[0][:_LONGEST_ON_BUTTON] or "…"
        earlier = (fight[id] for id in who.now.cast_at)
        if targets := [c for c in earlier if not (c.gone or c.hidden or c.state == "dead")]:
            names = tuple(c.ref for c in targets)
            label = msg("Cast “{text}” again at {targets}", text=spell, targets=names)
            yield Shortcut("at", label, {"target": tuple(c.id for c in targets)})
        elif not who.now.cast_at:
            yield Shortcut("", msg("Cast “{text}” again", text=spell))

    return replace(deed, params=params, shortcuts=shortcuts, in_menu=False)
