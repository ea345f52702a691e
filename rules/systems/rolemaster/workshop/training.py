"""The last steps: the story, ranks, spell lists, the rise in level, and the name (RM-34)."""

from rules.fight.handlers.roster import clean_name
from rules.refusal import Refusal
from rules.sheets.fields import Whole
from rules.systems.rolemaster.fields import FORM
from rules.systems.rolemaster.workshop import book
from rules.systems.rolemaster.workshop.draft import Draft
from rules.systems.rolemaster.workshop.questions import (
    Bench,
    Blank,
    Choice,
    Question,
    Reply,
    go_on,
    typed,
)
from rules.systems.rolemaster.workshop.skills import PER_LEVEL, RANKS, added, by_skill, read_pairs
from rules.text import Word, msg

_STORY = {
    "traits": msg("Traits"),
    "motivation": msg("Motivation"),
    "goal": msg("Life goal, agreed with the GM"),
    "history": msg("History, or a link to it"),
}
_SPELL_LISTS = {
    "none": msg("Do you have a spell list from level 0?"),
    "semi": msg("Which spell lists? Open lists of your realm may be base lists."),
    "pure": msg("Which spell lists? Open and closed lists of your realm may be base lists."),
}
_PAIRS = "riding 2, broadsword 3"


def ask_story(draft: Draft) -> Question:
    blanks = [Blank(name, label, long=True) for name, label in _STORY.items()]
    return Question(
        msg("Who is this? Reaching the life goal gives a level, and a written history 5,000 XP."),
        [
            Choice("write", msg("Type it in"), _write_story, blanks, usual=True),
            Choice("skip", msg("Skip"), go_on),
        ],
    )


def _write_story(bench: Bench, reply: Reply) -> None:
    story = {name: book.note(bench, reply, name) for name in _STORY}
    bench.end_step(notes=bench.draft.notes | story)


def look_up_ranks(bench: Bench) -> None:
    ranks = _skills_from_table(bench, "ranks", bench.draft.race, RANKS)
    if ranks is not None or bench.draft.skips_books:
        bench.end_step(ranks=ranks or {})


def ask_ranks(draft: Draft) -> Question:
    def enter(bench: Bench, reply: Reply) -> None:
        bench.end_step(ranks=_typed_skills(bench, reply, "ranks", RANKS))

    blank = Blank("ranks", Word("ranks"), least=1, hint=_PAIRS)
    prompt = msg("Which skill ranks do adolescence and the race give?")
    return Question(prompt, [book.from_book(enter, blank), *book.skips(go_on)])


def look_up_spell_lists(bench: Bench) -> None:
    draft = bench.draft
    row = book.row_for(bench, "base-lists", draft.profession)
    if row:
        lists = ", ".join(row.values())
        bench.tell(book.found("base-lists", lists))
        bench.update(notes=draft.notes | {"spell-lists": lists})
    # A caster may still take other lists as base lists.
    if draft.skips_books or (row is not None and draft.caster == "none"):
        bench.end_step()


def ask_spell_lists(draft: Draft) -> Question:
    def enter(bench: Bench, reply: Reply) -> None:
        bench.end_step(notes=draft.notes | {"spell-lists": book.note(bench, reply, "lists")})

    found = draft.notes.get("spell-lists", "")
    blank = Blank("lists", Word("base-lists"), least=1, value=found[: book.LONGEST_NOTE])
    keep = Choice("keep", msg("Keep {what}", what=Word("base-lists")), go_on)
    others = [keep] if found else book.skips(go_on)
    return Question(_SPELL_LISTS[draft.caster], [book.from_book(enter, blank), *others])


def look_up_level_bonuses(bench: Bench) -> None:
    found = _skills_from_table(bench, "level-bonuses", bench.draft.profession, PER_LEVEL)
    bench.update(level_bonuses=found or {})
    if bench.draft.skips_books:
        bench.end_step()


def ask_level(draft: Draft) -> Question:
    blanks = [
        Blank("ranks", msg("Ranks bought on the way"), hint=_PAIRS),
        Blank("hits", Word("hits")),
    ]
    if not draft.level_bonuses:
        blanks.append(Blank("bonuses", msg("Level bonuses, per level"), hint=_PAIRS))
    return Question(
        msg("Rise to level {level}. What do you gain?", level=draft.level),
        [book.from_book(_rise, *blanks), Choice("skip", msg("Skip"), go_on)],
    )


def _rise(bench: Bench, reply: Reply) -> None:
    draft = bench.draft
    bench.update(ranks=added(draft.ranks, _typed_skills(bench, reply, "ranks", RANKS)))
    hits = FORM.entry("max_hits", typed(reply, "hits")).change.value
    bench.end_step(
        hits=hits,
        level_bonuses=draft.level_bonuses or _typed_skills(bench, reply, "bonuses", PER_LEVEL),
    )


def ask_name(draft: Draft) -> Question:
    def name(bench: Bench, reply: Reply) -> None:
        bench.end_step(name=clean_name(typed(reply, "name")))

    blanks = [Blank("name", Word("name"), least=1, value=draft.name)]
    choices = [Choice("name", msg("Name and save"), name, blanks, usual=not draft.name)]
    if draft.name:
        choices.insert(0, Choice("save", msg("Save {name}", name=draft.name), go_on, usual=True))
    return Question(msg("The character is ready."), choices, shows_stats=True)


def _typed_skills(bench: Bench, reply: Reply, name: str, kind: Whole) -> dict[str, int]:
    return by_skill(bench, read_pairs(typed(reply, name)), kind)


def _skills_from_table(bench: Bench, name: str, key: str, kind: Whole) -> dict[str, int] | None:
    """Its row is taken wholly or not at all."""
    if book.table_named(bench, name) is None:
        return None
    row = book.row_for(bench, name, key)
    try:
        found = None if row is None else by_skill(bench, row.items(), kind)
    except Refusal as refusal:
        bench.tell(book.found(name, refusal.reason))
        return None
    if found is None:
        bench.tell(book.unreadable(name))
    else:
        bench.tell(book.found(name, tuple(f"{s} {n}" for s, n in found.items()) or Word("none")))
    return found
