"""`/help` depends on where you are."""

import re

import discord

from bot.cards.help import TOPICS
from tests.support.channel import open_channel


async def test_help_follows_a_fight_from_before_its_start():
    async with open_channel() as channel:
        reply = await channel.play("gm: /help")
        assert "No fight is running here" in reply
        assert "/roll" in reply
        assert not channel.public
        await channel.play("""
            gm: click Drakar och Demoner
            gm: /fight add name:Ylva player:ylva stats:"weapon=broadsword initiative=20"
            gm: /fight add name:Orc stats:"weapon=broadsword initiative=1"
            gm: /fight add name:Lurker hidden:true stats:initiative=2
            gm: /fight round
        """)
        reply = await channel.play("ylva: /help")
        for part in ("waiting for you", "[Attack Orc", "/attack", "pass", "flee"):
            assert part in reply
        for part in ("/parry", "/fight undo", "/fight join", "Lurker"):
            assert part not in reply

        reply = await channel.play("bo: /help")
        assert "/fight join" in reply
        assert "/attack" not in reply

        await channel.play("dice Ylva opening 16\nylva: /attack target:Orc")
        reply = await channel.play("gm: /help")
        for part in ("waiting for you", "/parry", "take", "/fight undo", "/gm"):
            assert part in reply
        assert "/attack" not in reply
        await channel.play("dice Ylva attack 19\ngm: click Take the blow")
        assert "Where the fight stands" in await channel.play("ylva: /help")


async def test_each_topic_opens_in_place_and_names_only_real_commands():
    async with open_channel() as channel:
        await channel.play("anna: /help")
        tree = channel.table.bot.tree
        commands = {command.qualified_name for command in tree.walk_commands()}
        for topic in TOPICS.values():
            assert len(await channel.play(f"anna: choose {topic.title}")) < 700
            (message,) = channel.chat.messages()
            named = set(re.findall(r"`/([a-z ]+)`", channel.chat.text(message)))
            assert named
            assert named <= commands
        assert "No fight is running" in await channel.play("anna: choose What can I do now")


async def test_where_no_fight_can_run_there_are_only_dice(monkeypatch):
    async with open_channel() as channel:
        env = channel.table.env
        user = env.create_user("dm")

        async def in_dm(command, **options):
            result = await user.slash(command, **options)
            return channel.chat.text(env.backend.messages[user.dm_channel.id][result.response.id])

        assert "DOD-14 Openings" in await in_dm("rule", query="dod 14")
        private = await in_dm("help")
        monkeypatch.setattr(discord.Interaction, "is_guild_integration", lambda self: False)
        for reply in (private, await channel.play("anna: /help")):
            assert "/roll" in reply
            assert "/fight" not in reply
            assert "More help" not in reply
