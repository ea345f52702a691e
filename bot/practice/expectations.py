"""A script's `expect` lines about the fight."""

from collections.abc import Sequence

from bot.practice.script import ScriptError
from bot.practice.table import Table
from rules.fight.decisions import offers
from rules.fight.model.lookup import find_one
from rules.fight.model.visibility import AS_GM
from rules.fight.view import board
from rules.names import fold
from rules.text import ExplainedError
from storage.games import Game


async def expect(table: Table, words: Sequence[str]) -> None:
    game = await table.game()
    if game is None:
        raise ScriptError("there is no fight")
    fight = game.fight
    try:
        match words:
            case ["round", value]:
                _same("the round", str(fight.round), value)
            case ["order", *names]:
                order = [fight[id].name for id in fight.system.flow.order(fight)]
                _same("the order", ", ".join(order), ", ".join(_names(game, names)))
            case ["asks", *names]:
                asked = [] if game.ended else [fight[d.who].name for d in offers.decisions(fight)]
                wanted = [] if names == ["nobody"] else _names(game, names)
                _same("who is asked", _listed(asked), _listed(wanted))
            case [name, figure, value]:
                _same(f"{name}'s {figure}", await figure_of(table, game, name, figure), value)
            case _:
                raise ScriptError("this is no expectation that scripts know")
    except ExplainedError as error:
        raise ScriptError(str(error)) from None


async def figure_of(table: Table, game: Game, name: str, figure: str) -> str:
    """Returns a standing figure, or else the latest that a step still in force worked out."""
    who = find_one(game.fight, AS_GM, name)
    entries = await table.services.store.journal.entries(game.id, 1, game.step)
    rolled = [t for e in entries if not e.undone for event in e.events for t in event.tallies]
    standing = board.figures(game.fight, AS_GM, who)
    tallies = [tally for tally in (*standing, *rolled[::-1]) if tally.who == who.id]
    found = next((tally for tally in tallies if fold(tally.name) == fold(figure)), None)
    if found is None:
        known = ", ".join(dict.fromkeys(tally.name for tally in tallies))
        raise ScriptError(f"{who.name} has no figure {figure} yet; there are: {known}")
    return str(found.value)


def _names(game: Game, typed: Sequence[str]) -> list[str]:
    return [find_one(game.fight, AS_GM, name).name for name in typed]


def _listed(names: Sequence[str]) -> str:
    return ", ".join(sorted(names)) or "nobody"


def _same(what: str, found: str, wanted: str) -> None:
    if fold(found) != fold(wanted).removeprefix("+"):
        raise ScriptError(f"{what} is {found}, not {wanted}")
