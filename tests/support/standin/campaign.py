"""A table that plays one fight after another, for as long as it is asked to."""

from collections import deque

from tests.support.standin.payloads import buttons
from tests.support.standin.table import Table, was_refused

# They take blows, and never fall.
STURDY = {"preset": "orc", "stats": "max_kp=9999 max_sp=9999 weapon.bv=999", "count": 2}


class Campaign(Table):
    """Each side is made from `sheet`, which holds options of `/fight add`."""

    def __init__(self, standin, system="dod", **sheet):
        super().__init__(standin)
        self.system, self.sheet = system, {"count": 2} | (sheet or {"preset": "orc"})
        self.steps = 0
        self._planned = deque(self._opening())

    async def advance(self):
        """Plays one interaction, which is a step unless it only asks whether to end the fight."""
        interaction, is_step = self._choose()
        played = await self.play(interaction)
        assert not was_refused(played), played.private
        self.steps += is_step
        return played

    def _opening(self):
        return [
            ("fight start", {"system": self.system}),
            ("fight add", {"name": "Hero", "player": self.player, **self.sheet}),
            ("fight add", {"name": "Foe", **self.sheet}),
        ]

    def _choose(self):
        if self._planned:
            path, options = self._planned.popleft()
            return self.command(self.gm, path, **options), True
        newest = next(reversed(self.channel.messages.values()))
        if ended := _button(newest, "b1:ended:"):
            self._planned += self._opening()
            return self.press(self.gm, newest, ended), True
        prompt = self.prompt
        if end := _button(prompt, "b1:end:"):
            return self.press(self.gm, prompt, end), False
        return self.next_move(), True


def _button(message, start):
    return next((id for id in buttons(message) if id.startswith(start)), None)
