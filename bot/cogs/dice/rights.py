"""Who may change what a server shares."""

from bot.gateway.responder import Responder
from bot.i18n.translator import mention
from rules.refusal import Refusal
from rules.text import msg


def require_owner(responder: Responder, owner_id: int, name: str) -> None:
    if owner_id != responder.user_id and not responder.manages_server:
        raise Refusal(
            msg(
                "Only {who} or a server manager can replace or delete {name}.",
                who=mention(owner_id),
                name=name,
            )
            if owner_id
            else msg("Only a server manager can replace or delete {name}.", name=name)
        )
