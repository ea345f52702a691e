"""The websocket: hello, identify, heartbeats, events and resuming."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.support.standin import payloads

_HEARTBEAT, _IDENTIFY, _RESUME = 1, 2, 6


class Gateway:
    def __init__(self):
        self.url = ""
        self.identified = self.resumed = 0
        self.connected = asyncio.Event()
        # While it is cleared, a new connection gets no hello.
        self.reachable = asyncio.Event()
        self.reachable.set()
        self.knocks = 0
        self._socket = self._transport = None
        self._sequence = 0
        self._sent = deque(maxlen=100)

    async def dispatch(self, name, data):
        """An event that can't be delivered is sent again when the bot resumes."""
        frame = self._frame(name, data)
        self._sent.append((self._sequence, frame))
        if self.connected.is_set():
            with suppress(ConnectionError):
                await self._socket.send_str(frame)

    def cut(self):
        self.connected.clear()
        self._transport.abort()

    async def close(self, code):
        self.connected.clear()
        await self._socket.close(code=code)

    async def end_session(self):
        self.connected.clear()
        await self._socket.send_json({"op": 9, "d": False})

    async def serve(self, request):
        self.knocks += 1
        await self.reachable.wait()
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        self._socket, self._transport = socket, request.transport
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._answer(socket, **json.loads(frame.data))
        if self._socket is socket:
            self.connected.clear()
        return socket

    async def _answer(self, socket, op, d):
        if op == _HEARTBEAT:
            # Sooner, and discord.py would take it for a late answer to the beat before.
            await asyncio.sleep(0.1)
            await socket.send_json({"op": 11})
        elif op == _IDENTIFY:
            self.identified += 1
            self._sent.clear()
            await socket.send_str(self._frame("READY", payloads.ready(self.url)))
            await socket.send_str(self._frame("GUILD_CREATE", payloads.guild()))
            self.connected.set()
        elif op == _RESUME:
            self.resumed += 1
            for missed in [frame for number, frame in self._sent if number > d["seq"]]:
                await socket.send_str(missed)
            await socket.send_str(self._frame("RESUMED", {}))
            self.connected.set()

    def _frame(self, name, data):
        self._sequence += 1
        return json.dumps({"op": 0, "t": name, "s": self._sequence, "d": data})
