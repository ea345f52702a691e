"""The board, a combatant's figures, and the Why card."""

from collections.abc import Iterable, Iterator, Sequence

from bot.cards.fight.decision import facts_line
from bot.gateway.components import MOST_ITEMS, Button, Card, Colour, Menu, MenuItem, paged, pages
from bot.i18n.translator import Translator
from rules.fight.decisions import offers
from rules.fight.model.state import Combatant
from rules.fight.model.tally import Tally
from rules.fight.model.visibility import PUBLIC, Viewer
from rules.fight.system import AnyFight
from rules.fight.view import board
from rules.sheets.parsing import write
from rules.sheets.stats import as_changes
from rules.systems import TITLES
from rules.text import Keywords, Text, Word, msg
from storage.games import Game
from storage.journal import JournalEntry

_MOST_LINES = 20


def pinned_board(translator: Translator, game: Game) -> Card:
    first_page = paged(_lines(translator, game, PUBLIC), 0, "board", game.id)
    return Card([_title(translator, game), *first_page], Colour.BOARD)


def own_board(translator: Translator, game: Game, user_id: int, page: int = 0) -> Card:
    viewer = game.viewer(user_id)
    lines = _lines(translator, game, viewer)
    blocks = [_title(translator, game), *paged(lines, page, "board", game.id)]
    sizes = [len(each) for each in pages(lines)]
    first = sum(sizes[: min(page, len(sizes) - 1)])
    on_page = board.in_order(game.fight, viewer)[first : sum(sizes[: page + 1])]
    entries = [MenuItem(c.name, str(c.id)) for c in on_page if viewer.sees_numbers(c)]
    for start in range(0, len(entries), MOST_ITEMS):
        some = entries[start : start + MOST_ITEMS]
        menu = Menu.to(translator, msg("Sheet of…"), some, "figures", game.id, some[0].value)
        blocks.append(menu)
    if game.fight.physical_dice and not game.ended:
        by_hand = user_id in game.seats.by_hand
        label = msg("Let the bot roll for me") if by_hand else msg("I roll real dice")
        blocks.append([Button.to(translator, label, "by_hand", game.id, int(not by_hand))])
    return Card(blocks, Colour.BOARD)


def figures_card(translator: Translator, game: Game, viewer: Viewer, who: Combatant) -> Card:
    lines = [facts_line(translator, board.line(game.fight, viewer, who))]
    if viewer.sees_numbers(who) and who.stats:
        lines.append(translator.say(Keywords(write(as_changes(who.stats))[:1200])))
    lines += [_tally_line(translator, tally) for tally in board.figures(game.fight, viewer, who)]
    return Card(["\n".join(pages(lines)[0])], Colour.BOARD)


def why_lines(
    translator: Translator, game: Game, viewer: Viewer, steps: Iterable[JournalEntry], asked: bool
) -> list[str]:
    """Returns the numbers behind these steps, and with `asked` those on the present buttons."""
    fight = game.fight
    tallies = [t for step in steps for e in viewer.events(fight, step.events) for t in e.tallies]
    if asked:
        tallies += viewer.tallies(fight, _present_tallies(fight, viewer))
    lines = [_explained(translator, fight, tally) for tally in tallies if tally.terms]
    return list(dict.fromkeys(lines)) or [translator.say(msg("No number was worked out here."))]


def _present_tallies(fight: AnyFight, viewer: Viewer) -> Iterator[Tally]:
    for decision in offers.decisions(fight)[:_MOST_LINES]:
        own = offers.answers(viewer, decision)
        if own or not (decision.together or decision.secret or fight[decision.who].hidden):
            yield from decision.why
            # The prompt shows the combatant's line of the board too.
            standing = board.figures(fight, viewer, fight[decision.who])
            if viewer.sees_numbers(fight[decision.who]):
                yield from (tally for tally in standing if len(tally.terms) > 1)
            for option in offers.options(fight, decision):
                for shortcut in offers.shortcuts(fight, decision.who, option):
                    yield from shortcut.why


def _explained(translator: Translator, fight: AnyFight, tally: Tally) -> str:
    owner, line = fight.combatants.get(tally.who), _tally_line(translator, tally)
    return f"{translator.say(owner.ref)}, {line}" if owner else line


def _tally_line(translator: Translator, tally: Tally) -> str:
    value = tally.value if isinstance(tally.value, int) else translator.say(Word(tally.value))
    head = f"{translator.say(Word(tally.name))}: **{value}**"
    terms = [
        f"{term.value:{'+' if place else ''}d} {translator.say(term.label)} ({term.rule})"
        for place, term in enumerate(tally.terms)
    ]
    return f"{head}\n-# {' · '.join(terms)}" if terms else head


def at_rest(game: Game) -> AnyFight:
    """Returns the fight to show: an ended one has no turns or actions left."""
    return game.fight.but(playing=False, asked={}) if game.ended else game.fight


def marked_line(translator: Translator, line: board.BoardLine) -> str:
    mark = "✖️" if not line.fighting else "🔹" if line.in_party else "🔸"
    return f"{mark} {'▶️ ' if line.asked else ''}{facts_line(translator, line)}"


def _title(translator: Translator, game: Game) -> str:
    stage = msg("The fight is over") if game.ended else board.heading(game.fight)
    return f"### {translator.say(stage)}\n-# {translator.say(Text(TITLES[game.fight.system.name]))}"


def _lines(translator: Translator, game: Game, viewer: Viewer) -> Sequence[str]:
    fight = at_rest(game)
    lines = [marked_line(translator, line) for line in board.lines(fight, viewer)]
    lines += map(translator.say, board.notes(fight, viewer))
    return lines or [translator.say(msg("Nobody has joined yet."))]
