"""Potential stats, and the trade for Quickness (RM-36)."""

import re
from collections.abc import Mapping

from rules.refusal import Refusal
from rules.systems.rolemaster.bonuses import STATS
from rules.systems.rolemaster.fields import FORM
from rules.systems.rolemaster.workshop import book
from rules.systems.rolemaster.workshop.draft import Draft, Result
from rules.systems.rolemaster.workshop.questions import (
    Bench,
    Blank,
    Choice,
    Question,
    Reply,
    go_on,
    typed,
)
from rules.systems.rolemaster.workshop.stats import SHORT, listed, names
from rules.tables import RollTable, Row
from rules.tables.ranges import read_range
from rules.text import Text, Value, Word, msg

HIGH, HIGH_NEEDED, MOST_SETS = 90, 3, 4
TRADED_QUICKNESS = 95


def roll_set(bench: Bench) -> None:
    table = book.table_named(bench, "potentials")
    if table is None and bench.draft.skips_books:
        bench.end_step()
        return
    rolls = {stat: book.roll_die(bench, "potentials", table) for stat in STATS}
    bench.tell(Text("🎲 {what}: {rolls}", {"what": Word("potentials"), "rolls": listed(rolls)}))
    bench.update(potential_rolls=rolls)
    if table is None:
        return
    try:
        found = {s: _look_up(table, roll, bench.draft.temporary[s]) for s, roll in rolls.items()}
    except LookupError:
        bench.tell(book.unreadable("potentials"))
    else:
        _judge(bench, found)


def _look_up(table: RollTable, roll: int, temporary: int) -> int:
    """Columns are ranges of the temporary stat. An empty cell or a dash leaves it as it is."""
    for heading, cell in zip(table.columns, table.look_up(roll), strict=True):
        span = read_range(re.sub("(?i)^(under|below) ", "<", heading))
        if span is None and len(table.columns) > 1:
            continue
        if span is None or Row[str](low=span.low, high=span.high, cells=()).covers(temporary):
            if book.is_blank(cell):
                return temporary
            if re.fullmatch("1?[0-9]{1,2}", cell):
                return 100 if cell == "00" else int(cell)
    raise LookupError


def _judge(bench: Bench, found: Mapping[str, int]) -> None:
    draft = bench.draft
    potential = {stat: max(now, found.get(stat, now)) for stat, now in draft.temporary.items()}
    bench.tell(Text("→ {potentials}", {"potentials": listed(potential)}))
    if sum(value >= HIGH for value in potential.values()) >= HIGH_NEEDED:
        bench.end_step(potential=potential, potential_rolls={})
        return
    failed = draft.failed_sets + 1
    bench.tell(msg("Set {number} of 4 has fewer than three potentials of 90.", number=failed))
    bench.update(potential=potential, potential_rolls={}, failed_sets=failed)
    if failed < MOST_SETS:
        roll_set(bench)


def ask_potentials(draft: Draft) -> Question:
    if not draft.potential_rolls:
        choices = [
            Choice("keep", msg("Keep the last set"), go_on, usual=True),
            Choice("restart", msg("Start over"), _start_over),
        ]
        return Question(msg("Keep the last set, or start over?"), choices, shows_stats=True)
    # The form hides the card, so it repeats what has to be looked up.
    lines = (
        f"{SHORT[stat]} ({draft.temporary[stat]}, 🎲 {roll}): "
        for stat, roll in draft.potential_rolls.items()
    )
    blank = Blank("potentials", Word("potentials"), least=1, value="\n".join(lines), long=True)
    return Question(
        msg("Look up each roll in your book: {table}.", table=Word("potentials")),
        [book.from_book(_enter, blank), *book.skips(go_on)],
        shows_stats=True,
    )


def _enter(bench: Bench, reply: Reply) -> None:
    """Pairs such as `St 95`, or ten numbers in order. A stat left out stays as it is."""
    text = re.sub(r"\([^()]*\)", "", typed(reply, "potentials"))
    numbers = re.findall(r"[^\s,;]+", text)
    if len(numbers) == len(STATS) and all(number.isdecimal() for number in numbers):
        text = " ".join(f"{stat}={number}" for stat, number in zip(STATS, numbers, strict=True))
    changes = [entry.change for entry in FORM.read(text, bench.tools.vocabulary)]
    found = {c.field.removesuffix(".potential"): c for c in changes if c.value is not None}
    if not found or found.keys() - STATS.keys() or any(c.relative for c in changes):
        raise Refusal(msg("Give a potential for each of {stats}.", stats=names(STATS)))
    _judge(bench, {stat: int(change.value or 0) for stat, change in found.items()})


def _start_over(bench: Bench, reply: Reply) -> None:
    old = bench.draft
    bench.tell(msg("Starting over."))
    bench.draft = Draft(name=old.name, level=old.level, races_had=old.races_had, step="")
    bench.end_step()


def ask_to_trade(draft: Draft) -> Question | None:
    abilities = {
        str(n): _label(r) for n, r in enumerate(draft.results) if r.table in book.ABILITIES
    }
    if not abilities or draft.potential["quickness"] >= TRADED_QUICKNESS:
        return None
    prompt = msg("Trade one ability for a Qu potential of 95?")
    choices = [
        Choice("trade", prompt, _trade, [Blank("ability", prompt, 1, among=abilities)]),
        Choice("keep", msg("No trade"), go_on, usual=True),
    ]
    return Question(prompt, choices, shows_stats=True)


def _label(result: Result) -> Value:
    return result.text or msg("{name}: {value}", name=Word(result.table), value=result.roll)


def _trade(bench: Bench, reply: Reply) -> None:
    results = list(bench.draft.results)
    given = results.pop(int(typed(reply, "ability")))
    bench.tell(msg("Traded for a Qu potential of 95: {ability}", ability=_label(given)))
    potential = bench.draft.potential | {"quickness": TRADED_QUICKNESS}
    bench.end_step(results=tuple(results), potential=potential)
