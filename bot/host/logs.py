"""The host's log, which never holds a token."""

import logging
import re

import discord

# An interaction's address holds a token of its own.
_IN_ADDRESS = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")


class Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", "%Y-%m-%d %H:%M:%S", "{")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record).replace(self._token, "[token]")
        return _IN_ADDRESS.sub(r"\1[token]", text)


def start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(logging.INFO)
    # The bot has no use for voice channels.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
