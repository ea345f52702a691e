"""A channel whose menus keep their selection until their message is edited, as on Discord."""

import re

from tests.support.standin import payloads
from tests.support.standin.channel import Channel, Refused
from tests.support.standin.payloads import EPHEMERAL
from tests.support.standin.table import Table

_MENU, _FORM = 3, 9
# A request that only this channel answers, for the server's routes.
EDIT_FOLLOWUP = re.compile(
    r"PATCH /webhooks/\d+/(?P<channel>\d+)-(?P<interaction>\d+)/messages/(?P<message>\d+)"
)


class MenuChannel(Channel):
    """After a form, `@original` means no message, since Discord doesn't promise that it does."""

    def __init__(self, id):
        super().__init__(id)
        # What each message's menus are left showing.
        self.selected = {}
        self._senders = {}

    def callback(self, request):
        answer = super().callback(request)
        if request.body["type"] == _FORM:
            del answer["resource"]
        return answer

    def followup(self, request):
        message = super().followup(request)
        self._senders[int(message["id"])] = request.interaction
        return message

    def edit_followup(self, request):
        if self._senders.get(request.message_id) is not request.interaction:
            raise Refused(404, 10008)
        return self._change(request.message_id, request.body, request.interaction)

    def edit(self, request):
        if self._find(request.message_id)["flags"] & EPHEMERAL:
            raise Refused(404, 10008)
        return super().edit(request)

    def _change(self, id, body, interaction=None):
        kept = {"components": self._find(id)["components"]}
        self.selected.pop(id, None)
        return super()._change(id, kept | body, interaction)


class MenuTable(Table):
    def use_menus(self):
        self.channel = self.standin.channels[self.channel.id] = MenuChannel(self.channel.id)
        return self

    def choice(self, user, label):
        """Returns the choice of the newest such entry, which must not be selected already."""
        message, menu, value = next(
            (message, menu, entry["value"])
            for message in reversed(self.channel.messages.values())
            for menu in payloads.parts(message)
            for entry in menu.get("options", ())
            if entry["label"].startswith(label)
        )
        selected = self.channel.selected.setdefault(int(message["id"]), {})
        assert selected.get(menu["custom_id"]) != value, f"Discord sends nothing for {label}"
        selected[menu["custom_id"]] = value
        interaction = self.press(user, message, menu["custom_id"])
        interaction.payload["data"] |= {"component_type": _MENU, "values": [value]}
        return interaction

    async def choose(self, user, label):
        return await self.do(self.choice(user, label))
