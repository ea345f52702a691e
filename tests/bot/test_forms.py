"""A refused form names its box and opens again as it was left. Limits show beforehand."""

from itertools import cycle

import pytest

from bot.cogs.characters.editing import Attempt
from bot.gateway.caller import Caller
from bot.gateway.components import Button, Card, control_id
from bot.practice.chat import form_lines
from rules.systems import TITLES
from tests.bot.duel import BEGUN, SET_UP
from tests.support.channel import open_channel

LOCALES = ["en-US", "sv-SE", "cs", "da", "ru"]


def boxes(channel):
    """What the open form holds, by box: a text, or a menu's chosen values with commas."""
    found = {}
    for label in channel.result.modal["components"]:
        box = label["component"]
        chosen = (entry["value"] for entry in box.get("options", ()) if entry.get("default"))
        found[box["custom_id"]] = box.get("value") or ",".join(chosen)
    return {name: value for name, value in found.items() if value}


def shown(channel):
    return "\n".join(form_lines(channel.result.modal))


def fill(user, typed):
    return f"{user}: fill " + " ".join(f'{name}:"{value}"' for name, value in typed.items())


@pytest.mark.parametrize(
    ("button", "typed", "box"),
    [
        ("Damage", {"who": "Tanwar,Gorth", "amount": "lots", "location": "head"}, "Amount"),
        ("Damage", {"who": "Gorth", "amount": "3", "armour": "yes", "save": "luck"}, "Save"),
        ("Heal", {"who": "Gorth", "amount": "-3"}, "Amount"),
        ("Effect", {"who": "Gorth", "name": "Eld", "stats": "zz=1", "rounds": "2"}, "Stats"),
        ("Effect", {"who": "Gorth", "name": "Eld", "stats": "smi=+1", "rounds": "x"}, "Rounds"),
        ("Effect", {"who": "Gorth", "name": "Eld", "until": "Nobody"}, "Until"),
        ("Effect", {"who": "Gorth", "name": "E" * 33, "rounds": "2"}, "Name"),
        ("Change", {"who": "Gorth", "stats": "smi=fast"}, "Stats"),
        ("Add", {"name": "Gorth", "preset": "orc", "stats": "smi=9", "hidden": "no"}, "Name"),
        ("Add", {"name": "Rat", "count": "199", "stats": "smi=9"}, "Count"),
        ("Switches", {"rules": "colour=red"}, "Rules"),
    ],
)
async def test_a_gms_form_names_the_box_and_reopens_after_a_restart(button, typed, box):
    async with open_channel() as channel:
        await channel.play(f"{SET_UP}gm: click GM\ngm: click {button}")
        assert f"🚫 {box} · " in await channel.refused(fill("gm", typed))
        await channel.play('restart\ngm: click "Correct it"')
        assert boxes(channel) == typed


async def test_a_form_is_corrected_box_by_box_and_then_played_once():
    async with open_channel() as channel:
        await channel.play(SET_UP + "gm: /fight add name:Orc count:30\ngm: click GM")
        await channel.play("gm: click Damage\nrestart")
        assert "🚫 Who · " in await channel.refused('gm: fill who:"Orc 31" amount:x')
        await channel.play("gm: click Correct")
        assert "🚫 Amount · " in await channel.refused('gm: fill who:"Orc 3"')
        await channel.play("gm: click Correct")
        assert shown(channel).count("🚫") == 1
        assert "🚫 Amount · " in await channel.refused('gm: fill amount:" "')
        await channel.play('gm: click Correct\ngm: fill amount:4\nexpect "Orc 3" kp 6')
        assert "Orc 3" in channel.seen_by("anna") and "Correct" not in channel.seen_by("anna")


async def test_a_moves_form_is_corrected_and_played_in_public():
    async with open_channel() as channel:
        await channel.play(BEGUN + "gm: choose Cast")
        assert "at most 200 characters" in shown(channel)
        typed = {"text": "Fire " * 50 + "ball", "target": "Tanwar"}
        assert "🚫 Which spell? · " in await channel.refused(fill("gm", typed))
        await channel.play("gm: click Correct")
        assert boxes(channel)["text"] == typed["text"]
        await channel.play("gm: fill text:Fireball\nexpect asks Tanwar")
        assert "Fireball" in channel.seen_by("anna") and "Tanwar" in channel.seen_by("anna")


async def test_a_form_whose_moment_has_passed_hands_its_text_back():
    async with open_channel() as channel:
        await channel.play(BEGUN + "gm: choose Cast")
        form = channel.result
        await channel.play("gm: click Pass")
        channel.result = form
        reply = await channel.refused('gm: fill text:"A *long* spell"')
        assert "A *long* spell" in reply and "Correct it" not in reply


async def test_own_dice_show_their_range_and_are_corrected():
    async with open_channel() as channel:
        await channel.play(f"""{SET_UP}
            gm: /fight rules rules:physical_dice=yes
            gm: /gm set who:Tanwar stats:weapon.kp=2d6
            {BEGUN.removeprefix(SET_UP)}
            anna: /fight dice
            gm: click Pass
            anna: /attack target:Gorth weapon:weapon
            anna: choose 19
            gm: click Take
            anna: choose 9
            anna: click "Enter the faces"
        """)
        assert "2 numbers from 1 to 6" in shown(channel)
        await channel.refused('anna: fill faces:"1 7"')
        await channel.play("anna: click Correct")
        assert boxes(channel) == {"faces": "1 7"}
        await channel.play('anna: fill faces:"1 2"')


