"""A GM and a player in one of the stand-in's channels, who know only what they are shown."""

import asyncio
import re

from tests.support.standin import payloads
from tests.support.standin.channel import Interaction, new_id
from tests.support.standin.payloads import EPHEMERAL, buttons, text
from tests.support.standin.server import SECONDS

_COMMAND, _PRESS = 2, 3
_ONE_TAP = ("b1:act:", "b1:all:", "b1:round:")
_REFUSAL = "🚫"


class Table:
    def __init__(self, standin):
        self.standin = standin
        self.channel = standin.channel()
        self.gm, self.player = new_user(), new_user()

    def command(self, user, path, /, **options):
        return self._interaction(user, _COMMAND, payloads.command(path, options))

    def press(self, user, message, custom_id):
        interaction = self._interaction(user, _PRESS, {"custom_id": custom_id, "component_type": 2})
        interaction.payload["message"] = message
        return interaction

    def next_move(self):
        """Whoever the prompt names first presses its first button that needs no more choices."""
        prompt = self.prompt
        user = int(re.search(r"<@(\d+)>", text(prompt))[1])
        id = next((id for id in buttons(prompt) if id.startswith(_ONE_TAP)), None)
        return self.press(user, prompt, id) if id else self.command(self.gm, "fight next")

    async def send(self, interaction):
        return await send(self.standin, self.channel, interaction.payload)

    async def do(self, interaction):
        """Sends it, and waits until the bot is idle."""
        sent = await self.send(interaction)
        await self.standin.settle()
        return sent

    async def play(self, interaction):
        """Sends it, and waits only until there is something new to press."""
        return await play(self.standin, self.channel, interaction.payload)

    async def mention_the_bot(self):
        """Lets the bot into a private thread."""
        self.channel.has_bot = True
        thread = payloads.channel(self.channel.id, self.channel.type)
        await self.standin.gateway.dispatch("THREAD_CREATE", thread)
        await self.standin.settle()

    def fault(self, *args, **kwargs):
        return self.standin.fault(self.channel, *args, **kwargs)

    @property
    def public(self):
        return [m for m in self.channel.messages.values() if not m["flags"] & EPHEMERAL]

    @property
    def prompts(self):
        return [message for message in self.public if is_prompt(message)]

    @property
    def prompt(self):
        return next(m for m in reversed(self.channel.messages.values()) if is_prompt(m))

    @property
    def boards(self):
        return [message for message in self.public if text(message).startswith("### ")]

    @property
    def story(self):
        """All that the channel shows now, but for the board."""
        return "\n".join(text(message) for message in self.public if message not in self.boards)

    def requests(self, *kinds):
        return [request for request in self.channel.requests if request.kind in kinds]

    def _interaction(self, user, type, data):
        channel = self.channel
        fields = (new_id(), channel.id, user, channel.permissions, type, data, channel.type)
        return Interaction(payloads.interaction(*fields))


def new_user():
    return payloads.User(new_id())


def is_prompt(message):
    return any(id.startswith("b1:gm:") for id in buttons(message))


async def send(standin, channel, payload):
    interaction = channel.interactions.setdefault(int(payload["id"]), Interaction(payload))
    await standin.gateway.dispatch("INTERACTION_CREATE", payload)
    return interaction


async def play(standin, channel, payload):
    seen = len(channel.versions)
    interaction = await send(standin, channel, payload)
    async with asyncio.timeout(SECONDS):
        while not any(map(_leads_on, channel.versions[seen:])):
            seen = len(channel.versions)
            channel.changed.clear()
            await channel.changed.wait()
    return interaction


def was_refused(interaction):
    return any(reply.startswith(_REFUSAL) for reply in interaction.private)


def _leads_on(message):
    """A prompt, a summary, the question whether to end, or a refusal."""
    leads = any(id.startswith(("b1:gm:", "b1:log:", "b1:ended:")) for id in buttons(message))
    return leads or text(message).startswith(_REFUSAL)
