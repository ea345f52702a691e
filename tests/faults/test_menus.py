"""A menu's entry can be chosen twice, and an upload is never the first answer."""

import asyncio

import pytest
import pytest_asyncio

from tests.faults.duel import Duel
from tests.support.standin import server
from tests.support.standin.menus import EDIT_FOLLOWUP, MenuTable
from tests.support.standin.payloads import EPHEMERAL, buttons, parts, text
from tests.support.standin.table import new_user, was_refused

pytestmark = pytest.mark.asyncio(loop_scope="module")

THINKING, DEFERRED, FORM = 5, 6, 9


class MenuDuel(MenuTable, Duel):
    @property
    def newest(self):
        return next(reversed(self.channel.messages.values()))

    async def click(self, user, route, message=None):
        message = message or self.newest
        id = next(id for id in buttons(message) if id.startswith(f"b1:{route}"))
        return await self.do(self.press(user, message, id))

    async def open_sheet(self):
        await self.do(self.command(self.player, "character new", name="Ulf", system="dod"))


@pytest_asyncio.fixture(loop_scope="module")
async def table(standin, bot, monkeypatch):
    monkeypatch.setitem(server._PATTERNS, "edit_followup", EDIT_FOLLOWUP)
    start = len(bot.log)
    yield await MenuDuel(standin, bot).use_menus().begin()
    standin.lift_faults()
    await standin.settle()
    assert not standin.unknown
    assert " ERROR " not in bot.log[start:], bot.log[-3000:]


async def test_a_public_menu_opens_its_form_again_after_it_was_closed(table):
    before = table.prompt["components"]
    for _ in range(3):
        assert (await table.choose(table.player, "Cast")).answer == FORM
    assert table.prompt["components"] == before


async def test_a_public_menu_is_reset_after_a_refusal(table):
    stranger = new_user()
    for _ in range(2):
        assert was_refused(await table.choose(stranger, "Cast"))
    assert "🚫" not in table.story


async def test_the_boards_menu_is_reset_after_a_private_card(table):
    await table.click(table.player, "board:", table.prompt)
    for _ in range(2):
        await table.choose(table.player, "Ada")
        assert table.newest["flags"] & EPHEMERAL and "Ada" in text(table.newest)


async def test_a_public_menu_is_reset_after_a_private_card(table):
    for _ in range(2):
        await table.choose(table.player, "Surrender")
        assert table.newest["flags"] & EPHEMERAL
        await table.click(table.player, "dismiss")


async def test_a_private_menu_that_came_as_a_follow_up_is_reset_after_a_form(table):
    await table.open_sheet()
    table.channel.messages.pop(int(table.newest["id"]))
    held = table.fault("callback", times=1, cuts_connection=True, arrives=True)
    await table.do(table.command(table.player, "character show"))
    assert held.struck.is_set() and table.requests("followup")
    for _ in range(2):
        assert (await table.choose(table.player, "Strength")).answer == FORM


async def test_a_private_menu_opens_its_form_again_after_it_was_closed(table):
    await table.open_sheet()
    for _ in range(2):
        assert (await table.choose(table.player, "Strength")).answer == FORM
    await table.click(table.player, "character.lending")
    for _ in range(2):
        assert (await table.choose(table.player, "Strength")).answer == FORM


async def test_a_menu_that_shows_a_setting_keeps_showing_it(table):
    await table.click(table.gm, "gm:", table.prompt)
    await table.click(table.gm, "prepare:")
    await table.choose(table.gm, "Attack mod: -2")
    entries = (entry for part in parts(table.newest) for entry in part.get("options", ()))
    assert [entry["label"] for entry in entries if entry["default"]] == ["Attack mod: -2"]


@pytest.mark.parametrize("slow", ["edit", "callback"])
async def test_a_slow_reset_never_overwrites_a_newer_edit(table, slow):
    card = int(table.prompt["id"])
    held = table.fault(slow, times=1, until=asyncio.Event())
    await table.send(table.choice(table.player if slow == "edit" else new_user(), "Cast"))
    await held.struck.wait()
    await table.play(table.next_move())
    held.lift()
    await table.standin.settle()
    table.assert_bo_is_asked()
    assert "Ada to act" not in text(table.channel.messages[card])


async def test_a_menu_whose_message_cannot_be_edited_is_still_answered(table):
    table.fault("callback", 404, 10008, when=lambda request: request.body["type"] == 7)
    assert was_refused(await table.choose(new_user(), "Cast"))


@pytest.mark.parametrize(
    ("path", "options", "private"),
    [
        ("odds", {"dice": "2d6"}, False),
        ("odds", {"dice": "2d6", "show": "me"}, True),
        ("character export", {}, True),
        ("fight log", {}, True),
    ],
)
async def test_a_command_defers_before_an_upload(table, path, options, private):
    await table.open_sheet()
    shown = set(table.channel.messages)
    sent = await table.do(table.command(table.player, path, **options))
    assert sent.answer == THINKING
    (reply,) = (message for id, message in table.channel.messages.items() if id not in shown)
    assert "attachment://" in str(reply["components"])
    assert bool(reply["flags"] & EPHEMERAL) == private


async def test_a_button_defers_before_an_upload_and_keeps_its_card(table):
    await table.open_sheet()
    sheet = table.newest
    assert (await table.click(table.player, "character.export")).answer == DEFERRED
    assert table.newest["flags"] & EPHEMERAL and "attachment://" in str(table.newest)
    assert table.channel.messages[int(sheet["id"])] == sheet


async def test_a_public_upload_that_is_refused_is_explained_in_private(table):
    public = table.public
    table.fault("edit_original", 413, 40005)
    assert was_refused(await table.do(table.command(table.player, "odds", dice="2d6")))
    assert table.public == public
