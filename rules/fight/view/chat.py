"""Which of a step's events the chat shows, and which of them share a line."""

from collections.abc import Sequence

from rules.fight.model.events import Event
from rules.text import Value, Who

# About three messages. An ordinary round of ten on autopilot stays below it.
MOST_EVENTS = 150
_FIRST, _LAST, _MOST_NAMES = 4, 12, 40
_FALLS = ("state.out", "state.dead", "state.fled", "state.surrendered")


def chat_lines(events: Sequence[Event]) -> list[list[Event]]:
    """Returns the events of each line. Small ones in a row share one."""
    lines: list[list[Event]] = []
    for event in _digest([event for event in events if event.in_chat != "none"]):
        if lines and event.in_chat == lines[-1][-1].in_chat == "small":
            lines[-1].append(event)
        else:
            lines.append([event])
    return lines


def _digest(events: Sequence[Event]) -> Sequence[Event]:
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
