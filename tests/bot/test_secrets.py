"""Whatever one duellist chooses in secret, the other sees exactly the same."""

import re

import pytest

from tests.support.channel import open_channel

DUELS = {
    "tros": ("", "/act action:press", "/act action:wait"),
    "rolemaster": ("gm: /fight next\ngm: /fight next", "/parry amount:30", "/parry amount:0"),
}
STATS = {"tros": "weapon=sword", "rolemaster": "weapon=broadsword weapon.ob=60"}


def set_up(system):
    return f"""
    gm: /fight start system:{system}
    gm: /fight add name:Ivan player:ivan stats:"{STATS[system]}"
    gm: /fight add name:Boris stats:"{STATS[system]}"
    gm: /fight round
    {DUELS[system][0]}
    """


async def all_that_can_be_learnt(system, chooser, spy, choice):
    async with open_channel() as channel:
        await channel.play(f"{set_up(system)}\n{chooser}: {choice}")
        assert channel.result.response.ephemeral, "Discord shows a public command's options"
        await channel.play(f"restart\n{spy}: click Why\n{spy}: click Board\n{spy}: /fight status")
        await channel.play(f"{spy}: choose Ivan\n{spy}: /fight log\n{spy}: /fight log format:json")
        await channel.refused(f"{spy}: /attack target:Ivan who:Boris dice:99")
        await channel.play("gm: /fight undo\ngm: /fight redo")
        offered = [
            await channel.complete(spy, "act", "action", who=who) for who in ("Ivan", "Boris")
        ]
        ids = [control.id for control in channel.chat.controls(channel.table.user(spy))]
        learnt = f"{channel.seen_by(spy)} {offered} {ids}"
        return re.sub(r"\d{15,}|\d{4}-\d\d-\d\d[T \d:.+Z]*", "#", learnt)


@pytest.mark.parametrize("system", DUELS)
@pytest.mark.parametrize(("chooser", "spy"), [("ivan", "gm"), ("gm", "ivan")])
async def test_a_secret_choice_leaves_no_trace_before_the_reveal(system, chooser, spy):
    one, other = [await all_that_can_be_learnt(system, chooser, spy, c) for c in DUELS[system][1:]]
    assert "Chosen in secret" in one
    assert one == other


async def test_secret_choices_survive_a_restart_and_undoing_the_reveal_reopens_both():
    async with open_channel() as channel:
        await channel.play(set_up("tros") + "ivan: click Attack\nrestart\nexpect asks Boris")
        assert "Ivan" in await channel.play("gm: click Wait\nexpect asks Ivan")
        await channel.play("gm: /fight undo\nexpect asks Ivan Boris")


async def test_one_users_decisions_share_a_card_and_can_differ_or_be_the_same_for_all():
    async with open_channel() as channel:
        await channel.play(
            set_up("tros") + "gm: /fight add name:Thug count:2\ngm: /fight round force:true"
        )
        await channel.play(
            'gm: click "One by one"\ngm: click Wait\nexpect asks Ivan "Thug 1" "Thug 2"'
        )
        await channel.play('gm: choose Attack\ngm: click "Same for all"\nexpect asks Ivan')
        game = await channel.table.game()
        assert [choice.action for choice in game.fight.sealed.values()] == [
            "wait",
            "press",
            "press",
        ]