async def test_a_sheets_form_shows_ranges_and_names_the_box():
    async with open_channel() as channel:
        await channel.play("anna: /character new name:Ulf system:dod\nanna: choose Strength")
        assert "from 1 to 999" in shown(channel)
        typed = {"strength": "14", "size": "big", "agility": "9"}
        assert "🚫 Size (STO) · " in await channel.refused(fill("anna", typed))
        await channel.play("restart\nanna: click Correct")
        assert boxes(channel) == typed
        assert "strength 14 · size 12" in await channel.play("anna: fill size:12")
        await channel.play('anna: choose "➕ Skills"')
        assert "🚫 Name · " in await channel.refused('anna: fill new:"a/b" skills.*:5')


async def test_a_creations_forms_are_corrected_and_its_rolls_stay_public():
    async with open_channel() as channel:
        await channel.play("""
            anna: /rolemaster create
            anna: click Jameri
            anna: click Skip
            anna: click Row 2
            anna: click Skip
            anna: click All on stats
            anna: click The rest as rolled
            anna: click Type it in
        """)
        assert "Each number is from" in shown(channel)
        assert "🚫 Potentials · " in await channel.refused('anna: fill potentials:"St 95, Qu x"')
        await channel.play("restart\nanna: click Correct")
        assert boxes(channel) == {"potentials": "St 95, Qu x"}
        await channel.play('anna: fill potentials:"St 99, Qu 98, Co 97"\nanna: click Another')
        public = "\n".join(map(channel.chat.text, channel.public))
        assert "St 99" in public and "[Type it in…]" not in public
        assert not [message for message in channel.chat.messages() if message.is_ephemeral]

        assert "🚫 Prime stats" in await channel.refused("anna: fill profession:Thief")
        await channel.play("""
            anna: click Correct
            anna: fill primes:"Qu,Ag"
            anna: click Leave them
            anna: click The rest on
            anna: click Type it in
        """)
        assert shown(channel).count("at most 400 characters") == 4
        story = {"traits": "Tall", "goal": "g" * 401, "history": "h" * 500}
        assert "🚫 Life goal" in await channel.refused(fill("anna", story))
        await channel.play("anna: click Correct")
        assert boxes(channel) == story
        assert "🚫 History" in await channel.refused("anna: fill goal:Home")
        await channel.play("anna: click Correct\nanna: fill history:Short")
        assert "Which skill ranks" in channel.chat.text(channel.public[-1])


async def test_a_correct_it_button_of_an_earlier_version_still_works():
    async with open_channel() as channel:
        table = channel.table
        await channel.play("anna: /character new name:Ulf system:dod")
        anna = Caller(table.guild.id, table.channel.id, table.user("anna").id, 7, False)
        await table.services.drafts.keep(anna, Attempt(typed={"strength": "1+x", "size": "9"}))
        button = Button("Old", control_id("character.retry", 1, 7))
        with table.env._bot_scope():
            await table.services.channels.post(table.channel.id, Card([[button]]))
        await channel.play("anna: click Old")
        assert boxes(channel) == {"strength": "1+x", "size": "9"}


@pytest.mark.parametrize("locale", LOCALES)
async def test_add_takes_a_player_and_a_side_from_its_card(locale):
    async with open_channel(locale=locale) as channel:
        card = 'gm: click GM\ngm: click "Add with"'
        await channel.play(f"""{SET_UP}{card}
            gm: choose @bo
            gm: click Continue
            gm: fill name:Ulf
            {card}
            gm: choose "Side: foes"
            gm: choose @bo
            restart
            gm: click Continue
            gm: fill name:Gorth
            expect refused
            gm: click Correct
            gm: fill name:Traitor
            {card}
            gm: choose "Hidden: yes"
            gm: click Continue
            gm: fill name:Wolf side:Pack
        """)
        game, bo = await channel.table.game(), channel.table.user("bo").id
        added = [(c.side, game.seats.players.get(c.id), c.hidden) for c in game.fight.present[2:]]
        assert added == [("party", bo, False), ("foes", bo, False), ("Pack", None, True)]
        assert "Wolf" not in channel.seen_by("bo")


@pytest.mark.parametrize(("system", "locale"), list(zip(TITLES, cycle(LOCALES))))
async def test_an_effect_is_made_from_its_cards_menus_in_every_system(system, locale):
    async with open_channel(locale=locale) as channel:
        gm = channel.table.user("gm")
        await channel.play(f"gm: /fight start system:{system}\ngm: /fight add name:Orc")
        await channel.play('gm: click GM\ngm: click "Effect with"\ngm: choose "Skip turn"')
        modifiers = {c.id for c in channel.chat.controls(gm, menus=True) if c.value == "+2"}
        for id in modifiers:
            entries = channel.chat.controls(gm, menus=True)
            await next(c for c in entries if (c.id, c.value) == (id, "+2")).use(gm)
        await channel.play("gm: click Continue\ngm: fill who:Orc name:Sleep rounds:2")
        (effect,) = (await channel.table.game()).fight.present[0].effects
        assert (effect.skip_turn, effect.attack_mod, effect.defence_mod) == (True, 2, 2)
        assert [(c.value, c.relative) for c in effect.changes] == [(2, True)] * (len(modifiers) - 2)


async def test_the_effect_form_itself_lists_what_an_effect_can_do():
    async with open_channel() as channel:
        await channel.play(SET_UP + "gm: click GM\ngm: click Effect")
        for offer in ("skip_turn=yes", "attack_mod=", "defence_mod=", "bonus_actions=", "to 9999"):
            assert offer in shown(channel)
