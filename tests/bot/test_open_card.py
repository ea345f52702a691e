"""A step that asks nothing new stands alone, and the open card stays pressable and true."""

from bot.delivery.open_card import MOST_BELOW
from bot.gateway.channels import Channels
from tests.bot.duel import ATTACKED, BEGUN, SET_UP
from tests.support.channel import open_channel

CHECK = "anna: /check skill:agility"
HURT = "gm: /gm damage who:Gorth amount:3"


def cards(channel):
    return [channel.chat.text(message) for message in channel.public if not message.pinned]


def prompts(channel):
    return [card for card in cards(channel) if "[GM]" in card]


async def test_a_check_stands_alone_and_the_open_card_is_not_touched(monkeypatch):
    async with open_channel() as channel:
        await channel.play(f"{ATTACKED}\nrestart")
        before, edited = cards(channel), []
        edit = Channels.edit

        async def noted(self, channel_id, message_id, card):
            edited.append(message_id)
            await edit(self, channel_id, message_id, card)

        monkeypatch.setattr(Channels, "edit", noted)
        open_card = channel.public[-1].id
        await channel.play(CHECK)
        *kept, result = cards(channel)
        assert kept == before and "Tanwar" in result and "[GM]" not in result
        assert open_card not in edited
        await channel.play("anna: click Parry")


async def test_the_open_card_is_edited_when_what_it_shows_has_changed():
    async with open_channel() as channel:
        await channel.play(BEGUN)
        assert "unhurt" in cards(channel)[-1]
        await channel.play(HURT)
        asking, result = cards(channel)[-2:]
        assert prompts(channel) == [asking] and "unhurt" not in asking and "Gorth" in result


async def test_play_goes_on_below_the_results():
    async with open_channel() as channel:
        await channel.play(f"{ATTACKED}\n{CHECK}\ndice Gorth attack 10\ndice Tanwar parry 3")
        await channel.play("anna: click Parry")
        shown = "\n".join(cards(channel))
        assert shown.index("agility") < shown.index("[10] against")
        assert prompts(channel) == cards(channel)[-1:]


async def test_a_card_that_has_scrolled_away_moves_down_without_a_ping():
    async with open_channel() as channel:
        await channel.play(ATTACKED)
        pings = channel.pings
        await channel.play(f"{CHECK}\n" * MOST_BELOW)
        assert prompts(channel) == [cards(channel)[-MOST_BELOW - 1]]
        await channel.play(CHECK)
        result, asking = cards(channel)[-2:]
        assert prompts(channel) == [asking] and "agility" in result and "agility" not in asking
        assert channel.pings == pings


async def test_undo_strikes_a_result_through_and_mends_the_open_card():
    async with open_channel() as channel:
        await channel.play(f"{BEGUN}\n{HURT}\ngm: /fight undo")
        asking, struck, undone = cards(channel)[-3:]
        assert prompts(channel) == [asking] and "unhurt" in asking
        assert "~~" in struck and "Gorth" in undone


async def test_the_start_card_follows_those_who_join():
    async with open_channel() as channel:
        await channel.play(SET_UP)
        for name in "ABC":
            await channel.play(f"gm: /fight add name:{name} preset:orc")
            assert prompts(channel) == cards(channel)[-1:]


async def test_a_command_that_opens_a_decision_brings_the_prompt():
    async with open_channel() as channel:
        await channel.play(f"{ATTACKED}\n{CHECK}\ngm: /fight next")
        assert prompts(channel) == cards(channel)[-1:]


async def test_a_spells_damage_stands_alone_under_the_spell():
    async with open_channel() as channel:
        await channel.play(f"{BEGUN}\ngm: /act action:cast text:Eld target:Tanwar")
        await channel.play(f"{CHECK}\ngm: click Damage\ngm: fill amount:2")
        assert "[GM]" not in cards(channel)[-1] and len(prompts(channel)) == 1


async def test_the_open_cards_why_still_explains_its_buttons():
    async with open_channel() as channel:
        await channel.play(ATTACKED)
        anna = channel.table.user("anna")
        why = channel.control(anna, "Why")
        before = await channel.play("anna: click Why")
        await channel.play(CHECK)
        await why.use(anna)
        assert await channel.play("expect Tanwar kp 13") == before
