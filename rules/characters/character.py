"""A character as a value."""

from typing import Any

from rules.fight.model.state import PARTY, AnyFight, Combatant
from rules.fight.system import System
from rules.frozen import Frozen
from rules.refusal import Refusal
from rules.sheets.stats import Stats
from rules.systems import TITLES, system_named
from rules.text import Code, msg
from rules.vocabulary import recognise

# His id in a fight of his own.
ALONE = 1


class Character(Frozen):
    """What outlasts a fight: the typed sheet, and the counters of `Combatant.harm`."""

    name: str
    system: str
    stats: Stats = ()
    harm: dict[str, int] = {}

    @property
    def rules(self) -> System[Any, Any]:
        return system_named(self.system)

    def alone(self) -> AnyFight:
        """A fight with nobody else in it, in which the engine can be asked about him."""
        rules = self.rules
        who = rules.combatant_type(
            id=ALONE, name=self.name, side=PARTY, stats=self.stats, harm=self.harm
        )
        fight: AnyFight = rules.fight_type(combatants={ALONE: who}, next_id=ALONE + 1)
        state = rules.state_by_wounds(fight, who)
        return fight.but(combatants={ALONE: who.but(state=state, by_wounds=state)})

    def after(self, who: Combatant) -> "Character":
        return self.but(name=who.name, stats=who.stats, harm=who.harm)


def system_key(typed: str | None) -> str:
    """The system that a key or a title names."""
    key = recognise(typed or "", TITLES, aliases={title: key for key, title in TITLES.items()})
    if key is not None:
        return key
    name, choices = Code("system"), tuple(map(Code, TITLES))
    if not typed:
        raise Refusal(msg("Give {name} too. It can be: {choices}.", name=name, choices=choices))
    why = msg("It takes one of: {choices}.", choices=choices)
    raise Refusal(
        msg("{field} can't be {value}. {why}", field=name, value=Code(typed[:40]), why=why)
    )
