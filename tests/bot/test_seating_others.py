"""Only a fight's GM seats someone else."""

import pytest

from tests.support.channel import open_channel

FIGHT = """
bo: /character new name:Bo system:plain
gm: /fight start system:plain
gm: /fight add name:Orc
"""


@pytest.mark.parametrize("seated", ["", "bo: /fight join"])
@pytest.mark.parametrize("manager", [False, True])
async def test_nobody_else_makes_a_player_or_a_gm_of_another_user(seated, manager):
    async with open_channel() as channel:
        channel.table.user("bo", manager=manager)
        await channel.play(FIGHT + seated)
        assert "@anna can press Join" in await channel.refused("bo: /fight join player:anna")
        await channel.refused("bo: /fight join character:Bo player:anna")
        await channel.refused("bo: /fight add name:Elf player:anna")
        await channel.refused("bo: /gm assign who:Orc player:anna")
        if not manager:
            await channel.refused("bo: /gm share user:anna")


async def test_a_user_may_name_themselves_and_the_gm_anyone():
    async with open_channel() as channel:
        await channel.play(FIGHT + "bo: /fight join player:bo")
        assert "played by @anna" in await channel.play("gm: /fight join character:Bo player:anna")
