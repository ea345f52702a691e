"""Finding combatants by what people type."""

import re

from rules.fight.model.state import AnyState, Combatant
from rules.fight.model.visibility import Viewer
from rules.names import fold, nearest
from rules.refusal import Refusal
from rules.text import msg
from rules.vocabulary import NO_VOCABULARY, Vocabulary, recognise

_LISTED = 8


def find_one(fight: AnyState, viewer: Viewer, typed: str | int) -> Combatant:
    """Finds a combatant by id, by name, or by a name's unique beginning."""
    known = viewer.combatants(fight)
    if isinstance(typed, int):
        found = [c for c in known if c.id == typed]
    else:
        begun = [c for c in known if fold(typed) and fold(c.name).startswith(fold(typed))]
        found = _exact(known, typed) or begun
    if len(found) == 1:
        return found[0]
    name = str(typed).strip()[:40]
    if found:
        names = tuple(c.ref for c in found[:_LISTED])
        raise Refusal(msg("“{name}” could be any of: {names}.", name=name, names=names))
    if not known:
        raise Refusal(msg("Nobody is in the fight yet. The GM adds fighters with `/fight add`."))
    near = nearest(name, (c.name for c in known))
    raise Refusal(msg("Nobody here is called “{name}”. Nearest: {names}.", name=name, names=near))


def find_many(
    fight: AnyState, viewer: Viewer, typed: str | int, vocabulary: Vocabulary = NO_VOCABULARY
) -> list[Combatant]:
    """Finds a comma list of names, sides, `Orc 1-3`, `Orc*` or `all`. One bad name refuses all."""
    if isinstance(typed, int):
        return [find_one(fight, viewer, typed)]
    known = viewer.combatants(fight)
    parts = [part for part in typed.split(",") if part.strip()]
    found: dict[int, Combatant] = {}
    for part in [typed] if _exact(known, typed) or not parts else parts:
        group = _exact(known, part) or _group(known, part, vocabulary) or _numbered(known, part)
        found |= {c.id: c for c in group or [find_one(fight, viewer, part)]}
    return list(found.values())


def _exact(known: list[Combatant], typed: str) -> list[Combatant]:
    # `orc1` is Orc 1, unless someone is called exactly that.
    tight = fold(typed).replace(" ", "")
    found = [c for c in known if fold(c.name).replace(" ", "") == tight]
    return [c for c in found if fold(c.name) == fold(typed)] or found


def _group(known: list[Combatant], typed: str, vocabulary: Vocabulary) -> list[Combatant]:
    side = recognise(typed, [*(c.side for c in known), "all"], vocabulary)
    return [c for c in known if side in (c.side, "all") and not c.gone]


def _numbered(known: list[Combatant], typed: str) -> list[Combatant]:
    if (start := fold(typed)).endswith("*"):
        return [c for c in known if fold(c.name).startswith(start.rstrip("* ")) and not c.gone]
    span = re.fullmatch(r"(.+?) ?(\d{1,3}) ?- ?(\d{1,3})", start)
    numbers = range(int(span[2]), int(span[3]) + 1) if span else ()
    each = [_exact(known, f"{span[1]} {number}") for number in numbers if span]
    return [c for found in each for c in found] if all(each) else []
