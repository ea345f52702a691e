"""Plays by buttons alone, always pressing what the newest card puts first."""

from collections import Counter

from bot.cards.prompt import users_for
from rules.fight import offers


class Thumbs:
    def __init__(self, channel):
        self.channel = channel
        self.taps = Counter()
        # The actions that each user chose on a turn, and that others then had to live with.
        self.actions = Counter()

    async def press(self, name, control=None):
        table = self.channel.table
        user = table.user(name)
        control = control or next(self.channel.chat.controls(user))
        before = await table.game()
        self.taps[name] += 1
        await self.channel.line(f'{name}: click "{control.label}"')
        assert self.channel.refusal is None, self.channel.refusal
        return before, await table.game()

    async def play_round(self, most=400):
        """Starts the next round and plays it out."""
        table = self.channel.table
        names = {user.id: name for name, user in table.users.items()}
        await self.press("gm")
        for _ in range(most):
            game = await table.game()
            asked = offers.decisions(game.fight)
            if not asked:
                return game
            await self.press(names[users_for(game, asked[0])[0]])
        raise AssertionError("the round doesn't end")
