"""What takes the place of a card that Discord refuses, as AutoMod may."""

from collections.abc import Iterator, Sequence

from bot.cards.fight.prompt import asked_users
from bot.gateway.components import Block, Button, Style, control_id
from bot.i18n.translator import Voice, mention
from rules.text import msg
from storage.games import Game
from storage.screens import Line

REFUSED = msg("Discord refused this message. AutoMod may have stopped a word in it.")
_MOST_NAMES = 8


def versions(
    voice: Voice, game: Game, lines: list[Line], prompt: Sequence[Block] | None
) -> Iterator[tuple[list[Line], Sequence[Block] | None]]:
    """The card as it should be, then without its story, and at last with no user's text."""
    yield lines, prompt
    text = f"-# {voice.say(REFUSED)} `/fight log`"
    notice = [Line(lines[-1].step if lines else game.step, text)]
    if lines:
        yield notice, prompt
    if prompt:
        yield notice, _nameless_prompt(voice, game)


def _nameless_prompt(voice: Voice, game: Game) -> list[Block]:
    users = asked_users(game) or game.seats.gms
    if game.fight.asked:
        label, id = msg("Open"), control_id("open", game.id, None)
    else:
        label, id = msg("Next round"), control_id("round", game.id, game.fight.round)
    waiting = msg("Waiting for {names}.", names=tuple(map(mention, users[:_MOST_NAMES])))
    return [voice.say(waiting), [Button(voice.label(label), id, Style.PRIMARY)]]
