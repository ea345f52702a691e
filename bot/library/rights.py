"""Who may change what a server shares."""

from bot.gateway.caller import Caller
from bot.i18n.translator import mention
from rules.refusal import Refusal
from rules.text import msg


def require_owner(caller: Caller, owner_id: int, name: str) -> None:
    if owner_id == caller.user_id or caller.manages_server:
        return
    if owner_id:
        who = mention(owner_id)
        raise Refusal(
            msg("Only {who} or a server manager can replace or delete {name}.", who=who, name=name)
        )
    raise Refusal(msg("Only a server manager can replace or delete {name}.", name=name))
