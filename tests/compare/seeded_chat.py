"""Prints the chat of seeded fights, in which everyone presses and types at random.

It uses only `bot.practice`, so that it also runs in a checkout of an earlier release.
"""

import asyncio
import random
import re
import sys

from simcord.components import walk_components

from bot.practice.player import Player
from bot.practice.table import open_table

PRESETS = {
    "dod": ("sentry", "orc", "archer", "wolf"),
    "drd": ("sentry", "orc", "archer", "wolf"),
    "rolemaster": ("spearman", "orc", "archer", "knight", "wolf"),
    "tros": ("sentry", "orc", "duellist", "wolf"),
    "plain": ("goblin", "orc", "bandit"),
}
LOCALES = ("en-US", "sv-SE", "cs", "da", "ru")
SWITCHES = ("pace=none", "pace=post", "pace=live", "physical_dice=yes")
TYPED = ("1", "2", "3", "1d4", "foes", "Orc*", "dagger", "state=away", "skip_turn=yes", "")
COMMANDS = (
    'gm: /attack who:Anna target:"Orc 1" position:rear free:true',
    'gm: /attack who:"Orc 2" target:Anna position:flank',
    'gm: /attack target:"Orc 1,Orc 2" how:sweep position:flank',
    "gm: /attack target:Bo range:long",
    'gm: /attack target:"Orc 1" through:Bo',
    "gm: /act action:ready text:dagger",
    "gm: /check who:Anna skill:strength difficulty:5",
    "gm: /check who:Bo skill:strength",
    "gm: /gm damage who:foes amount:1d4",
    "gm: /gm heal who:party amount:9",
    "gm: /gm effect who:Anna name:Ward rounds:2",
    "gm: /gm cancel",
    "gm: /fight undo",
    "gm: /fight orders who:foes orders:auto",
    "gm: /fight orders who:foes orders:defend",
    "anna: /fight status",
)
STEPS = 120


def set_up(system, pick):
    presets = PRESETS[system]
    return [
        f"gm: /fight start system:{system} rules:{pick(SWITCHES)}",
        f"gm: /fight add name:Anna player:anna preset:{pick(presets)}",
        f"gm: /fight add name:Bo player:bo preset:{pick(presets)}",
        f"gm: /fight add name:Orc count:{pick([2, 3, 8])} preset:{pick(presets)}",
        f"gm: /fight add name:Lurker hidden:true preset:{pick(presets)}",
    ]


def answers(modal, pick):
    inputs = [part for part in walk_components(modal["components"]) if "custom_id" in part]
    return {
        part["custom_id"]: [pick(part["options"])["value"]]
        if "options" in part
        else pick(TYPED) or "x"
        for part in inputs
        if part.get("required", True) or pick([True, False])
    }


async def press(player, pick):
    table, chat = player.table, player.chat
    game = await table.game()
    asked = [game.seats.players.get(id) for id in game.fight.asked]
    names = {user.id: name for name, user in table.users.items()}
    user = table.user(names.get(asked[0], "gm") if asked and pick(range(5)) else "gm")
    recent = {message.id for message in chat.messages(user)[-pick([1, 1, 1, 2, 6]) :]}
    controls = [*chat.controls(user, menus=not pick(range(5))), *chat.controls(user)]
    controls = [c for c in controls if c.id.split(":")[1] not in ("ended", "forecast", "log")]
    control = pick([c for c in controls if c.message.id in recent][: pick([2, 2, 99])] or controls)
    print(f"{user.name} presses {control.label}")
    result = await control.use(user)
    if result.modal:
        print(re.sub(r"\d{15,}", "ID", str(result.modal)))
        await user.submit_modal(result, answers(result.modal, pick))


async def play(system, seed):
    pick = random.Random(f"{system} {seed}").choice
    async with open_table(seed=seed, locale=LOCALES[seed % len(LOCALES)]) as table:
        player = Player(table)
        lines = set_up(system, pick)
        for _ in range(STEPS):
            if lines or not pick(range(5)):
                name, _, command = (lines.pop(0) if lines else pick(COMMANDS)).partition(": ")
                print(f"{name}: {command}")
                await player.command(table.user(name), command)
            else:
                await press(player, pick)
            for message, _, text in player.chat.news():
                print("(private)" if message.is_ephemeral else "(public)", text)
            assert not table.take_errors()


if __name__ == "__main__":
    for each in PRESETS:
        for number in range(int(sys.argv[1])):
            asyncio.run(play(each, number))
