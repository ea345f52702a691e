"""Plays by buttons alone, everyone pressing the first that is theirs, and counts."""

from collections import Counter
from typing import NamedTuple

from bot.cards.fight.asked import asked_users, awaited, users_for
from bot.practice.chat import is_refusal
from rules.fight.model.options import PLAN
from tests.support.channel import open_channel

PLAYERS = ("anna", "bo", "cilla", "dan")


class Thumbs:
    """The users answer in the order in which they were asked."""

    def __init__(self, channel):
        self.channel = channel
        self.taps = Counter()
        # Each time that play stops for someone other than whoever pressed last.
        self.waits = 0

    async def tap(self, name, control):
        """Presses a button, and the first one of each private card that it leads to."""
        table, user = self.channel.table, self.channel.table.user(name)
        before = (await table.game()).step
        while True:
            self.taps[name] += 1
            await control.use(user)
            assert not table.take_errors()
            self.channel.chat.news()
            if (game := await table.game()).step > before:
                break
            assert not is_refusal(last := self.channel.chat.messages()[-1]), self.channel.chat.text(
                last
            )
            control = next(self.channel.chat.controls(user))
        called = asked_users(game, since=before) if game.fight.asked else game.seats.gms
        self.waits += bool(set(called) - {user.id}) and not game.fight.decided

    def first_button(self, user, decision):
        public = [c for c in self.channel.chat.controls(user) if not c.message.ephemeral]
        card = next(c.message.id for c in public if c.label == "GM")
        newest = [c for c in public if c.message.id == card]

        def is_theirs(control):
            route, _, *args = control.id.split(":")[1:]
            if decision.kind == PLAN:
                return route in ("go", "open") and (route == "go" or not args[0])
            if decision.together:
                return route in ("all", "go", "open")
            if route == "open":
                return args[0] in ("", str(decision.who))
            return route in ("act", "pick") and args[1] == str(decision.who)

        return next(filter(is_theirs, newest))

    async def play_round(self, most=400):
        """Starts the next round, and plays until it is over or the fight is decided."""
        table, gm = self.channel.table, self.channel.table.user("gm")
        users = {user.id: (name, user) for name, user in table.users.items()}
        label = "Next round" if (await table.game()).fight.round else "Start round"
        await self.tap("gm", self.channel.control(gm, label))
        for _ in range(most):
            game = await table.game()
            if game.fight.decided or not game.fight.asked:
                return game
            decision = min(awaited(game), key=lambda each: game.fight.asked[each.who].step)
            name, user = users[users_for(game, decision)[0]]
            await self.tap(name, self.first_button(user, decision))
        raise AssertionError("the round doesn't end")


class Count(NamedTuple):
    gm_taps: int
    player_taps: int
    waits: int
    messages: int


BRISK_TARGETS = {
    "dod": Count(10, 49, 26, 27),
    "drd": Count(6, 29, 9, 10),
    "rolemaster": Count(10, 14, 10, 12),
    "tros": Count(14, 22, 14, 18),
}


def set_up(system, pace, orders="defend"):
    hero = "spearman" if system == "rolemaster" else "sentry"
    players = (f"gm: /fight add name:{p.title()} player:{p} preset:{hero}" for p in PLAYERS)
    return "\n".join(
        [
            f"gm: /fight start system:{system} rules:pace={pace}",
            *players,
            "gm: /fight add name:Orc count:6 preset:orc",
            f"gm: /fight orders who:foes orders:{orders}",
        ]
    )


async def four_against_six(system, pace="none", orders="defend", seed=0):
    """Counts two rounds, or fewer if the fight is decided. Setting up isn't counted."""
    async with open_channel(seed=seed) as channel:
        await channel.play(set_up(system, pace, orders))
        thumbs, before = Thumbs(channel), {message.id for message in channel.public}
        if not (await thumbs.play_round()).fight.decided:
            await thumbs.play_round()
        posted = {message.id for message, _ in channel.chat.history if not message.is_ephemeral}
        by_players = sum(thumbs.taps[name] for name in PLAYERS)
        return Count(thumbs.taps["gm"], by_players, thumbs.waits, len(posted - before))


async def mean_of_three(system, pace, orders="defend"):
    counts = [await four_against_six(system, pace, orders, seed) for seed in range(3)]
    return Count(*(sum(column) / len(counts) for column in zip(*counts, strict=True)))
