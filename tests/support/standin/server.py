"""The REST side, and the faults that can be put in its way."""

import asyncio
import re
from collections.abc import Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from aiohttp import web
from pydantic_core import from_json, to_json

from tests.support.standin import payloads
from tests.support.standin.channel import Channel, Refused, Request, new_id
from tests.support.standin.gateway import Gateway

TOKEN = "the-stand-in.knows-only.this-token"
BY_INTERACTION = ("callback", "followup", "get_original", "edit_original", "delete_original")
BY_INTERACTION += ("edit_followup",)
BY_CHANNEL = ("post", "edit", "delete", "pin", "unpin", "get_channel")
_RATE_LIMITED = ("post", "edit", "delete")
# Longer than anything takes, so that a test that would hang fails.
SECONDS = 60

_MOST_UPLOADED = 11 * 1024 * 1024
_TOKEN = r"\d+/(?P<channel>\d+)-(?P<interaction>\d+)"
_MESSAGES = r"/channels/(?P<channel>\d+)/messages"
_ROUTES = {
    "callback": rf"POST /interactions/{_TOKEN}/callback",
    "edit": rf"PATCH {_MESSAGES}/(?P<message>\d+)",
    "followup": rf"POST /webhooks/{_TOKEN}",
    "post": rf"POST {_MESSAGES}",
    "delete": rf"DELETE {_MESSAGES}/(?P<message>\d+)",
    "edit_original": rf"PATCH /webhooks/{_TOKEN}/messages/@original",
    "edit_followup": rf"PATCH /webhooks/{_TOKEN}/messages/(?P<message>\d+)",
    "delete_original": rf"DELETE /webhooks/{_TOKEN}/messages/@original",
    "get_original": rf"GET /webhooks/{_TOKEN}/messages/@original",
    "pin": rf"PUT {_MESSAGES}/pins/(?P<message>\d+)",
    "unpin": rf"DELETE {_MESSAGES}/pins/(?P<message>\d+)",
    "get_channel": r"GET /channels/(?P<channel>\d+)",
}
_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _ROUTES.items()}
# Discord's own rate limits would be all that a benchmark measured.
_HEADERS = {
    "Content-Type": "application/json",
    "Via": "1.1 stand-in",
    "X-RateLimit-Limit": "1000",
    "X-RateLimit-Remaining": "999",
    "X-RateLimit-Reset-After": "1",
}


@dataclass
class Fault:
    """What happens to the next `times` requests of these `kinds` in a channel."""

    channel: Channel
    kinds: tuple[str, ...]
    status: int | None = None
    code: int = 0
    times: int = 1_000
    when: Callable[[Request], bool] = lambda request: True
    retry_after: float = 0.05
    # The request takes effect all the same, as when only its answer is lost.
    arrives: bool = False
    cuts_connection: bool = False
    # It waits until this is set.
    until: asyncio.Event | None = None
    struck: asyncio.Event = field(default_factory=asyncio.Event)

    def lift(self):
        self.times = 0
        if self.until:
            self.until.set()


