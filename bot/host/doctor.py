"""What `blotta doctor` looks at. It changes nothing."""

import os
import shutil
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import discord

from bot.gateway import installs
from bot.gateway.errors import UNSENT, describe
from bot.host import permissions
from storage import backups
from storage.schema import CannotOpen

_LEAST_FREE_MB = 100
_SERVERS_A_PAGE = 200


class Finding(NamedTuple):
    ok: bool
    text: str


def check_database(path: Path) -> Iterator[Finding]:
    folder = next(each for each in path.absolute().parents if each.exists())
    if not os.access(folder, os.W_OK) or not folder.is_dir():
        yield Finding(False, f"Database: can't write in {folder}. Set BLOTTA_DB to another place.")
        return
    if (free := shutil.disk_usage(folder).free // 2**20) < _LEAST_FREE_MB:
        yield Finding(False, f"Database: only {free} MB of disk is free.")
    if not path.exists():
        yield Finding(True, f"Database: {path} will be created on first start.")
        return
    try:
        fights = backups.verify(path)
    except CannotOpen as error:
        yield Finding(False, f"Database: {error}")
        return
    yield Finding(True, f"Database: {path} is sound. Running fights: {fights}.")
    if os.name == "posix" and stat.S_IMODE(path.stat().st_mode) & 0o077:
        yield Finding(False, f"Database: other users can read it. Run: chmod 600 {path}")


async def check_discord(token: str) -> list[Finding]:
    """Checks the token, installs and permissions over REST, which uses up no gateway login."""
    async with discord.Client(intents=discord.Intents.none()) as client:
        try:
            user = await client.http.static_login(token)
            findings = [Finding(True, f"Token: Discord knows it as {user['username']}.")]
            findings += _check_installs(await client.application_info())
            servers = page = await client.http.get_guilds(_SERVERS_A_PAGE)
            while len(page) == _SERVERS_A_PAGE:
                page = await client.http.get_guilds(_SERVERS_A_PAGE, after=page[-1]["id"])
                servers = servers + page
        except (discord.LoginFailure, ValueError):
            return [Finding(False, "Token: Discord rejected it. Copy a new one from the Bot page.")]
        except UNSENT as error:
            return [Finding(False, f"Token: not checked. {describe(error)}")]
    if not servers:
        problem = "Servers: the bot is on none. `blotta invite` prints the link."
        findings.append(Finding(False, problem))
    for server in servers:
        missing = permissions.missing(discord.Permissions(int(server.get("permissions", 0))))
        verdict = f"the bot lacks {', '.join(missing)}" if missing else "the bot has what it needs"
        findings.append(Finding(not missing, f"Server {server['name']}: {verdict}."))
    return findings


def _check_installs(application: discord.AppInfo) -> list[Finding]:
    allowed = installs.allowed(application)
    findings = [
        Finding(kind == installs.USER, f"Installation: {text}")
        for kind, text in installs.UNTICKED.items()
        if kind not in allowed
    ]
    return findings or [Finding(True, "Installation: servers and users can both add it.")]
