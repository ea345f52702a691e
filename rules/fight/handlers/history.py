"""Going back or forward to a stored fight."""

from collections.abc import Sequence

from rules.fight.decisions import offers
from rules.fight.handlers.rounds import key_of
from rules.fight.model.events import Event
from rules.fight.model.state import Asked
from rules.fight.system import AnyFight
from rules.fight.view.words import narrate

_QUOTED = 3


def restore(present: AnyFight, stored: AnyFight, step: int, redo: bool = False) -> AnyFight:
    """Returns the stored fight, made safe to play on from.

    Decisions that had closed get new identities, so that their old buttons stay stale. Undoing
    a reveal reopens every choice in it, since they are no longer secret.
    """
    kept = {id: choice for id, choice in stored.sealed.items() if present.sealed.get(id) == choice}
    sealed = stored.sealed if redo else kept
    fight = stored.but(sealed=sealed, next_id=max(present.next_id, stored.next_id))
    asked = {}
    for decision in offers.decisions(fight):
        now = present.asked.get(decision.who)
        still_open = now is not None and now == stored.asked.get(decision.who)
        asked[decision.who] = now if still_open else Asked(key=key_of(fight, decision), step=step)
    return fight.but(asked=asked)


def account(fight: AnyFight, events: Sequence[Event], redo: bool = False) -> list[Event]:
    """Says what an undo removes or a redo brings back, by the step's first events.

    What was hidden is told to the GM alone, and so is a step that was wholly hidden.
    """
    told = [event for event in events if event.kind not in ("gm.acts_for", "gm.free", "flavour")]
    # A step with nothing in the chat, such as a declared attack, is told by what the log has.
    told = [event for event in told if event.in_chat == "full"] or told
    public = [event for event in told if event.audience is None]
    hidden = [event for event in told if event.audience is not None]
    heading = Event(
        "gm.redo" if redo else "gm.undo", {}, audience=() if hidden and not public else None
    )
    quotes = (
        Event(
            "quote",
            {"text": narrate(fight, event)},
            audience=None if event.audience is None else (),
        )
        for event in (*public[:_QUOTED], *hidden[:_QUOTED])
    )
    return [heading, *quotes]
