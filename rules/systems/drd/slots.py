"""What everyone chooses for at once in a brisk fight: the round, since a turn is long."""

from rules.fight.model.options import Option
from rules.fight.system import Slots
from rules.systems.drd import actions, flow, turn
from rules.systems.drd.state import DrdFight, Fighter


def _name(fight: DrdFight) -> str | None:
    return "" if fight.ordered else None


def _to_act(fight: DrdFight) -> list[int]:
    done = set(fight.acted) - set(fight.turn)
    return [id for id in flow.TURNS.order(fight) if id not in done and fight[id].can_act]


def _options(fight: DrdFight, who: Fighter) -> list[Option]:
    return turn.turn_options(actions.Actor(fight, who, "turn"))


SLOTS = Slots(name=_name, to_act=_to_act, options=_options)
