"""The GM's changes to the numbers that belong to the fight and not to the sheet."""

from rules.fight.system import refuse_to_set
from rules.sheets.stats import StatValue
from rules.systems.dod import actions, bleeding, initiative, items
from rules.systems.dod.state import DodPlay, Fighter


def set_live(play: DodPlay, who: Fighter, field: str, value: StatValue) -> None:
    fight = play.fight
    item = next((w for w in items.held(who) if field == f"bv.{w.slot}"), None)
    if field == "initiative":
        initiative.correct(play, who, int(value))
    elif field == "actions_left" and actions.is_dealt(fight, who):
        play.change(who.id, budget=who.budget.with_left(int(value), fight.slot))
    elif field == "bleeding":
        bleeding.set_count(play, who, max(int(value), 0))
    elif item and item.bv is not None:
        wear = {items.wear_counter(item): item.bv - max(int(value), 0)}
        play.change(who.id, harm={name: n for name, n in (who.harm | wear).items() if n})
    else:
        refuse_to_set(play, who, field, value)
