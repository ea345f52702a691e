"""One channel as Discord keeps it: its messages, and the interactions that may be answered."""

import asyncio
import itertools
import time
from dataclasses import dataclass, field

from tests.support.standin import payloads
from tests.support.standin.payloads import EPHEMERAL

_DISCORD_EPOCH = 1_420_070_400
_ids = itertools.count(int((time.time() - _DISCORD_EPOCH) * 1000) << 22)
_TOKEN_SECONDS = 15 * 60
_MESSAGE, _THINKING, _DEFERRED, _UPDATE = 4, 5, 6, 7


def new_id():
    return next(_ids)


class Refused(Exception):
    def __init__(self, status, code):
        self.status, self.code = status, code


@dataclass
class Interaction:
    payload: dict
    sent_at: float = field(default_factory=time.perf_counter)
    # The type and time of its first answer, and the message that `@original` means.
    answer: int | None = None
    answered_at: float | None = None
    original: int | None = None
    followups: list[int] = field(default_factory=list)
    # The seconds that have passed for it by `Channel.pass_time`.
    age: float = 0.0
    # The texts that only its user saw.
    private: list[str] = field(default_factory=list)

    @property
    def id(self):
        return int(self.payload["id"])


@dataclass
class Request:
    kind: str
    body: dict
    interaction: Interaction | None = None
    message_id: int | None = None
    status: int | None = None


class Channel:
    """Its methods from `callback` on answer the requests of the same name."""

    def __init__(self, id):
        self.id = id
        self.permissions = payloads.ALL_PERMISSIONS
        self.type = payloads.TEXT
        # Without the bot, as a private thread starts, only interactions can be answered.
        self.has_bot = True
        # A `RateLimit` on the bot's own messages.
        self.rate_limit = None
        self.messages = {}
        self.interactions = {}
        self.requests = []
        # Every message as it was sent or edited, in order.
        self.versions = []
        self.changed = asyncio.Event()
        # For replaying another run, whose messages had other ids.
        self.lenient = False

    def forget_the_past(self):
        """Keeps a long run's memory bounded."""
        newest = list(self.messages)[-10:]
        self.messages = {id: m for id, m in self.messages.items() if m["pinned"] or id in newest}
        self.interactions, self.requests, self.versions = {}, [], []

    def pass_time(self, seconds):
        """Ages the tokens, without the bot's knowing."""
        for interaction in self.interactions.values():
            interaction.age += seconds

    def callback(self, request):
        interaction, type = request.interaction, request.body["type"]
        if interaction.answer is not None:
            raise Refused(400, 40060)
        body, message = request.body.get("data") or {}, None
        if type in (_MESSAGE, _THINKING):
            message = self._store(new_id(), body, interaction)
            interaction.original = int(message["id"])
        elif type in (_DEFERRED, _UPDATE):
            original = int(interaction.payload["message"]["id"])
            message = self._change(original, body, interaction) if type == _UPDATE else None
            interaction.original = original
        interaction.answer, interaction.answered_at = type, time.perf_counter()
        about = {"id": str(interaction.id), "response_message_id": interaction.original}
        return {"interaction": about, "resource": {"type": type, "message": message}}

    def followup(self, request):
        self._original(request)
        request.interaction.followups.append(id := new_id())
        return self._store(id, request.body, request.interaction)

    def edit_followup(self, request):
        self._original(request)
        if request.message_id not in request.interaction.followups:
            raise Refused(404, 10008)
        return self._change(request.message_id, request.body, request.interaction)

    def get_original(self, request):
        return self._find(self._original(request))

    def edit_original(self, request):
        return self._change(self._original(request), request.body, request.interaction)

    def delete_original(self, request):
        self._remove(self._original(request))

    def get_channel(self, request):
        return payloads.channel(self.id, self.type)

    def post(self, request):
        return self._store(new_id(), request.body)

    def edit(self, request):
        return self._change(request.message_id, request.body)

    def delete(self, request):
        self._remove(request.message_id)

    def pin(self, request):
        if self.type == payloads.VOICE:
            raise Refused(400, 50024)
        self._find(request.message_id)["pinned"] = True

    def unpin(self, request):
        self._find(request.message_id)["pinned"] = False

    def _original(self, request):
        if request.interaction.answer is None:
            raise Refused(404, 10015)
        if request.interaction.age >= _TOKEN_SECONDS:
            raise Refused(401, 50027)
        return request.interaction.original

    def _find(self, id):
        if id not in self.messages and not self.lenient:
            raise Refused(404, 10008)
        return self.messages.get(id) or payloads.message(id, self.id, {})

    def _remove(self, id):
        self._find(id)
        self.messages.pop(id, None)

    def _change(self, id, body, interaction=None):
        old = self._find(id)
        message = self._store(id, body | {"flags": old["flags"]}, interaction)
        message["pinned"] = old["pinned"]
        return message

    def _store(self, id, body, interaction=None):
        if payloads.is_over_limits(body):
            raise Refused(400, 50035)
        message = self.messages[id] = payloads.message(id, self.id, body)
        if message["flags"] & EPHEMERAL and body.get("components"):
            interaction.private.append(payloads.text(body))
        self.versions.append(message)
        self.changed.set()
        return message
