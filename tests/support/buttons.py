"""Plays by buttons alone, always pressing what the newest card puts first, and counts."""

from collections import Counter
from typing import NamedTuple

from bot.cards.fight.prompt import users_for
from rules.fight.decisions import offers
from rules.systems import system_named
from tests.support.channel import open_channel

PLAYERS = ("anna", "bo", "cilla", "dan")


class Thumbs:
    def __init__(self, channel):
        self.channel = channel
        self.taps = Counter()
        # Choices of what to do, one for all counted once. Initiative and defences don't count.
        self.actions = Counter()

    async def tap(self, name):
        table = self.channel.table
        control = next(self.channel.chat.controls(table.user(name)))
        self.taps[name] += 1
        await self.channel.line(f'{name}: click "{control.label}"')
        assert self.channel.refusal is None, self.channel.refusal

    async def play_round(self, most=400):
        """Starts the next round and plays it out."""
        table = self.channel.table
        names = {user.id: name for name, user in table.users.items()}
        self.taps["gm"] += 1
        await self.channel.line(
            f"gm: click {'Next' if (await table.game()).fight.round else 'Start'}"
        )
        for _ in range(most):
            game = await table.game()
            asked = offers.decisions(game.fight)
            if not asked:
                return game
            name = names[users_for(game, asked[0])[0]]
            await self.tap(name)
            stepped = (await table.game()).step > game.step
            self.actions[name] += stepped and not (
                asked[0].reactive or asked[0].kind == "initiative"
            )
        raise AssertionError("the round doesn't end")


class Count(NamedTuple):
    gm_taps: int
    gm_actions: int
    player_taps: int
    messages: int
    pings: int


async def four_against_six(system, orders, seed=0):
    """Two rounds. Everyone is a copy of one of the practice table's duellists."""
    hero, foe = system_named(system).duel.values()
    async with open_channel(seed=seed) as channel:
        await channel.play(f"gm: /fight start system:{system}")
        await channel.play(f'gm: /fight add name:Foe count:6 stats:"{foe}"')
        await channel.play(f"gm: /fight orders who:foes orders:{orders}")
        for name in PLAYERS:
            await channel.play(f'gm: /fight add name:{name.title()} player:{name} stats:"{hero}"')
        thumbs, before = Thumbs(channel), {message.id for message in channel.public}
        await thumbs.play_round()
        assert (await thumbs.play_round()).fight.round == 2
        posted = {message.id for message, _ in channel.chat.history if not message.is_ephemeral}
        by_players = sum(thumbs.taps[name] for name in PLAYERS)
        gm = thumbs.taps["gm"], thumbs.actions["gm"]
        return Count(*gm, by_players, len(posted - before), len(channel.pings))
