"""What a player sees is the same whatever the hidden foes are, until they act.

One random evening is played in several worlds that differ only in their hidden foes.
"""

import random
import re
from dataclasses import dataclass
from itertools import product

import pytest

from rules.fight.decisions import offers
from rules.systems import TITLES, system_named
from tests.support.channel import open_channel
from tests.support.own_dice import OwnDice


@dataclass(frozen=True)
class World:
    name: str
    side: str
    count: int
    preset: int


# A player guesses at these names, and the GM later adds a Spy in plain view.
WORLDS = (
    World("Lurker", "foes", 1, 0),
    World("Spy", "Cultists", 3, -1),
    World("Orc Chief", "Wolves", 7, 1),
)
GUESSES = ("Lurker", "Spy", "Spy 2", "Orc C", "Cultists", "Wolves", "Or", "#4", "B", "Orc")
# HIDDEN stands for all of the world's hidden foes.
COMMANDS = (
    "gm: /gm damage who:all amount:1",
    "gm: /gm damage who:foes amount:1",
    'gm: /gm damage who:"Ada,HIDDEN" amount:1',
    'gm: /gm damage who:"HIDDEN" amount:1',
    'gm: /gm heal who:"HIDDEN,Bo" amount:2',
    "gm: /gm heal who:all amount:1",
    "gm: /gm effect who:all name:Smoke rounds:1",
    'gm: /gm effect who:"HIDDEN" name:Rage stats:attack_mod=2',
    'gm: /gm effect who:"Bo,HIDDEN" name:Smoke rounds:0',
    'gm: /gm set who:"HIDDEN" stats:mod.attack=1',
    'gm: /fight orders who:"HIDDEN,Bo" orders:defend',
    "gm: /fight orders who:foes orders:defend",
    'gm: /fight next who:"Ada,HIDDEN"',
    "gm: /fight next",
    "gm: /fight undo",
    "gm: /fight add name:Spy side:party",
    "gm: /fight add name:Orc",
    'ada: /attack target:"GUESS"',
    'ada: /act action:cast text:Light target:"GUESS"',
    'ada: /fight orders who:"GUESS" orders:auto',
    'ada: /check skill:1d20 who:"GUESS"',
    "ada: /fight status",
    "ada: /help",
    "ada: click Board",
    "ada: click Why",
)
_IDS_AND_TIMES = re.compile(r"\d{15,}|\d{4}-\d\d-\d\d[T \d:.+Z]*")


def set_up(system, pace, world):
    rules = system_named(system)
    (hero, foe), presets = rules.duel.values(), list(rules.ruleset.foes)
    hidden = f"count:{world.count} side:{world.side} preset:{presets[world.preset]}"
    return f"""
    gm: /fight start system:{system} rules:pace={pace}
    gm: /fight add name:Ada player:ada stats:"{hero}"
    gm: /fight add name:"{world.name}" hidden:true {hidden}
    gm: /gm effect who:"{world.name}*" name:Waiting stats:"skip_turn=yes"
    gm: /fight add name:Bo player:bo stats:"{hero}"
    gm: /fight add name:Orc count:2 stats:"{foe}"
    """


async def next_move(channel):
    """Returns the line by which whoever is asked presses their first button."""
    game = await channel.table.game()
    asked = [d for d in offers.decisions(game.fight) if not game.fight[d.who].hidden]
    if not asked:
        return "gm: /fight round"
    name = "gm" if asked[0].for_gm else game.fight[asked[0].who].name.lower()
    name = name if name in ("ada", "bo") else "gm"
    public = list(channel.chat.controls(channel.table.user("onlooker")))
    asking = next(c.message.id for c in public if c.label == "GM")
    return f'{name}: click "{next(c.label for c in public if c.message.id == asking)}"'


async def all_that_a_player_learns(system, pace, seed, world):
    pick, learnt = random.Random(f"{system} {seed}").choice, []
    async with open_channel() as channel:
        channel.table.dice._rest = OwnDice(seed)
        await channel.play(set_up(system, pace, world))
        for _ in range(60 if seed else 30):
            line = pick([pick(COMMANDS), None]) or await next_move(channel)
            hidden = [c.name for c in (await channel.table.game()).fight.present if c.hidden]
            seen, pings = len(channel.seen_by("ada")), len(channel.pings)
            guess = pick(GUESSES)
            await channel.play(line.replace("HIDDEN", ",".join(hidden)).replace("GUESS", guess))
            channel.refusal, response = None, channel.result.response
            public = bool(response) and not response.ephemeral
            assert not (public and "HIDDEN" in line), "Discord shows a public command's options"
            offered = await channel.complete("ada", "attack", "target")
            offered += await channel.complete("ada", "fight orders", "who")
            news, pinged = channel.seen_by("ada")[seen:], channel.pings[pings:]
            learnt.append(f"{line}\nin public: {public}\n{news}\n{offered}\npinged: {pinged}")
        await channel.play("ada: /fight log\nada: /fight log format:json")
        learnt.append(channel.seen_by("ada"))
    return [_IDS_AND_TIMES.sub("#", each) for each in learnt]


QUICK = {("dod", "brisk", 0), ("rolemaster", "none", 0)}
CASES = [
    pytest.param(*case, marks=() if case in QUICK else pytest.mark.long)
    for case in product(TITLES, ("none", "brisk"), range(5))
]


@pytest.mark.parametrize(("system", "pace", "seed"), CASES)
async def test_a_player_learns_nothing_of_hidden_foes(system, pace, seed):
    first, *others = [
        await all_that_a_player_learns(system, pace, seed, world)
        for world in WORLDS[: 3 if seed else 2]
    ]
    assert "Round 1" in first[-1]
    for other in others:
        for one, another in zip(first, other, strict=True):
            assert one == another
