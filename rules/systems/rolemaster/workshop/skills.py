"""Skills as people name and list them, and what they come to (RM-32, RM-33)."""

import re
from collections.abc import Iterable, Mapping

from rules.refusal import Refusal
from rules.sheets.fields import Whole
from rules.systems.rolemaster.bonuses import half_up, rank_bonus
from rules.systems.rolemaster.workshop.draft import FIELDS, Draft
from rules.systems.rolemaster.workshop.questions import DraftEditor
from rules.text import Code, msg
from rules.vocabulary import recognise

RANKS, PER_LEVEL = Whole(0, 199), Whole(0, 3)
_FULL_LEVELS = 20
_AFTER_FULL_LEVELS = {3: 1, 2: 0.5}
_PAIR = re.compile(r"[\s,;]*([^\s,;:=][^,;:=]*?)(?:\s*[:=]\s*|\s+)([+-]?\d+)(?![^\s,;])[\s,;]*")


def level_bonus(per_level: int, level: int) -> int:
    later = max(level - _FULL_LEVELS, 0)
    return per_level * (level - later) + half_up(_AFTER_FULL_LEVELS.get(per_level, 0) * later)


def bonuses(draft: Draft) -> dict[str, int]:
    """Returns the whole bonus of each skill that has more than its ranks."""
    by_level = {skill: level_bonus(n, draft.level) for skill, n in draft.level_bonuses.items()}
    return {
        skill: rank_bonus(draft.ranks.get(skill, 0)) + extra
        for skill, extra in added(draft.skill_bonuses, by_level).items()
    }


def added(counts: Mapping[str, int], more: Mapping[str, int]) -> dict[str, int]:
    return {**counts, **{key: counts.get(key, 0) + n for key, n in more.items() if n}}


def skill_named(editor: DraftEditor, typed: str) -> str:
    """Returns a skill's name on the sheet. Two spellings of one skill give the same."""
    draft = editor.draft
    name = "-".join(re.findall(r"[\w'’]+", typed))
    found = FIELDS.find(f"skills.{name}", editor.tools.vocabulary)
    if found is None:
        raise Refusal(msg("A name has 1 to {longest} characters.", longest=32))
    name = found[1].removeprefix("skills.")
    return recognise(name, [*draft.ranks, *draft.skill_bonuses, *draft.level_bonuses]) or name


def read_pairs(text: str) -> list[tuple[str, str]]:
    """Parses `riding 2, two-handed sword: 3`, with or without the commas."""
    pairs, place = [], 0
    while place < len(text):
        found = _PAIR.match(text, place)
        if found is None:
            reason = msg(
                "“{text}” needs a skill and a number, as in `riding 2`.", text=text[place:][:40]
            )
            raise Refusal(reason)
        pairs.append((found[1], found[2]))
        place = found.end()
    return pairs


def by_skill(editor: DraftEditor, pairs: Iterable[tuple[str, str]], kind: Whole) -> dict[str, int]:
    counts: dict[str, int] = {}
    for typed, number in pairs:
        skill = skill_named(editor, typed)
        try:
            count = kind.read(number, editor.tools.vocabulary)
        except Refusal as refusal:
            field, value = Code(skill), Code(number[:40])
            reason = msg(
                "{field} can't be {value}. {why}", field=field, value=value, why=refusal.reason
            )
            raise Refusal(reason) from None
        counts = added(counts, {recognise(skill, counts) or skill: count})
    return counts
