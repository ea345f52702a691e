"""Reading a fight: where it stands, and what has happened."""

from bot.cards.fight import board
from bot.cards.fight.narration import GROWN_LENGTH, say_line
from bot.cards.fight.prompt import prompt_for
from bot.cogs.base import Cog, command
from bot.gateway.components import Card, Colour, pages
from bot.gateway.responder import Responder
from rules.fight.view.chat import chat_lines
from rules.text import msg
from storage.games import Game

_MOST_MISSED_STEPS = 40


class Reports(Cog):
    @command()
    async def status(self, responder: Responder) -> None:
        """Where the fight stands, what you missed, and what you are asked"""
        game = await self.fights.game(responder)
        await responder.tell(board.own_board(responder.translator, game, responder.user_id))
        prompt = prompt_for(responder.translator, game, game.viewer(responder.user_id))
        await responder.tell(Card([await self._missed(responder, game), *prompt], Colour.PROMPT))

    async def _missed(self, responder: Responder, game: Game) -> str:
        """Returns the latest of what has happened since the user's own last step."""
        journal, translator = self.store.journal, responder.translator
        last_own = await journal.last_step_by(game.id, responder.user_id)
        since = max(last_own, game.step - _MOST_MISSED_STEPS)
        entries = await journal.entries(game.id, since + 1, game.step)
        events = (event for entry in entries if not entry.undone for event in entry.events)
        seen = game.viewer(responder.user_id).events(game.fight, events)
        lines = (say_line(translator, game.fight, line) for line in reversed(chat_lines(seen)))
        newest, *older = pages(lines, GROWN_LENGTH)
        title = (
            msg("Since your last move (`/fight log` has it all):")
            if older
            else msg("Since your last move:")
        )
        return "\n".join([f"-# {translator.say(title)}", *reversed(newest)]) if newest else ""
