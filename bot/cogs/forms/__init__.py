"""The Correct it button of every refused form."""

from bot.cogs.forms.correcting import Correcting

COGS = (Correcting,)
