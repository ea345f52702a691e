"""Reading a fight: who is asked, and what each may do."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.fight.decisions.arguments import Reader
from rules.fight.model.options import ATTACK, Args, Decision, Option, Shortcut, legal
from rules.fight.model.play import AnyPlay
from rules.fight.model.state import Combatant, State
from rules.fight.model.visibility import PUBLIC, Viewer
from rules.fight.system import AnyFight
from rules.text import Word, msg

AGAIN = "again"


class Offer(NamedTuple):
    """An option of one combatant, and the decision that it answers, if any."""

    who: int
    option: Option
    decision: Decision | None = None


def decisions(fight: AnyFight) -> Sequence[Decision]:
    return fight.system.flow.decisions(fight)


def decision_of(fight: AnyFight, who: int) -> Decision | None:
    if who not in fight.asked:
        return None
    return next((d for d in decisions(fight) if d.who == who), None)


def answers(viewer: Viewer, decision: Decision) -> bool:
    """Whether the decision is this user's own."""
    return viewer.gm if decision.for_gm else decision.who in viewer.own


def options(fight: AnyFight, decision: Decision) -> list[Option]:
    """Returns the decision's legal options."""
    return legal(fight, fight.system.flow.options(fight, decision))


def unasked_options(fight: AnyFight, who: Combatant) -> list[Option]:
    """Returns what the combatant may do at any time, blocked options included."""
    return [*fight.system.flow.anytime(fight, who), *leaving(who)] if who.fighting else []


def offers(fight: AnyFight, who: Combatant, decision: Decision | None) -> Iterator[Offer]:
    """Yields all that the combatant can be asked to do now, blocked options included."""
    if decision:
        for option in fight.system.flow.options(fight, decision):
            yield Offer(who.id, option, decision)
    for option in unasked_options(fight, who):
        yield Offer(who.id, option)


def shortcuts(fight: AnyFight, who: int, option: Option) -> list[Shortcut]:
    """Returns the option's one-tap buttons. Without any, it needs the picker."""
    if option.shortcuts:
        found = [s for s in option.shortcuts() if PUBLIC.may_read(s.label)]
    elif option.params is None:
        label, why = option.preview({"mod": 0}) if option.preview else (option.shown, ())
        found = [Shortcut("", label, why=why, score=option.score)]
    else:
        found = []
    last = fight[who].last_attack
    args = option.action == ATTACK and last and Reader(fight).fits(option, last)
    if not args:
        return found
    label, why = option.preview(args) if option.preview else (Word(ATTACK), ())
    again = Shortcut(AGAIN, msg("Again: {attack}", attack=label), args, why)
    # It takes the place of a button that would do the very same.
    twin = next(
        (s for s in found if s.label == label and Reader(fight).fits(option, s.args) == args), None
    )
    return [again._replace(key=twin.key) if twin else again, *(s for s in found if s is not twin)]


def needs_no_details(fight: AnyFight, who: int, option: Option) -> bool:
    """Whether its default arguments are good enough for a shared card's one tap."""
    return any(shortcut.key == "" for shortcut in shortcuts(fight, who, option))


def leaving(actor: Combatant) -> list[Option]:
    """Returns the options `flee` and `surrender`, after which the actor is no longer fighting."""

    def leave(action: str, state: State) -> Option:
        def perform(play: AnyPlay, args: Args) -> None:
            play.tell(f"state.{state}", who=play.change(actor.id, state=state))

        return Option(action, perform, in_menu=True)

    return [leave("flee", "fled"), leave("surrender", "surrendered")]
