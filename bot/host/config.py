"""Settings, from the environment or a `.env` file."""

import io
import os
import re
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import parse_stream
from pydantic import AliasChoices, Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.host.paths import QUOTES, typed_path
from rules.tables.files.decoding import decode

_QUOTED_VALUE = re.compile(r"""^[^=#\n]+=[ \t]*(["']).*?\1(?=[ \t]*(?:#.*)?$)""", re.MULTILINE)
_OUR_SETTING = re.compile(r"DISCORD_TOKEN|BLOTTA_\w+", re.IGNORECASE)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(extra="ignore", env_ignore_empty=True)

    token: SecretStr = Field(
        SecretStr(""), validation_alias=AliasChoices("DISCORD_TOKEN", "BLOTTA_TOKEN")
    )
    database: Path = Field(Path("blotta.db"), validation_alias="BLOTTA_DB")

    @field_validator("token", mode="before")
    @classmethod
    def _as_pasted(cls, token: object) -> object:
        if not isinstance(token, str):
            return token
        return token.strip().strip(QUOTES).removeprefix("Bot ").strip()

    @field_validator("database", mode="before")
    @classmethod
    def _as_typed(cls, path: object) -> object:
        return typed_path(path) if isinstance(path, str) else path


def load_settings(env_file: Path = Path(".env")) -> Settings:
    """Reads the environment over the file, which may be in any encoding that an editor saves."""
    data = env_file.read_bytes() if env_file.is_file() else b""
    text = decode(data) if data.strip() else ""
    text = _QUOTED_VALUE.sub(_keeping_backslashes, io.StringIO(text, newline=None).read())
    _refuse_broken_lines(text)
    from_file = dotenv_values(stream=io.StringIO(text))
    values = {name.upper(): value for name, value in from_file.items() if value}
    return Settings.model_validate(values | {k: v for k, v in os.environ.items() if v})


def _keeping_backslashes(line: re.Match[str]) -> str:
    """Doubles a quoted value's backslashes, unless they all are, so that none is an escape."""
    has_single = "\\" in line[0].replace("\\\\", "")
    return line[0].replace("\\", "\\\\") if has_single else line[0]


def _refuse_broken_lines(text: str) -> None:
    """Raises `ValueError` for a setting that would be skipped, leaving its default in force."""
    for binding in parse_stream(io.StringIO(text)):
        if binding.error and (name := _OUR_SETTING.search(binding.original.string)):
            raise ValueError(f"write {name[0]}=VALUE on one line, and close any quotation mark.")
