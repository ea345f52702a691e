"""`/reveal` finds every secret roll that the user may reveal, and no other."""

from tests.support.channel import open_channel

ROLLS = """
gm: /fight start system:plain
gm: /roll dice:1d6 show:blind note:ambush
anna: /roll dice:1d6 show:blind note:listen
anna: /roll dice:1d6 show:gm note:steal
anna: /roll dice:1d6 show:me note:diary
"""
NOTES = ("ambush", "listen", "steal", "diary")


async def found(channel, user):
    reply = await channel.play(f"{user}: /reveal")
    return [note for note in NOTES if note in reply]


async def test_a_gm_finds_blind_rolls_and_a_player_does_not():
    async with open_channel() as channel:
        await channel.play(ROLLS)
        assert await found(channel, "anna") == ["steal", "diary"]
        await channel.refused("bo: /reveal")
        assert await found(channel, "gm") == ["ambush", "listen", "steal"]
        await channel.play("gm: click Reveal")
        assert await found(channel, "gm") == ["ambush", "listen"]


async def test_a_later_fights_gm_finds_no_earlier_secrets_but_the_gm_role_does():
    async with open_channel() as channel:
        await channel.play(f'{ROLLS}\ngm: /fight end\ngm: click "End the fight"')
        await channel.play("anna: /fight start system:plain")
        assert await found(channel, "anna") == ["steal", "diary"]
        assert await found(channel, "gm") == ["ambush", "listen", "steal"]

        table = channel.table
        role = table.guild.create_role("GM")
        table.env.backend.add_member_role(table.guild.id, table.user("cy").id, role.id)
        await table.services.store.preferences.set(*[table.guild.id] * 2, "gm_role", str(role.id))
        assert await found(channel, "cy") == ["ambush", "listen", "steal"]
