"""What Discord won't let the bot do in a channel. Asking again and again would get it blocked."""

from bot.gateway import errors
from bot.gateway.responder import Responder
from rules.text import msg
from storage.screens import Screen

NO_PINS, NO_ACCESS = "pins", "access"

WORDING = {
    NO_PINS: msg(
        "I can't pin the board: I lack the Pin Messages permission, or the channel's pins are full."
    ),
    NO_ACCESS: msg(
        "I lack View Channel or Send Messages here, so there is no pinned board. "
        "The Board button still works."
    ),
}


def note(screen: Screen, lack: str) -> None:
    if lack not in screen.lacks:
        screen.lacks.append(lack)


def learn(screen: Screen, error: BaseException) -> None:
    """From a request to the channel itself that failed."""
    if errors.is_one_of(error, errors.NO_ACCESS):
        note(screen, NO_ACCESS)


def overcome(screen: Screen, lack: str) -> None:
    """It has worked, so it is worth naming if it fails again."""
    if lack in screen.told:
        screen.told.remove(lack)


def reconsider(screen: Screen, responder: Responder | None) -> None:
    """Allows another try when the bot's permissions have changed, and otherwise once an hour."""
    if responder is None:
        # What a timer runs into may be over by the time that someone is back.
        screen.tried_with = None
        return
    interaction = responder.interaction
    now = interaction.app_permissions.value, (interaction.id >> 22) // 3_600_000
    if screen.tried_with != now:
        screen.tried_with, screen.lacks = now, []
