"""A server's tables as lines of text. Rows run on, since a grid would break up on a phone."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap

from bot.cards.dice.rolls import byline, dice_text
from bot.i18n.translator import Translator, mention, shorten
from rules.tables import Table, WoundTable, ZoneTable, show_rows
from rules.tables.rolling import Cell, Rolled
from rules.text import msg
from storage.tables import Listing

_KINDS = {
    "attack": msg("attack table"),
    "critical": msg("critical table"),
    "fumble": msg("fumble table"),
    "roll": msg("roll table"),
    "zones": msg("hit zones"),
    "wounds": msg("wounds"),
}
_SHORT_CELL = 12
_CELLS_A_LINE = 20
# Escaping can double it, and it must still fit a page.
_LONGEST_LINE = 1200


def list_lines(translator: Translator, listings: Iterable[Listing]) -> list[str]:
    return [_title(translator, each) + byline(translator, each.owner_id) for each in listings]


def table_lines(
    translator: Translator, listing: Listing, table: Table, column: str | None
) -> list[str]:
    lines = [_title(translator, listing)]
    for label, cells in _rows(table, column):
        first, *rest = list(_cell_lines(translator, cells))
        label = f"**{translator.say(shorten(label, 100))}**"
        lines += [label, first, *rest] if rest else [f"{label} · {first}"]
    return lines


def rolled_lines(translator: Translator, user_id: int, name: str, rolled: Rolled) -> list[str]:
    heading = f"🎲 {translator.say(mention(user_id))} · **{translator.say(name)}**"
    dice = dice_text(translator, rolled.result, 300)
    return [heading, dice, *_cell_lines(translator, rolled.cells)]


def _title(translator: Translator, listing: Listing) -> str:
    return f"**{translator.say(listing.name)}** · {translator.say(_KINDS[listing.kind])}"


def _rows(table: Table, column: str | None) -> Iterator[tuple[str, list[Cell]]]:
    header, *rows = show_rows(table)
    for row in rows:
        cells = list(zip(header, row, strict=True))
        if isinstance(table, ZoneTable | WoundTable):
            # The aim or part is what narrows these, and three cells name a row.
            if column in (None, row[isinstance(table, WoundTable)]):
                yield " ".join(row[:3]), [cell for cell in cells[3:] if cell[1]]
        else:
            yield row[0], [cell for cell in cells[1:] if column in (None, cell[0])]


def _cell_lines(translator: Translator, cells: Sequence[Cell]) -> Iterator[str]:
    """Yields a row's cells as lines. Short cells share a line, and a lone one has no heading."""
    headings = [f"{translator.code(shorten(h, 40))} " if h and cells[1:] else "" for h, _ in cells]
    texts = [" ".join(text.split()) or "–" for _, text in cells]
    if all(len(text) <= _SHORT_CELL for text in texts):
        pairs = [head + translator.say(text) for head, text in zip(headings, texts, strict=True)]
        for start in range(0, len(pairs), _CELLS_A_LINE):
            line = (pair.replace(" ", "\xa0") for pair in pairs[start : start + _CELLS_A_LINE])
            yield " · ".join(line)
        return
    for heading, text in zip(headings, texts, strict=True):
        first, *rest = map(translator.say, wrap(text, _LONGEST_LINE, break_on_hyphens=False))
        yield from (heading + first, *rest)
