"""The practice duel through the real cogs."""

from rules.fight.decisions import offers
from rules.systems.tros.ruleset import DUEL
from tests.support.channel import open_channel

BUTTONS = {"stance": "Attack", "turn": "Attack", "defence": "Parry"}


async def test_the_practice_duel_can_be_fought_out_by_buttons_alone():
    async with open_channel(seed=1) as channel:
        await channel.play(f"""
            gm: /fight start system:tros
            gm: /fight add name:Ivan player:ivan stats:"{DUEL["Ivan"]}"
            gm: /fight add name:Boris stats:"{DUEL["Boris"]}"
            gm: click Start round
            gm: click Wait
        """)
        for _ in range(200):
            fight = (await channel.table.game()).fight
            if fight.decided:
                break
            asked = offers.decisions(fight)
            if not asked:
                await channel.play("gm: click Next round")
                continue
            user = "ivan" if fight[asked[0].who].name == "Ivan" else "gm"
            legal = [option.action for option in offers.options(fight, asked[0])]
            label = "Take" if "take" in legal else "Pass"
            usual = {"press", "attack", "parry"} & set(legal)
            await channel.play(f"{user}: click {BUTTONS[asked[0].kind] if usual else label}")
        assert fight.decided
