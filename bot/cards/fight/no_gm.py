"""What is offered when a fight has no GM left."""

from bot.fights.takeover import who_can
from bot.gateway.components import Block, Button, Style
from bot.i18n.translator import Translator
from rules.text import msg
from storage.games import Game


def takeover_offer(translator: Translator, game: Game) -> list[Block]:
    take = Button.to(translator, msg("Take over"), "take_over", game.id, style=Style.PRIMARY)
    end = Button.to(translator, msg("End the fight…"), "end", game.id)
    return [translator.say(who_can(game)), [take, end]]
