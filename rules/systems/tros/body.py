"""Where a blow lands and what it does: a group's own tables first, then ours."""

from collections.abc import Iterable, Sequence
from math import ceil

from rules.names import fold_key
from rules.tables import Amount, Table, Wound, WoundTable, ZoneTable
from rules.text import Text, Value, Word, msg
from rules.vocabulary import recognise

# TROS-17: the part for each face of the d6.
ZONES = {
    "head": ("head",) * 4 + ("neck",) * 2,
    "body": ("chest",) * 3 + ("belly",) * 2 + ("groin",),
    "arms": ("arm",) * 4 + ("hand",) * 2,
    "legs": ("leg",) * 5 + ("foot",),
}
# TROS-18.
WEIGHTS = {
    **dict.fromkeys(("head", "neck"), 4),
    **dict.fromkeys(("chest", "belly", "groin"), 3),
    **dict.fromkeys(("arm", "leg"), 2),
    **dict.fromkeys(("hand", "foot"), 1),
}
# The default aim, and the only part of a simple body.
BODY = "body"
LOCATIONS = tuple(dict.fromkeys((*WEIGHTS, *ZONES)))
AIM_ALIASES = {
    "arm": "arms",
    "leg": "legs",
    "torso": BODY,
    "голова": "head",
    "корпус": BODY,
    "руки": "arms",
    "ноги": "legs",
}
PART_ALIASES = {
    "голова": "head",
    "шея": "neck",
    "грудь": "chest",
    "живот": "belly",
    "пах": "groin",
    "рука": "arm",
    "кисть": "hand",
    "нога": "leg",
    "стопа": "foot",
}
WORST_LEVEL = 5
HELD = msg("held within 0 to 5")


def our_part(name: str) -> str:
    """Our spelling of an imported table's part, if we have one."""
    return recognise(name, LOCATIONS, aliases=PART_ALIASES) or name


def our_aim(name: str) -> str:
    return recognise(name, ZONES, aliases=AIM_ALIASES) or name


def label(name: str) -> Value:
    return Word(name) if name in LOCATIONS else name


def described(part: str, level: int) -> Text:
    return msg("{location}, level {level}", location=label(part), level=level)


def imported_aims(tables: Iterable[Table]) -> tuple[str, ...]:
    zones = (table for table in tables if isinstance(table, ZoneTable))
    aims = {fold_key(aim): aim for table in zones for aim in table.aims}
    return tuple(aim for aim in aims.values() if our_aim(aim) not in ZONES)


def part_hit(tables: Sequence[Table], aim: str, face: int, kinds: Iterable[str]) -> str:
    """Returns the part hit. `kinds` are the damage types to look for, the most exact first."""
    zones = [
        (table, spelling)
        for table in tables
        if isinstance(table, ZoneTable)
        for spelling in table.aims
        if fold_key(our_aim(spelling)) == fold_key(aim)
    ]
    for kind in kinds:
        for table, spelling in zones:
            if part := table.look_up(spelling, face, kind):
                return our_part(part)
    return ZONES.get(aim, ZONES[BODY])[face - 1]


def weight(part: str, aim: str = BODY) -> int:
    """Returns a part's weight. An unknown part weighs as much as the main part of its aim."""
    return WEIGHTS.get(part) or WEIGHTS[ZONES.get(part, ZONES.get(aim, ZONES[BODY]))[0]]


def wound(tables: Sequence[Table], kind: str, part: str, aim: str, level: int) -> Wound:
    spellings = [part, *(alias for alias, ours in PART_ALIASES.items() if ours == part)]
    for table in (table for table in tables if isinstance(table, WoundTable)):
        for spelling in spellings:
            if found := table.look_up(kind, spelling, level):
                return found
    return _our_wound(kind, part, weight(part, aim), level)


def pins(kind: str, part: str, level: int) -> bool:
    return (kind, part, level) == ("thrust", "foot", WORST_LEVEL)


def _our_wound(kind: str, part: str, weight: int, level: int) -> Wound:
    """Returns the wound by the built-in formula (TROS-18)."""
    severity = level * weight
    bleeding = {"cut": severity, "thrust": ceil(2 * severity / 3), "blunt": severity // 3}
    return Wound(
        part=part,
        level=level,
        shock=Amount(value=severity + 2 if kind == "blunt" else severity),
        pain=Amount(value=severity + 2, minus_will=True),
        bleeding=Amount(value=bleeding[kind]),
        dead=(level == 5 and weight >= 3) or (level >= 4 and weight == 4),
    )
