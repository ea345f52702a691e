"""`/settings`."""

from bot.cogs.settings.commands import SettingsCog

COGS = (SettingsCog,)
