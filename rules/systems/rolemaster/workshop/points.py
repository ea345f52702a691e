"""Spending the background points, and placing the stat raises that they bought (RM-35)."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.systems.rolemaster.bonuses import STATS
from rules.systems.rolemaster.workshop.book import ARMS, MAGIC, SPECIAL, roll_on
from rules.systems.rolemaster.workshop.draft import Draft
from rules.systems.rolemaster.workshop.questions import Answer, Blank, DraftEditor, Question
from rules.systems.rolemaster.workshop.skills import added, skill_named
from rules.systems.rolemaster.workshop.stats import SHORT, names
from rules.text import Text, Value, Word, msg, plural

_TALENT_ROLLS, _TALENT_COST = 3, 2
# By how many stats share the purchase: what each gains.
_RAISES = {1: 2, 3: 1}


def ask_to_spend(draft: Draft) -> Question | None:
    if not draft.points:
        return None
    prompt = plural("Spend {n} background point.", "Spend {n} background points.", draft.points)
    return Question(prompt, list(_purchases(draft)))


def _purchases(draft: Draft) -> Iterator[Answer]:
    skill = [Blank("skill", Word("skill"), least=1)]
    yield Answer("stats", msg("All on stats"), partial(_buy_raises, 1, draft.points), usual=True)
    yield Answer("one", msg("+2 in a stat"), partial(_buy_raises, 1, 1))
    yield Answer("three", msg("+1 in three stats"), partial(_buy_raises, 3, 1))
    yield Answer("special", msg("Special ability"), _buy_special_ability)
    yield Answer("primary", msg("+10 in a primary skill"), partial(_buy_skill, 10), skill)
    yield Answer("secondary", msg("+15 in a secondary skill"), partial(_buy_skill, 15), skill)
    if draft.points >= _TALENT_COST and not any(r.table in (ARMS, MAGIC) for r in draft.results):
        splits = {str(arms): _split(arms) for arms in (3, 0, 2, 1)}
        label = msg("Three rolls for 2 points")
        yield Answer("talents", label, _buy_talents, [Blank("arms", label, 1, among=splits)])


def _split(arms: int) -> Value:
    rolls = ((ARMS, arms), (MAGIC, _TALENT_ROLLS - arms))
    return tuple(Text("{table} ×{n}", {"table": Word(table), "n": n}) for table, n in rolls if n)


def _buy_raises(among: int, points: int, editor: DraftEditor) -> None:
    draft = editor.draft
    editor.update(points=draft.points - points, raises=draft.raises + (among,) * points)


def _buy_special_ability(editor: DraftEditor) -> None:
    editor.update(points=editor.draft.points - 1)
    roll_on(editor, SPECIAL)


def _buy_skill(bonus: int, editor: DraftEditor) -> None:
    draft, skill = editor.draft, skill_named(editor, editor.typed("skill"))
    editor.update(points=draft.points - 1, skill_bonuses=added(draft.skill_bonuses, {skill: bonus}))


def _buy_talents(editor: DraftEditor) -> None:
    editor.update(points=editor.draft.points - _TALENT_COST)
    for roll in range(_TALENT_ROLLS):
        roll_on(editor, ARMS if roll < int(editor.typed("arms")) else MAGIC)


def ask_to_raise(draft: Draft) -> Question | None:
    if not draft.raises:
        return None
    among = draft.raises[0]
    prompt = msg("Which stat gets +2?") if among == 1 else msg("Which three stats get +1?")
    label = msg("The rest on {stats}", stats=names(draft.primes))
    blank = Blank("stats", prompt, among, among, SHORT)
    choices = [
        Answer("pick", prompt, lambda editor: _raise(editor, editor.reply["stats"]), [blank]),
        Answer("rest", label, _raise_primes, usual=True),
    ]
    return Question(prompt, choices, shows_stats=True)


def _raise_primes(editor: DraftEditor) -> None:
    """Places all raises: each +2 on the lowest prime, and each third +1 on the best other stat."""
    while editor.draft.raises:
        draft = editor.draft
        primes = sorted(draft.primes, key=draft.temporary.__getitem__)
        others = sorted((s for s in STATS if s not in primes), key=lambda s: -draft.temporary[s])
        _raise(editor, [*primes, *others][: draft.raises[0]])


def _raise(editor: DraftEditor, stats: Sequence[str]) -> None:
    draft = editor.draft
    gains = dict.fromkeys(stats, _RAISES[len(stats)])
    editor.update(
        raises=draft.raises[1:],
        temporary=added(draft.temporary, gains),
        potential=added(draft.potential, gains),
    )
