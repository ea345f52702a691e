"""The group's tables, and their book where they have imported none (RM-38)."""

from collections.abc import Callable

from rules.names import fold_key
from rules.sheets.fields import Free
from rules.systems.rolemaster.workshop.draft import TableRoll
from rules.systems.rolemaster.workshop.questions import Answer, Blank, DraftEditor, Question
from rules.tables import Die, RollTable
from rules.text import Notation, Text, Value, Word, msg
from rules.vocabulary import recognise

ARMS, MAGIC, SPECIAL = ABILITIES = ("skill-at-arms", "skill-at-magic", "special-abilities")
TABLES = (
    *("race", "status", "background", *ABILITIES),
    *("potentials", "ranks", "base-lists", "level-bonuses"),
)
_OTHER_NAMES = {
    "races": "race",
    "backgrounds": "background",
    "special-ability": SPECIAL,
    "potential": "potentials",
    "adolescence-ranks": "ranks",
    "spell-lists": "base-lists",
    "level-bonus": "level-bonuses",
}
LONGEST_NOTE = 400
D100 = Die(sides=100)


def table_named(editor: DraftEditor, wanted: str) -> RollTable | None:
    for name, table in editor.tools.tables.items():
        known = recognise(name, TABLES, editor.tools.vocabulary, _OTHER_NAMES)
        if known == wanted and isinstance(table, RollTable):
            return table
    return None


def roll_die(editor: DraftEditor, purpose: str, table: RollTable | None) -> int:
    die = table.die if table else D100
    return sum(editor.roll(purpose, die.count, die.sides)) + die.modifier


def roll_on(editor: DraftEditor, name: str) -> None:
    """Reads the result from the group's table, or leaves it for the player to look up."""
    table = table_named(editor, name)
    roll = roll_die(editor, name, table)
    result = TableRoll(table=name, roll=roll, text=table.text(roll) if table else "")
    editor.tell(rolled(name, table.die if table else D100, roll, result.text))
    if table or editor.draft.skips_books:
        editor.update(results=(*editor.draft.results, result))
    else:
        editor.update(unread=(*editor.draft.unread, result))


def rolled(what: str, die: Die, roll: int, result: Value) -> Text:
    text = "🎲 {what}, {die}: **{roll}**" + (" → {result}" if result else "")
    notation = Notation(str(die))
    return Text(text, {"what": Word(what), "die": notation, "roll": roll, "result": result})


def found(table: str, result: Value) -> Text:
    return Text("📖 {table}: {result}", {"table": Word(table), "result": result})


def row_for(editor: DraftEditor, name: str, key: str) -> dict[str, str] | None:
    """Returns the filled cells, by heading, of the row that starts with this race or profession."""
    table = table_named(editor, name)
    if table is None or not key:
        return None
    for row in table.rows:
        if fold_key(row.cells[0]) == fold_key(key):
            cells = zip(table.columns[1:], row.cells[1:], strict=True)
            return {heading: cell for heading, cell in cells if not is_blank(cell)}
    return None


def is_blank(cell: str) -> bool:
    return not fold_key(cell)


def ask_for_result(unread: TableRoll, *more: Answer) -> Question:
    def settle(editor: DraftEditor, text: str) -> None:
        draft, read = editor.draft, unread.but(text=text, from_book=True)
        editor.update(unread=draft.unread[1:], results=(*draft.results, read))

    def enter(editor: DraftEditor) -> None:
        text = note(editor, "result")
        editor.tell(found(unread.table, text))
        settle(editor, text)

    blank = Blank("result", Word(unread.table), least=1)
    prompt = msg("Look up **{roll}** in your book: {table}.", roll=unread.roll, table=blank.label)
    return Question(prompt, [from_book(enter, blank), *more, *skips(lambda e: settle(e, ""))])


def from_book(take: Callable[[DraftEditor], None], *blanks: Blank) -> Answer:
    return Answer("enter", msg("Type it in"), take, blanks, usual=True)


def skips(skip: Callable[[DraftEditor], None]) -> list[Answer]:
    def skip_all(editor: DraftEditor) -> None:
        skip(editor)
        draft = editor.draft
        editor.update(skips_books=True, unread=(), results=(*draft.results, *draft.unread))

    return [Answer("skip", msg("Skip"), skip), Answer("skip-all", msg("No book"), skip_all)]


def note(editor: DraftEditor, name: str) -> str:
    return Free(LONGEST_NOTE).read(editor.typed(name), editor.tools.vocabulary)


def unreadable(name: str) -> Text:
    return msg("The table “{table}” has no answer for this character.", table=Word(name))
