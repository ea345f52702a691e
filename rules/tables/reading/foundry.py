"""A critical from Foundry: its text, and a `metadata` list with the effects as numbers."""

import json
import re
from typing import Any

from rules.tables import spellings
from rules.tables.effects import NO_EFFECTS, Branch, Critical, Effects, Penalty
from rules.tables.files.grids import tidy
from rules.tables.prose import parse_critical, read_condition, scan, spell_critical

_COUNTS = {"HP": "hits", "HPR": "bleeding", "STUN": "stun", "NP": "no_parry"}


def foundry_cell(cell: dict[str, Any]) -> str:
    """Returns the cell as it would stand in a spreadsheet."""
    fields = {key.strip().lower(): value for key, value in cell.items()}
    text, metadata = tidy(str(fields.get("text") or "")), fields.get("metadata")
    if not metadata:
        return text
    try:
        listed = _listed(metadata if isinstance(metadata, list) else [metadata])
    except ValueError:
        listed = None
    critical = listed and _with_text(listed, text)
    whole = text or json.dumps(metadata, ensure_ascii=False)
    return spell_critical(critical or Critical(text=whole, prose=True))


def _listed(metadata: list[Any]) -> Critical:
    """Reads the effects that metadata lists. Raises ValueError for anything unknown."""
    common = NO_EFFECTS
    branches: dict[Any, Effects] = {}
    for entry in metadata:
        fields = _upper(entry)
        description = str(fields.pop("DESC", None) or "").strip()
        shared: dict[str, Any] = {
            key: fields.pop(key) for key in ("VALUE", "ROUNDS") if key in fields
        }
        if shared and not fields.keys() & {"P", "PE", "BONUS"}:
            raise ValueError(shared)
        effects = sum((_effect(key, value, shared) for key, value in fields.items()), NO_EFFECTS)
        if not description:
            common += effects
        elif condition := read_condition(description):
            branches[condition] = branches.get(condition, NO_EFFECTS) + effects
        else:
            raise ValueError(description)
    listed = (Branch(gear=gear, worn=worn, effects=e) for (gear, worn), e in branches.items())
    return Critical(text="", effects=common, branches=tuple(listed))


def _upper(entry: object) -> dict[str, Any]:
    if not isinstance(entry, dict):
        raise ValueError(entry)
    return {k.strip().upper(): value for k, value in entry.items() if value not in (None, "", {})}


def _effect(key: str, given: object, shared: dict[str, Any]) -> Effects:
    own = "ROUNDS" if key in ("STUN", "NP", "P") else "VALUE"
    parts = _upper(given) if isinstance(given, dict) else {own: given}
    if key not in _COUNTS:
        parts = shared | parts
    if parts.keys() - {"VALUE", "ROUNDS"} or (key in _COUNTS and len(parts) > 1):
        raise ValueError(given)
    value, rounds = _number(parts.get("VALUE", 0)), _number(parts.get("ROUNDS", 0))
    match key:
        case "P":
            rounds = rounds or int(value > 0)
            return Effects(must_parry=rounds, parry_penalty=-value)
        case "PE":
            penalty = Penalty(value=-value, rounds=rounds or None)
            return Effects(penalties=(penalty,)) if value else NO_EFFECTS
        case "BONUS":
            return Effects(bonus=value, bonus_rounds=rounds or 1) if value else NO_EFFECTS
    if key not in _COUNTS:
        raise ValueError(key)
    return Effects.model_validate({_COUNTS[key]: value or rounds})


def _number(value: object) -> int:
    """Reads a number without its sign, which files give either way."""
    text = spellings.plain(str(int(value) if isinstance(value, bool) else value))
    if not (found := re.fullmatch(r"[-+]? ?(\d{1,3})(?:\.0+)?", text)):
        raise ValueError(value)
    return int(found[1])


def _with_text(listed: Critical, text: str) -> Critical | None:
    """Adds the text, which alone tells of death. None if it has another rule not in `listed`."""
    written = parse_critical(text)
    conditions = [[(b.gear, b.worn) for b in c.branches] for c in (written, listed)]
    if not written.prose and sorted(conditions[0]) == sorted(conditions[1]):
        by_condition = dict(zip(conditions[1], listed.branches, strict=True))
        branches = (
            b.but(effects=b.effects.but(**by_condition[b.gear, b.worn].effects.stated()))
            for b in written.branches
        )
        effects = written.effects.but(**listed.effects.stated())
        return Critical(text=text, effects=effects, branches=tuple(branches))
    plain = spellings.plain(text)
    named, rest = scan(plain)
    if listed.branches:
        if spellings.FINAL.search(plain):
            return None
        rest = spellings.CONDITIONAL.sub("", rest)
    elif named is None:
        return None
    numbers = set(re.findall(r"\d+", listed.shorthand()))
    counted = re.findall(r"\d+", plain if listed.branches else rest)
    if spellings.UNCOUNTED.search(rest) or not numbers.issuperset(counted):
        return None
    effects = listed.effects
    if named and not listed.branches:
        effects = named.but(**effects.stated())
    return Critical(text=text, effects=effects, branches=listed.branches)
