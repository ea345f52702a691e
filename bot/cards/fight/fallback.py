"""What takes the place of a card that Discord refuses, as AutoMod may."""

from collections.abc import Iterator, Sequence

from bot.cards.fight.asked import asked_users, waiting_line
from bot.gateway.components import Block, Button, Style, control_id
from bot.i18n.translator import Translator
from rules.text import msg
from storage.games import Game
from storage.screens import StoryLine

REFUSED = msg("Discord refused this message. AutoMod may have stopped a word in it.")


def versions(
    translator: Translator, game: Game, lines: list[StoryLine], prompt: Sequence[Block] | None
) -> Iterator[tuple[list[StoryLine], Sequence[Block] | None]]:
    """Yields the card as it should be, then without its story, and last with no user's text."""
    yield lines, prompt
    text = f"{translator.subtext(REFUSED)} `/fight log`"
    notice = [StoryLine(lines[-1].step if lines else game.step, text)]
    if lines:
        yield notice, prompt
    if prompt:
        yield notice, _nameless_prompt(translator, game)


def _nameless_prompt(translator: Translator, game: Game) -> list[Block]:
    users = asked_users(game) or game.seats.gms
    if game.fight.asked:
        label, id = msg("Open"), control_id("open", game.id, None)
    else:
        label, id = msg("Next round"), control_id("round", game.id, game.fight.round)
    return [waiting_line(translator, users), [Button(translator.label(label), id, Style.PRIMARY)]]
