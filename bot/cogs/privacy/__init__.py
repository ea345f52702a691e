"""`/privacy`, and tidying up after servers that the bot has left and channels that are gone."""

from bot.cogs.privacy.channels import DeletedChannels
from bot.cogs.privacy.commands import PrivacyCog
from bot.cogs.privacy.departures import Departures

COGS = (PrivacyCog, Departures, DeletedChannels)
