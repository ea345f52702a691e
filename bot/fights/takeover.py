"""Who may take over or end a fight that has no GM left."""

from collections.abc import Collection

from bot.gateway.caller import Caller
from rules.refusal import Refusal
from rules.text import Text, msg
from storage.games import Game


def is_abandoned(game: Game, absent: Collection[int]) -> bool:
    """Whether the fight has no GM but the `absent`, who have left the server."""
    return all(gm in absent for gm in game.seats.gms)


def who_can(game: Game) -> Text:
    if _players(game):
        return msg(
            "This fight has no GM. Any of its players, or a server manager, can take it over "
            "with `/gm share` or end it with `/fight end`."
        )
    return msg(
        "This fight has no GM and no players. Anyone can take it over with `/gm share` "
        "or end it with `/fight end`."
    )


def require_gm_or_heir(game: Game, caller: Caller, absent: Collection[int]) -> None:
    """Refuses all but a GM or, if the fight is abandoned, those whom `who_can` names."""
    if not is_abandoned(game, absent):
        game.viewer(caller.user_id).require_gm()
        return
    players = _players(game)
    if players and caller.user_id not in players and not caller.manages_server:
        raise Refusal(who_can(game))


def _players(game: Game) -> set[int]:
    """Returns the users who play someone. A GM's own combatants make no player of them."""
    seats = game.seats
    users = {user for id, user in seats.players.items() if id in game.fight.combatants}
    return users.difference(seats.gms)
