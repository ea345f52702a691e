"""The log for programs to read. A change that could break one raises `FORMAT`."""

import json
from string import Formatter
from typing import Any

from bot.cards.fight.log.record import LoggedStep, Record
from bot.cards.fight.narration import say_event
from bot.i18n.translator import Translator
from rules.fight.model.events import Event
from rules.fight.model.tally import Tally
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
        "combatants": [_combatant(record, translator, line) for line in record.standing],
        "steps": [_step(record, translator, step) for step in record.steps],
    }
    return json.dumps(log, ensure_ascii=False, indent=1) + "\n"


def _combatant(record: Record, translator: Translator, line: BoardLine) -> dict[str, Any]:
    who = record.fight[line.who.id]
    facts = list(map(translator.say, line.facts))
    id = record.ids[who.id]
    return {"id": id, "name": who.name, "side": who.side, "state": who.state, "facts": facts}


def _step(record: Record, translator: Translator, step: LoggedStep) -> dict[str, Any]:
    events = [_event(record, translator, event) for event in step.events]
    at = step.at.isoformat()
    return {"number": step.number, "at": at, "undone": step.undone, "events": events}


def _event(record: Record, translator: Translator, event: Event) -> dict[str, Any]:
    # A value that the wording leaves out was never shown, and may not be for this viewer.
    shown = {name for _, name, _, _ in Formatter().parse(narrate(record.fight, event).id)}
    return {
        "kind": event.kind,
        "text": say_event(translator, record.fight, event._replace(by_hand=False)),
        "values": {
            k: _value(record, translator, value) for k, value in event.values.items() if k in shown
        },
        "tallies": [_tally(record, translator, tally) for tally in event.tallies],
        "private": event.audience is not None,
        "by_hand": event.by_hand,
    }


def _tally(record: Record, translator: Translator, tally: Tally) -> dict[str, Any]:
    say = translator.say
    terms = [{"rule": t.rule, "value": t.value, "label": say(t.label)} for t in tally.terms]
    who = record.ids.get(tally.who, tally.who)
    return {"who": who, "name": tally.name, "value": tally.value, "terms": terms}


def _value(record: Record, translator: Translator, value: Value) -> Any:
    match value:
        case int():
            return value
        case Who():
            return {"id": record.ids.get(value.id, value.id), "name": value.name}
        case Word():
            return value.key
        case tuple():
            return [_value(record, translator, each) for each in value]
    return translator.say(value)
