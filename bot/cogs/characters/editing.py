"""Changing a sheet, by typed pairs or in forms."""

from collections.abc import Mapping

from discord import app_commands
from pydantic import BaseModel

from bot.cards.characters import sheet_forms
from bot.cogs.base import command
from bot.cogs.characters.base import CharacterCommands
from bot.cogs.common import character_completions as suggest
from bot.gateway import notes
from bot.gateway.components import MOST_ITEMS, Button, Style, control_id
from bot.gateway.responder import Responder
from bot.gateway.routing import route
from bot.i18n.catalogue import vocabulary
from rules.characters import layout
from rules.characters.character import Character
from rules.refusal import Refusal, Stale
from rules.sheets.parsing import FieldChange
from rules.text import Code, ExplainedError, msg
from storage.characters import Saved


class Attempt(BaseModel):
    """A form that was refused, kept so that nothing need be typed again."""

    typed: dict[str, str]


class Editing(CharacterCommands):
    @command("set")
    @app_commands.autocomplete(stats=suggest.stats, character=suggest.own)
    async def set_stats(
        self, responder: Responder, stats: str = "", character: str | None = None
    ) -> None:
        """Change a character's sheet or wounds

        Args:
            stats: Pairs such as strength=14 weapon=broadsword; leave it out to use forms
            character: Which character, if not the active one
        """
        saved = await self.characters(responder).find(character)
        form = saved.character.rules.sheets.fields
        if entries := form.read(stats, vocabulary()):
            saved = await self._change(responder, saved, entries)
        await self.show_sheet(responder, saved, msg("Saved.") if entries else None)

    @route("character.edit")
    async def open_form(self, responder: Responder, id: int) -> None:
        await self._ask(responder, id, responder.values[0], {})

    @route("character.retry")
    async def retry(self, responder: Responder, id: int, draft: int) -> None:
        attempt = await self.drafts.get(draft, Attempt)
        await self._ask(responder, id, _page_key(attempt.typed), attempt.typed)

    @route("character.filled")
    async def submit(self, responder: Responder, id: int) -> None:
        saved = await self.characters(responder).by_id(id)
        typed = {path: "+".join(values) for path, values in responder.filled.items()}
        try:
            entries = _entries(saved.character, typed)
            saved = await self._change(responder, saved, entries)
        except ExplainedError as error:
            await self.drafts.keep(responder, Attempt(typed=typed))
            label = responder.translator.label(msg("Correct it"))
            again = Button(label, control_id("character.retry", id, responder.id), Style.PRIMARY)
            await responder.tell(notes.refusal(responder.translator, error, [again]))
            return
        place = _page_number(layout.pages(saved.character), _page_key(typed)) or 0
        await self.show_sheet(responder, saved, msg("Saved."), place // MOST_ITEMS)

    async def _ask(self, responder: Responder, id: int, key: str, typed: Mapping[str, str]) -> None:
        saved = await self.characters(responder).by_id(id)
        pages = layout.pages(saved.character)
        place = _page_number(pages, key)
        if place is None and key != "name":
            raise Stale
        page = None if place is None else pages[place]
        await responder.ask(sheet_forms.form(responder.translator, saved, page, typed))

    async def _change(
        self, responder: Responder, saved: Saved, entries: list[FieldChange]
    ) -> Saved:
        characters = self.characters(responder)
        out_of_fight = await characters.out_of_fight(saved.character.system)
        return await characters.change(saved, out_of_fight.changed(saved.character, entries))


def _page_key(typed: Mapping[str, str]) -> str:
    return next((path for path in typed if path != sheet_forms.OWN_NAME), "")


def _page_number(pages: list[layout.FieldPage], path: str) -> int | None:
    holds = (any(slot.path == path for slot in page.slots) for page in pages)
    return next((place for place, found in enumerate(holds) if found), None)


def _entries(character: Character, typed: Mapping[str, str]) -> list[FieldChange]:
    """Reads a form. An emptied input clears its field. A new skill or attack needs a value."""
    form, values = character.rules.sheets.fields, dict(typed)
    own_name = values.pop(sheet_forms.OWN_NAME, None)
    if own_name is not None:
        own_name = "-".join(own_name.replace(".", " ").split())
        values = {path.replace("*", own_name): text for path, text in values.items() if text}
        if not values:
            raise Refusal(msg("{field} needs a value.", field=Code(own_name[:40])))
    return [form.entry(path, text, vocabulary(), moves=True) for path, text in values.items()]