class StandIn:
    def __init__(self):
        self.port = 0
        self.gateway = Gateway()
        self.channels = {}
        self.syncs = 0
        self.commands = []
        self.application = dict(payloads.APPLICATION)
        # A status and code that every command sync gets.
        self.sync_refusal = None
        # A status and text that every request of the login gets.
        self.outage = None
        # Requests that the bot has no business making, such as for a direct message.
        self.unknown = []
        self._faults = []
        self._answers = {}

    def channel(self, id=None):
        channel = Channel(id or new_id())
        self.channels[channel.id] = channel
        return channel

    def fault(self, channel, kinds, *args, **kwargs):
        kinds = (kinds,) if isinstance(kinds, str) else kinds
        self._faults.append(Fault(channel, kinds, *args, **kwargs))
        return self._faults[-1]

    def lift_faults(self):
        while self._faults:
            self._faults.pop().lift()

    async def settle(self):
        """Waits until the bot has answered all that it was sent. Returns its CPU time and size."""
        id = str(new_id())
        self._answers[id] = asyncio.get_running_loop().create_future()
        await self.gateway.dispatch("STANDIN_SETTLE", id)
        return await asyncio.wait_for(self._answers[id], SECONDS)

    async def handle(self, http):
        if http.path == "/gateway":
            return await self.gateway.serve(http)
        line = f"{http.method} {http.path.removeprefix('/api/v10')}"
        try:
            body = await _body(http)
        except ConnectionError:
            return _json({}, 400)  # The bot was killed in mid-request.
        for kind, pattern in _PATTERNS.items():
            if found := pattern.fullmatch(line):
                return await self._in_channel(http, kind, body, **found.groupdict())
        return self._about_the_bot(http, line, body)

    def _about_the_bot(self, http, line, body):
        if self.outage:
            return web.Response(status=self.outage[0], text=self.outage[1])
        if http.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        match line.split("/"):
            case ["GET ", "users", "@me"]:
                return _json(payloads.user(payloads.BOT_ID))
            case ["GET ", "oauth2", "applications", "@me"]:
                return _json(self.application)
            case ["GET ", "users", "@me", "guilds"]:
                return _json([payloads.guild() | {"permissions": str(payloads.ALL_PERMISSIONS)}])
            case ["GET ", "gateway", "bot"]:
                return _json({"url": self.gateway.url, "shards": 1, "session_start_limit": {}})
            case ["PUT ", "applications", _, "commands"]:
                return self._sync(body)
            case ["POST ", "settled", id]:
                if (answer := self._answers.pop(id, None)) and not answer.done():
                    answer.set_result(body)
                return _json({})
            case ["GET ", "guilds", _, "members", id]:
                member = {"roles": [], "joined_at": None, "flags": 0}
                return _json(member | {"user": payloads.user(int(id))})
        self.unknown.append(line)
        return _json({"code": 0, "message": "404: Not Found"}, 404)

    def _sync(self, commands):
        self.syncs += 1
        wanted = {str(kind) for each in commands for kind in each.get("integration_types") or ()}
        allowed = wanted <= self.application["integration_types_config"].keys()
        if refusal := self.sync_refusal or (None if allowed else (400, 50035)):
            return _json({"code": refusal[1], "message": "Refused"}, refusal[0])
        self.commands = commands
        return _json([])

    async def _in_channel(self, http, kind, body, channel, interaction=None, message=None):
        # At its start, the bot asks after the channels of stored fights that were played elsewhere.
        channel = self.channels.get(int(channel)) or self.channel(int(channel))
        interaction = interaction and channel.interactions[int(interaction)]
        request = Request(kind, body, interaction, message and int(message))
        channel.requests.append(request)
        fault = self._fault_for(channel, request)
        if fault and fault.until:
            await fault.until.wait()
        fails = fault and (fault.status or fault.cuts_connection)
        if not fails or fault.arrives:
            response = _within_rate_limit(channel, request)
        if fails:
            error = {"code": fault.code, "message": "A fault", "retry_after": fault.retry_after}
            response = _json(error, fault.status or 500)
            if fault.cuts_connection:
                http.transport.abort()
        request.status = response.status
        return response

    def _fault_for(self, channel, request):
        for fault in self._faults:
            fits = fault.channel is channel and request.kind in fault.kinds
            if fits and fault.times and fault.when(request):
                fault.times -= 1
                fault.struck.set()
                return fault
        return None


@asynccontextmanager
async def open_standin():
    standin = StandIn()
    runner = web.ServerRunner(web.Server(standin.handle, access_log=None), shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        standin.port = runner.addresses[0][1]
        standin.gateway.url = f"ws://127.0.0.1:{standin.port}/gateway"
        yield standin
    finally:
        standin.lift_faults()
        await runner.cleanup()


def _within_rate_limit(channel, request):
    limit = channel.rate_limit
    if not limit or request.kind not in _RATE_LIMITED:
        return _carry_out(channel, request)
    if limit.take():
        response = _carry_out(channel, request)
    else:
        error = {"message": "You are being rate limited.", "retry_after": limit.reset_after}
        response = _json(error | {"global": False}, 429)
    response.headers.update(limit.headers)
    return response


def _carry_out(channel, request):
    try:
        if request.kind in BY_CHANNEL and not channel.has_bot:
            raise Refused(403, 50001)
        result = getattr(channel, request.kind)(request)
    except Refused as refused:
        return _json({"code": refused.code, "message": "Refused"}, refused.status)
    return web.Response(status=204) if result is None else _json(result)


async def _body(http):
    if http.content_type == "multipart/form-data":
        form = await http.clone(client_max_size=_MOST_UPLOADED).post()
        return from_json(form["payload_json"])
    return from_json(await http.read() or b"{}")


def _json(data, status=200):
    return web.Response(body=to_json(data), status=status, headers=_HEADERS)
