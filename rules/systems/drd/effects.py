"""What `/gm effect` gives for the name of a degree of fatigue or load."""

from rules.fight.model.state import Effect
from rules.sheets.stats import Change
from rules.systems.drd.fields import FATIGUE_ALIASES, LOAD_NAMES

_FATIGUE_NAMES = {level: level for level in ("tired", "exhausted", "spent")} | {"fatigue": "tired"}

# Haste, protoplasm and sneaking need no entry, as they are yes-or-no fields.
NAMED_EFFECTS = {
    name: Effect(name=name, changes=(Change(field=field, value=value),))
    for field, names in (("fatigue", _FATIGUE_NAMES | FATIGUE_ALIASES), ("load", LOAD_NAMES))
    for name, value in names.items()
}
