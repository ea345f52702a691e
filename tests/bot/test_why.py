import re

from bot.cards.fight.why import why_lines
from bot.i18n.translator import translator_for
from rules.fight.model.events import Event
from rules.fight.model.tally import Tally, Term
from rules.fight.model.visibility import AS_GM, PUBLIC
from tests.bot.duel import BEGUN
from tests.support.channel import open_channel


def party_against(system, orcs):
    return (
        f"gm: /fight start system:{system}\n"
        "gm: /fight add name:Ulf player:anna preset:sentry stats:initiative=30\n"
        f"gm: /fight add name:Orc preset:orc count:{orcs}\ngm: /fight round\n"
    )


async def test_it_explains_only_the_locations_that_the_card_shows():
    async with open_channel() as channel:
        await channel.play(party_against("dod", 1) + "gm: /fight next")
        await channel.play("gm: /gm damage who:Ulf amount:2 location:left-arm")
        anna = channel.table.user("anna")
        await [c for c in channel.chat.controls(anna) if c.label == "Why"][1].use(anna)
        why = await channel.play("expect round 1")
        for figure in ("KP: 11", "KP left arm: 2", "SP: 26", "actions left: 3", "initiative: 30"):
            assert f"Ulf, {figure}" in why
        assert not re.search("head|chest|leg|right arm|BV", why)


async def test_a_foes_card_has_no_health_to_explain():
    async with open_channel() as channel:
        await channel.play(BEGUN)
        why = await channel.play("gm: click Why")
        assert "Gorth, actions left" in why and "KP" not in why


async def test_each_buttons_numbers_stand_under_its_label():
    async with open_channel() as channel:
        await channel.play(party_against("drd", 3) + "gm: /fight next")
        card = channel.chat.text(channel.public[-1])
        _, *buttons = (await channel.play("anna: click Why")).split("🔘 ")
        assert len(buttons) >= 3
        for number, text in enumerate(buttons, 1):
            assert f"[{text.splitlines()[0]}]" in card
            assert number > 3 or (f"Orc {number}, defence" in text and "attack chance" in text)


async def test_a_shared_card_explains_nothing_of_each_ones_own_card():
    async with open_channel() as channel:
        await channel.play(party_against("dod", 6))
        why = await channel.play("gm: click Why")
        assert "Orc 6, actions: 2" in why and not re.search("KP|actions left", why)


async def test_events_that_the_chat_leaves_out_are_kept_for_those_who_may_hear_them():
    async with open_channel() as channel:
        await channel.play(BEGUN)
        game = await channel.table.game()
        (step,) = await channel.table.services.store.journal.entries(game.id, 1, 1)
    who = game.fight[1].ref
    roll = Tally(who.id, "parry", 7, (Term("DOD-24", 7, "sword"),))
    quiet = Event("passed", {"who": who}, (roll,), in_chat="none")
    unheard = Event("rested", {"who": who}, audience=(), in_chat="none")
    steps = [step._replace(events=[quiet, unheard, Event("removed", {"who": who})])]
    public, gms = (why_lines(translator_for("en"), game, v, steps, False) for v in (PUBLIC, AS_GM))
    assert public == [f"{who.name} passes.", f"{who.name}, parry: **7**\n-# 7 sword (DOD-24)"]
    assert gms == [*public, f"{who.name} rests and recovers fully."]
