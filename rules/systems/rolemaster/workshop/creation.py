"""Creating a character, as a state machine: a draft and an answer give the next draft."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from rules.fight.handlers.roster import clean_name
from rules.refusal import Refusal, Stale
from rules.systems.rolemaster.workshop import (
    book,
    origin,
    points,
    potentials,
    profession,
    stats,
    training,
)
from rules.systems.rolemaster.workshop.draft import START_LEVEL, Draft
from rules.systems.rolemaster.workshop.finished import sheet_of
from rules.systems.rolemaster.workshop.questions import (
    Bench,
    Blank,
    Choice,
    Question,
    Reply,
    Step,
    Tools,
)
from rules.text import Text, msg

# RM-34: in the source's order.
STEPS = {
    "race": Step(origin.roll_race, origin.ask_race),
    "status": Step(partial(book.roll_on, name="status")),
    "rows": Step(stats.roll_rows, stats.ask_row),
    "background": Step(partial(book.roll_on, name="background")),
    "hand": Step(origin.roll_hand),
    "points": Step(ask=points.ask_to_spend),
    "assigning": Step(ask=stats.ask_to_assign),
    "potentials": Step(potentials.roll_set, potentials.ask_potentials),
    "profession": Step(ask=profession.ask_profession),
    "primes": Step(ask=profession.ask_to_replace),
    "adjustments": Step(ask=points.ask_to_raise),
    "trade": Step(ask=potentials.ask_to_trade),
    "story": Step(ask=training.ask_story),
    "ranks": Step(training.look_up_ranks, training.ask_ranks),
    "spell-lists": Step(training.look_up_spell_lists, training.ask_spell_lists),
    "level": Step(training.look_up_level_bonuses, training.ask_level),
    "name": Step(ask=training.ask_name),
}
_NEXT = dict(zip(["", *STEPS], STEPS, strict=False))
BACK = "back"


class Progress(NamedTuple):
    """`told` is for the whole table, and holds every die that was rolled."""

    draft: Draft
    told: list[Text]


def begin(
    tools: Tools, name: str = "", level: int = START_LEVEL, races_had: Iterable[str] = ()
) -> Progress:
    draft = Draft(name=name and clean_name(name), level=level, races_had=tuple(races_had))
    bench = Bench(draft, tools)
    STEPS[draft.step].enter(bench)
    _go_on(bench)
    return Progress(bench.draft, bench.told)


def question(draft: Draft) -> Question | None:
    """None when the character is finished."""
    asked = _asked(draft)
    if asked is None or draft.before is None:
        return asked
    return asked._replace(choices=[*asked.choices, Choice(BACK, msg("Back"), _go_back)])


def choice_of(draft: Draft, key: str) -> Choice:
    asked = question(draft)
    for choice in asked.choices if asked else ():
        if choice.key == key:
            return choice
    raise Stale


def answer(draft: Draft, key: str, reply: Reply, tools: Tools) -> Progress:
    """Raises a `Refusal` for an answer that the rules or a sheet can't take."""
    choice, bench = choice_of(draft, key), Bench(draft, tools)
    choice.take(bench, {blank.name: _given(blank, reply) for blank in choice.blanks})
    if key != BACK:
        _go_on(bench)
        # Going back over a roll would be rolling again.
        bench.update(before=None if bench.rolled else draft)
    sheet_of(bench.draft)
    return Progress(bench.draft, bench.told)


def _asked(draft: Draft) -> Question | None:
    if draft.unread:
        instead = [origin.JAMERI] if draft.step == "race" else []
        return book.ask_for_result(draft.unread[0], *instead)
    return None if draft.step_done else STEPS[draft.step].ask(draft)


def _go_on(bench: Bench) -> None:
    while _asked(bench.draft) is None and bench.draft.step in _NEXT:
        bench.update(step=_NEXT[bench.draft.step], step_done=False)
        STEPS[bench.draft.step].enter(bench)


def _go_back(bench: Bench, reply: Reply) -> None:
    assert bench.draft.before
    bench.draft = bench.draft.before


def _given(blank: Blank, reply: Reply) -> list[str]:
    given = [each for each in dict.fromkeys(reply.get(blank.name, ())) if each.strip()]
    if len(given) < blank.least:
        raise Refusal(msg("{field} needs a value.", field=blank.label))
    if len(given) > blank.most or (blank.among and not blank.among.keys() >= {*given}):
        raise Stale
    return given
