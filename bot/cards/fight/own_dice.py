"""Asking a player for the faces that they rolled at their own table."""

from bot.gateway import components as ui
from bot.i18n.translator import Translator
from rules.fight.model.context import Draw
from rules.text import Notation, Text, Word, msg, plural
from storage.games import Game


def faces_card(
    translator: Translator, game: Game, draft_id: int, draw: Draw, ping: int | None = None
) -> ui.Card:
    blocks: list[ui.Block] = [(f"<@{ping}> " if ping else "") + translator.say(_request(draw))]
    buttons = [ui.Button.to(translator, msg("Roll for me"), "faces", game.id, draft_id, 1)]
    answer = ui.control_id("faces", game.id, draft_id, 0)
    if draw.dice == 1 and draw.sides <= ui.MOST_ITEMS:
        faces = [ui.MenuItem(str(face), str(face)) for face in range(1, draw.sides + 1)]
        blocks.append(ui.Menu(answer, translator.label(msg("What did you roll?")), faces))
    else:
        label = translator.label(msg("Enter the faces"))
        buttons.insert(0, ui.Button(label, answer, ui.Style.PRIMARY))
    return ui.Card([*blocks, buttons], ui.Colour.PROMPT, [ping] if ping else [])


def faces_form(translator: Translator, id: str, draw: Draw) -> ui.Form:
    limit = plural(
        "{n} number from 1 to {high}",
        "{n} numbers from 1 to {high}, with spaces between them",
        draw.dice,
        high=draw.sides,
    )
    label = translator.label(msg("What did you roll?"))
    question = ui.Input("faces", label, note=translator.plain.say(limit))
    return ui.Form(id, translator.label(_request(draw)), [question])


def _request(draw: Draw) -> Text:
    dice = Notation(f"{draw.dice}d{draw.sides}")
    return msg("Roll **{dice}** ({purpose}).", dice=dice, purpose=Word(draw.purpose))
