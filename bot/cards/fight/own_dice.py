"""Asking a player for the faces that he rolled at his own table."""

from bot.gateway.components import (
    MOST_ITEMS,
    Block,
    Button,
    Card,
    Colour,
    Form,
    Input,
    Menu,
    MenuItem,
    Style,
    control_id,
)
from bot.i18n.translator import Translator
from rules.fight.model.context import Draw
from rules.text import Notation, Text, Word, msg
from storage.games import Game


def faces_card(
    translator: Translator, game: Game, draft_id: int, draw: Draw, ping: int | None = None
) -> Card:
    blocks: list[Block] = [(f"<@{ping}> " if ping else "") + translator.say(_request(draw))]
    buttons = [Button.to(translator, msg("Roll for me"), "faces", game.id, draft_id, 1)]
    answer = control_id("faces", game.id, draft_id, 0)
    if draw.dice == 1 and draw.sides <= MOST_ITEMS:
        faces = [MenuItem(str(face), str(face)) for face in range(1, draw.sides + 1)]
        blocks.append(Menu(answer, translator.label(msg("What did you roll?")), faces))
    else:
        buttons.insert(0, Button(translator.label(msg("Enter the faces")), answer, Style.PRIMARY))
    return Card([*blocks, buttons], Colour.PROMPT, [ping] if ping else [])


def faces_form(translator: Translator, id: str, draw: Draw) -> Form:
    question = Input("faces", translator.label(msg("What did you roll?")), hint="3 5 6")
    return Form(id, translator.label(_request(draw)), [question])


def _request(draw: Draw) -> Text:
    dice = Notation(f"{draw.dice}d{draw.sides}")
    return msg("Roll **{dice}** ({purpose}).", dice=dice, purpose=Word(draw.purpose))
