"""Moving a fight's deadline outside any step."""

from storage.database import Statement
from storage.games import Game


def moving(game: Game, due_at: float | None) -> Statement:
    sql = "UPDATE fights SET seats = ?, due_at = ? WHERE id = ?"
    return sql, (game.seats.model_dump_json(), due_at, game.id)
