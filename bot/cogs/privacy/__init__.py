"""`/privacy`, and deleting the data of servers that the bot has left."""

from bot.cogs.privacy.commands import PrivacyCog
from bot.cogs.privacy.departures import Departures

COGS = (PrivacyCog, Departures)
