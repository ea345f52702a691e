"""The log for people to read."""

from collections.abc import Iterator

from bot.cards.fight.log.record import Record, Step
from bot.cards.fight.narration import say_event
from bot.cards.fight.prompt import facts_line
from bot.i18n.translator import Voice
from rules.fight.model.state import AnyFight
from rules.fight.model.tally import Tally
from rules.systems import TITLES
from rules.text import Word, msg


def write(record: Record) -> str:
    voice, fight = record.voice(markdown=True), record.fight
    lines = [f"# {TITLES[fight.system.name]}", ""]
    lines += [f"{step.at:%Y-%m-%d %H:%M} UTC\n" for step in record.steps[:1]]
    for step in record.steps:
        lines += _step(voice, fight, step)
    lines.append(f"\n## {voice.say(msg('Board'))}\n\n{voice.say(record.stage)}\n")
    lines += [f"- {facts_line(voice, line)}" for line in record.standing]
    return "\n".join([*lines, ""])


def _step(voice: Voice, fight: AnyFight, step: Step) -> Iterator[str]:
    for event in step.events:
        if event.kind == "round" and not step.undone:
            yield f"\n## {voice.say(msg('Round {round}', round=event.values['round']))}\n"
            continue
        text = " ".join(say_event(voice, fight, event).splitlines())
        bullet = "  -" if text.startswith("> ") else "-"
        text = ("" if event.audience is None else "🔒 ") + text.removeprefix("> ")
        if step.undone:
            yield f"{bullet} ~~{text}~~ ({voice.say(msg('undone'))})"
        else:
            yield f"{bullet} {text}"
            yield from (f"  - {_sum(voice, fight, t)}" for t in event.tallies if len(t.terms) > 1)


def _sum(voice: Voice, fight: AnyFight, tally: Tally) -> str:
    owner = [fight[tally.who].ref] if tally.who in fight.combatants else []
    terms = (f"{term.value:+d} {voice.say(term.label)} ({term.rule})" for term in tally.terms)
    name = voice.say((*owner, Word(tally.name)))
    return f"{name}: {tally.value} = {' '.join(terms).removeprefix('+')}"
