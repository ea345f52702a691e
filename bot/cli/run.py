"""`blotta run`: the bot itself."""

import asyncio

import typer

from bot.cli.failure import fail

app = typer.Typer()


@app.command()
def run() -> None:
    """Connect to Discord. The token comes from DISCORD_TOKEN, in the environment or in .env."""
    import aiohttp
    import discord

    from bot.client import Blotta
    from bot.services import Setup
    from bot.settings import load_settings
    from storage.schema import CannotOpen

    settings = load_settings()
    if not settings.token.get_secret_value():
        fail(
            "There is no token: set DISCORD_TOKEN in the environment or in .env (see .env.example)."
        )

    async def serve() -> None:
        async with Blotta(Setup(settings.database)) as bot:
            await bot.start(settings.token.get_secret_value())

    discord.utils.setup_logging()
    try:
        asyncio.run(serve())
    except discord.LoginFailure:
        fail("Discord rejected the token. Copy a new one from the developer portal's Bot page.")
    except (aiohttp.ClientError, OSError) as error:
        fail(f"Discord can't be reached: {error}")
    except CannotOpen as error:
        fail(error)
