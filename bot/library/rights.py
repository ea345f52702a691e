"""Who may change what a server shares."""

from bot.gateway.caller import Caller
from bot.i18n.translator import mention
from rules.refusal import Refusal
from rules.text import msg


def require_owner(caller: Caller, owner_id: int, name: str) -> None:
    if owner_id != caller.user_id and not caller.manages_server:
        raise Refusal(
            msg(
                "Only {who} or a server manager can replace or delete {name}.",
                who=mention(owner_id),
                name=name,
            )
            if owner_id
            else msg("Only a server manager can replace or delete {name}.", name=name)
        )
