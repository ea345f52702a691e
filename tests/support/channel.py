"""Drives the real cogs in a simulated channel, in the language of `.play` scripts."""

from contextlib import asynccontextmanager
from pathlib import Path

from bot.practice.english import without_markup
from bot.practice.expectations import figure_of
from bot.practice.player import Player
from bot.practice.table import open_table

TESTS = Path(__file__).parent.parent


class Channel(Player):
    """Attachments are relative to `tests/`. A refusal must be followed by `expect refused`."""

    async def play(self, script):
        """Plays lines, and returns what they made the bot post or edit, without markup."""
        start = len(self.chat.history)
        for line in script.splitlines():
            await self.line(line)
        return without_markup("\n".join(text for _, text in self.chat.history[start:]))

    async def refused(self, line, rule=""):
        """Plays a line that must be refused in private, and returns the reply."""
        start = len(self.chat.history)
        reply = await self.play(f"{line}\nexpect refused {rule}")
        assert all(message.is_ephemeral for message, _ in self.chat.history[start:])
        return reply

    async def complete(self, user, command, option, typed="", **filled):
        choices = await self.table.user(user).autocomplete(
            self.table.channel, command, option, typed, **filled
        )
        assert len(choices) <= 25
        assert not self.table.take_errors()
        return [choice["value"] for choice in choices]

    async def figure(self, name, figure):
        return await figure_of(self.table, await self.table.game(), name, figure)

    def seen_by(self, user):
        return without_markup(self.chat.seen_by(self.table.user(user)))

    @property
    def public(self):
        return [message for message in self.chat.messages() if not message.is_ephemeral]

    @property
    def board(self):
        (pinned,) = (message for message in self.public if message.pinned)
        return without_markup(self.chat.text(pinned))

    @property
    def pings(self):
        """Who has been notified, in order."""
        self.chat.news()
        names = {user.id: name for name, user in self.table.users.items()}
        return [names[id] for id in self.chat.pinged]

    def files(self):
        """The attachments of the newest message that has any."""
        return self.chat.files([m for m in self.chat.messages() if m.attachments][-1])


@asynccontextmanager
async def open_channel(database=None, seed=0, locale="en-US"):
    async with open_table(database, seed, locale) as table:
        channel = Channel(table, TESTS)
        yield channel
        channel.finish()
