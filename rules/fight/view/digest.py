"""Summing up a step that has too many events for the chat."""

from collections.abc import Sequence

from rules.fight.model.events import Event
from rules.text import Value, Who

# About three messages. An ordinary round of ten on autopilot stays below it.
MOST_EVENTS = 150
_FIRST, _LAST, _MOST_NAMES = 4, 12, 40
_FALLS = ("state.out", "state.dead", "state.fled", "state.surrendered")


def digest(events: Sequence[Event]) -> Sequence[Event]:
    """Returns the events, or of too many the first, the last, and who fell in between."""
    if len(events) <= MOST_EVENTS:
        return events
    middle = events[_FIRST:-_LAST]
    named = (event.values["who"] for event in middle if event.kind in _FALLS)
    fallen: list[Value] = list({who.id: who for who in named if isinstance(who, Who)}.values())
    if len(fallen) > _MOST_NAMES:
        fallen[_MOST_NAMES:] = [f"+{len(fallen) - _MOST_NAMES}"]
    summary = [event for event in middle if event.kind == "round"]
    summary.append(Event("shortened", {"count": len(middle) - len(summary)}))
    if fallen:
        summary.append(Event("fallen", {"names": tuple(fallen)}))
    return [*events[:_FIRST], *summary, *events[-_LAST:]]
