"""Settings, from the environment or a `.env` file."""

import io
import os
from pathlib import Path

from dotenv import dotenv_values
from pydantic import AliasChoices, Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from rules.tables.files.decoding import decode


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
        return token.strip().strip("\"'“”").removeprefix("Bot ").strip()


def load_settings(env_file: Path = Path(".env")) -> Settings:
    """Reads the environment over the file, which may be in any encoding that an editor saves."""
    data = env_file.read_bytes() if env_file.is_file() else b""
    text = decode(data) if data.strip() else ""
    from_file = dotenv_values(stream=io.StringIO(text, newline=None))
    values = {name.upper(): value for name, value in from_file.items() if value}
    return Settings.model_validate(values | {k: v for k, v in os.environ.items() if v})
