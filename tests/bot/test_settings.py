"""`/settings`: who may change what, and that the rest of the bot follows it."""

import discord
import pytest

from bot.cards.settings import language_name
from bot.i18n.catalogue import LANGUAGES
from tests.support.channel import open_channel


async def stored(channel, scope):
    return dict(await channel.table.services.store.preferences.of(scope.id))


async def member(channel, name, role):
    table = channel.table
    user = table.guild.add_member(table.env.create_user(name), roles=[role])
    await table.env.settle()
    return user


async def reply_to(channel, user, command, **options):
    await user.slash(channel.table.channel, command, **options)
    assert not channel.table.take_errors()
    channel.chat.news()
    return channel.chat.text(channel.chat.messages(user)[-1])


@pytest.mark.parametrize(
    ("code", "name"), [("sv", "Svenska"), ("cs", "Čeština"), ("da", "Dansk"), ("ru", "Русский")]
)
def test_a_language_is_named_in_itself(code, name):
    assert language_name(code) == name


async def test_a_managers_defaults_start_the_next_fight():
    async with open_channel() as channel:
        guild = channel.table.guild
        channel.table.user("boss", manager=True)
        assert "rules_for" in await channel.refused("boss: /settings rules:duel=yes")
        await channel.play('boss: /settings system:dod rules:"DUEL yes, ignore=9+17 pace=post"')
        await channel.play('boss: /settings rules:"pace=default wound_penalties=yes"')
        reply = await channel.play("boss: /settings rules:ties=hit rules_for:drd")
        assert "Default game: Drakar och Demoner" in reply
        assert "Demoner: duel=yes wound_penalties=yes ignore=DOD-9+DOD-17" in reply
        assert "doupě: ties=hit" in reply
        assert "duel=yes" in await channel.complete("boss", "settings", "rules", "du")
        assert await channel.complete("boss", "settings", "rules", "ties=h", rules_for="drd") == [
            "ties=hit"
        ]

        before = await stored(channel, guild)
        assert "ties" in await channel.refused("boss: /settings system:tros rules:ties=hit")
        assert "can't be dropped" in await channel.refused("boss: /settings rules:ignore=DOD-6")
        for option in ("system:drd", "rules:duel=no", "server_language:en"):
            assert "server manager" in await channel.refused(f"anna: /settings {option}")
        assert await stored(channel, guild) == before
        reply = await channel.play("anna: /settings")
        assert "duel=yes" in reply
        assert reply.count("<") == reply.count("<Your own language") == 1
        assert not channel.public

        await channel.play("boss: click Defend for all foes\nrestart\ngm: /fight start")
        game = await channel.table.game()
        assert game.fight.switches == {"duel": True, "wound_penalties": True}
        assert game.fight.ignored == ("DOD-9", "DOD-17")
        assert game.seats.side_orders == {"foes": "defend"}

        await channel.play("""
            boss: /settings rules:none
            boss: /settings rules:ties=default rules_for:drd
            boss: choose No default
            boss: click Ask me
        """)
        assert await stored(channel, guild) == {}


async def test_who_may_set_a_channels_language():
    async with open_channel() as channel:
        table, language = channel.table, LANGUAGES[-1]
        assert "manages the channel" in await channel.refused("gm: /settings language:en")
        await channel.play(f"gm: /fight start system:plain\ngm: /settings language:{language}")
        assert await stored(channel, table.channel) == {"language": language}
        translator = await table.services.channels.translator(
            table.guild.id, table.channel.id, "en-US"
        )
        assert translator.catalogue.language == language
        await channel.refused("anna: /settings language:default")
        await channel.refused("gm: /settings language:default server_language:en")

        # The menu outlives the fight, but the GM's right doesn't.
        await channel.play("gm: /fight end\ngm: click End the fight")
        await channel.refused("gm: choose Same as the server")
        assert await stored(channel, table.channel) == {"language": language}

        rights = discord.Permissions(manage_channels=True)
        host = await member(channel, "host", table.guild.create_role("Host", permissions=rights))
        assert "English (by default)" in await reply_to(
            channel, host, "settings", language="default"
        )
        assert "🚫" in await reply_to(channel, host, "settings", server_language="en")

        table.user("boss", manager=True)
        reply = await channel.play(f"boss: /settings server_language:{language}")
        assert f"{language_name(language)} (förval)" in reply
        assert await stored(channel, table.guild) == {"language": language}
        await channel.play("boss: choose Samma som Discord")
        assert await stored(channel, table.guild) == await stored(channel, table.channel) == {}


async def test_the_gm_role_can_take_over_a_fight():
    async with open_channel() as channel:
        table = channel.table
        boss, role = table.user("boss", manager=True), table.guild.create_role("GM")
        eva, ida = await member(channel, "eva", role), await member(channel, "ida", role)
        await channel.play("gm: /fight start system:plain")
        assert "Only the GM" in await reply_to(channel, eva, "gm share")
        assert "server manager" in await reply_to(channel, eva, "settings", gm_role=role)
        assert "Everyone has that role" in await reply_to(
            channel, boss, "settings", gm_role=table.guild.default_role
        )

        assert role.mention in await reply_to(channel, boss, "settings", gm_role=role)
        await channel.refused("anna: /gm share")
        await reply_to(channel, eva, "gm share")
        assert eva.id in (await table.game()).seats.gms

        await channel.play("boss: click Use no GM role")
        assert "Only the GM" in await reply_to(channel, ida, "gm share")


async def test_private_replies_are_in_the_users_choice_else_the_tables_else_discords():
    async with open_channel() as channel:
        table = channel.table
        table.user("boss", manager=True)
        table.locales["anna"] = "da"

        async def spoken(user):
            reply = await channel.play(f"{user}: /rule query:DOD-21")
            return reply.partition("DOD-21 ")[2].splitlines()[0]

        assert (await spoken("anna"), await spoken("bo")) == ("Skjoldmure", "Shield walls")
        assert "Sparat" in await channel.play("boss: /settings server_language:sv")
        assert await spoken("anna") == await spoken("bo") == "Sköldmurar"
        assert "/fight start" in await channel.play("bo: /help")
        assert "/kamp start" in await channel.play("anna: /help")

        assert "Saved" in await channel.play("anna: /settings my_language:en")
        await channel.play("restart")
        assert (await spoken("anna"), await spoken("bo")) == ("Shield walls", "Sköldmurar")
        await channel.refused("bo: /settings my_language:en language:en")
        assert await stored(channel, table.user("bo")) == {}
        await channel.play("anna: /settings\nanna: choose Same as the table")
        assert await spoken("anna") == "Sköldmurar"
