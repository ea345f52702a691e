"""The log for programs to read. A change that could break one raises `FORMAT`."""

import json
from string import Formatter
from typing import Any

from bot.cards.fight.log.record import LoggedStep, Record
from bot.cards.fight.narration import say_event
from bot.i18n.translator import Translator
from rules.fight.model.events import Event
from rules.fight.model.tally import Tally
from rules.fight.system import AnyFight
from rules.fight.view.board import BoardLine
from rules.fight.view.words import narrate
from rules.text import Value, Who, Word

FORMAT = 1


def write(record: Record) -> str:
    translator, fight = record.translator(markdown=False), record.fight
    log = {
        "format": FORMAT,
        "system": fight.system.name,
        "language": record.language.language,
        "round": fight.round,
        "ended": record.ended,
        "combatants": [_combatant(translator, fight, line) for line in record.standing],
        "steps": [_step(translator, fight, step) for step in record.steps],
    }
    return json.dumps(log, ensure_ascii=False, indent=1) + "\n"


def _combatant(translator: Translator, fight: AnyFight, line: BoardLine) -> dict[str, Any]:
    who = fight[line.who.id]
    facts = list(map(translator.say, line.facts))
    return {"id": who.id, "name": who.name, "side": who.side, "state": who.state, "facts": facts}


def _step(translator: Translator, fight: AnyFight, step: LoggedStep) -> dict[str, Any]:
    events = [_event(translator, fight, event) for event in step.events]
    at = step.at.isoformat()
    return {"number": step.number, "at": at, "undone": step.undone, "events": events}


def _event(translator: Translator, fight: AnyFight, event: Event) -> dict[str, Any]:
    # A value that the wording leaves out was never shown, and may not be for this viewer.
    shown = {name for _, name, _, _ in Formatter().parse(narrate(fight, event).id)}
    return {
        "kind": event.kind,
        "text": say_event(translator, fight, event._replace(by_hand=False)),
        "values": {k: _value(translator, value) for k, value in event.values.items() if k in shown},
        "tallies": [_tally(translator, tally) for tally in event.tallies],
        "private": event.audience is not None,
        "by_hand": event.by_hand,
    }


def _tally(translator: Translator, tally: Tally) -> dict[str, Any]:
    say = translator.say
    terms = [{"rule": t.rule, "value": t.value, "label": say(t.label)} for t in tally.terms]
    return {"who": tally.who, "name": tally.name, "value": tally.value, "terms": terms}


def _value(translator: Translator, value: Value) -> Any:
    match value:
        case int():
            return value
        case Who():
            return {"id": value.id, "name": value.name}
        case Word():
            return value.key
        case tuple():
            return [_value(translator, each) for each in value]
    return translator.say(value)
