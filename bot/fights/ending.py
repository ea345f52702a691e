"""Ending a fight."""

from dataclasses import replace

from bot.fights import joining
from bot.fights.pending_step import PendingStep
from bot.library.characters import UserCharacters


async def end(step: PendingStep, characters: UserCharacters) -> None:
    """Ends the fight, and frees its saved characters with their wounds."""
    step.game = replace(step.game, ended=True)
    step.tell("ended")
    await joining.save_wounds(step, characters)
