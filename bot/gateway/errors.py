"""How a request to Discord can fail, by what there is to do about it."""

import aiohttp
import discord

# Everything that a request can fail with.
UNSENT = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
# No answer came, so the request may or may not have arrived.
DROPPED = (aiohttp.ClientConnectionError, aiohttp.ClientPayloadError, ConnectionError)
# Seconds. discord.py's own retries of a 5xx take 25.
TIMEOUT_SECONDS = 30.0

MESSAGE_GONE = frozenset({10008})
TOO_OLD_TO_EDIT = frozenset({30046})
PINS_FULL = frozenset({30003})
EXPIRED = frozenset({10015, 10062, 50027})
ANSWERED_TWICE = frozenset({40060})
# The channel is gone, or a permission is missing.
NO_ACCESS = frozenset({10003, 50001, 50013})
# Too large, invalid or stopped by AutoMod: the same message would be refused again.
REFUSED = frozenset({40005, 50035, 200000, 200001})


def is_one_of(error: BaseException, codes: frozenset[int]) -> bool:
    return isinstance(error, discord.HTTPException) and error.code in codes
