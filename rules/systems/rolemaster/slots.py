"""What everyone chooses for at once in a brisk fight: each wave of the attack phase."""

from collections.abc import Sequence

from rules.fight.model.options import Option
from rules.fight.system import Slots
from rules.systems.rolemaster import contact, flow, prompts
from rules.systems.rolemaster.state import Fighter, RmFight


def _name(fight: RmFight) -> str | None:
    return str(fight.wave) if fight.phase == "attack" else None


def _to_act(fight: RmFight) -> list[int]:
    called = set(fight.called) - {fight.turn}
    return [id for id in flow.order(fight) if id not in called and flow.has_turn(fight, fight[id])]


def _options(fight: RmFight, who: Fighter) -> Sequence[Option]:
    return prompts.options(fight, prompts.turn(fight, who))


def _met(fight: RmFight, who: Fighter) -> int | None:
    """Returns the foe of the first button, if the two have met."""
    met = {*who.engaged, who.now.charge.target if who.now.charge else None}
    foes = [fight[id] for id in met if id and fight[id].fighting and fight[id].side != who.side]
    return next((foe.id for foe in contact.nearest_first(who, foes)), None)


SLOTS = Slots(name=_name, to_act=_to_act, options=_options, chosen_foe=_met)
