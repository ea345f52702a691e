"""A turn, which lasts until `pass` (PLAIN-3)."""

from rules.fight.model.options import TURN, Args, Decision, Option
from rules.fight.toolkit import deeds
from rules.fight.toolkit.turn_order import finish_turn
from rules.systems.plain.state import Member, PlainFight, PlainPlay
from rules.text import Who, msg

DONE = "done"


def decisions(fight: PlainFight) -> list[Decision]:
    members = [fight[id] for id in fight.turn]
    if not members:
        return []
    prompt = msg("{who} to act.", who=_name(members))
    shared = len(members) > 1
    return [Decision(c.id, TURN, prompt, ("pass",), together=shared) for c in members]


def options(fight: PlainFight, who: Member) -> list[Option]:
    def end_for_all(play: PlainPlay, args: Args) -> None:
        """PLAIN-2. When a whole group passes at once, the first has ended its turn."""
        if who.id in play.fight.turn:
            name = _name([play[id] for id in play.fight.turn])
            play.tell("passed" if isinstance(name, Who) else "plain.passed", who=name)
            finish_turn(play, play.fight.turn)

    def end_for_one(play: PlainPlay, args: Args) -> None:
        play.tell("passed", who=who)
        finish_turn(play, [who.id])

    shares_turn = len(fight.turn) > 1 and who.id in fight.turn
    return [
        Option("pass", end_for_all),
        *([Option(DONE, end_for_one, in_menu=True)] if shares_turn else []),
        # The tracker counts no actions, so these cost nothing.
        *(deeds.deed(fight, who, deed, lambda play, args: None) for deed in ("cast", "other")),
    ]


def _name(members: list[Member]) -> Who | str:
    """A group goes by its own name only if that gives nobody away."""
    seen = [c for c in members if not c.hidden]
    if len(seen) > 1 and seen[0].group:
        return seen[0].sheet.group
    return (seen or members)[0].ref
