"""A character as a value."""

from rules.fight.handlers.roster import lasting_harm
from rules.fight.model.state import PARTY, Combatant
from rules.fight.system import AnyFight, AnySystem
from rules.frozen import Frozen
from rules.refusal import invalid_value, missing
from rules.sheets.stats import Stats
from rules.systems import TITLES, system_named
from rules.text import Code, msg
from rules.vocabulary import recognise

# A character's id in a fight of their own.
ALONE = 1


class Character(Frozen):
    """What outlasts a fight: the typed sheet, and the counters of `Combatant.harm`."""

    name: str
    system: str
    stats: Stats = ()
    harm: dict[str, int] = {}

    @property
    def rules(self) -> AnySystem:
        return system_named(self.system)

    def alone(self) -> AnyFight:
        """Returns a fight of this character alone, in which the engine can be asked about it."""
        saved = {"name": self.name, "stats": self.stats, "harm": self.harm}
        own = {"id": ALONE, "side": PARTY, **saved}
        fight: AnyFight = self.rules.new_fight({ALONE: own}, next_id=ALONE + 1)
        state = self.rules.wounds.state(fight, fight[ALONE])
        return fight.but(combatants={ALONE: fight[ALONE].but(state=state, by_wounds=state)})

    def after(self, who: Combatant) -> "Character":
        return self.but(name=who.name, stats=who.stats, harm=who.harm)

    def back_from(self, fight: AnyFight, who: Combatant) -> "Character":
        """Returns the character with the wounds that it has in a fight, where it is `who`."""
        return self.but(harm=lasting_harm(fight, who, self.stats))


def system_key(typed: str | None) -> str:
    """Returns the system that a key or a title names."""
    key = recognise(typed or "", TITLES, aliases={title: key for key, title in TITLES.items()})
    if key is not None:
        return key
    choices = tuple(map(Code, TITLES))
    if not typed:
        raise missing("system", choices)
    raise invalid_value("system", typed, msg("It takes one of: {choices}.", choices=choices))
