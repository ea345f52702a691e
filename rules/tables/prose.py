"""Turns the text of a critical or fumble into effects: wholly, or not at all."""

import re
from typing import NamedTuple, get_args

from rules.tables import spellings
from rules.tables.effects import NO_EFFECTS, Branch, Critical, Effects, Gear

_READ = "\0"
_SENTENCE_END = re.compile(r"[.!?](?: |$)")
_GEAR: dict[str, Gear] = {gear: gear for gear in get_args(Gear)}
_GEAR["helm"] = "helmet"
_CONDITION = (
    r"(?:if (?:(?:the )?(?:foe|target|he|she) (?:is )?)?)?"
    r"(?:(?P<no>without|w/o|(?:has |wears )?no|not wearing) |(?:with|w/|has|wears|wearing) )?"
    r"(?:an? )?(?:leg |arm )?(?P<gear>helmet|helm|greaves|shield)\b"
)
_BRANCH = re.compile(
    r"(?:^|(?<=[.,;!)] )|(?<= - )|(?<=[.;])|(?<= )(?=with(?:out)? \w+:))"
    r"(?=if |with|w/|no |\w+ ?:|otherwise|else)"
    rf"(?:{_CONDITION}(?! (?:arm|hand|side))|otherwise\b|else\b|if not(?=[:,])) ?(?P<mark>[:,])?"
)
# `Any text [[+5H 2st]]` states the effects outright, and `[[GM]]` keeps a cell for the GM.
_STATED = re.compile(r"(.*)\[\[([^\[\]]*)\]\]", re.DOTALL)


class Scan(NamedTuple):
    """The effects that a text names, and what is left of it. None if they contradict."""

    effects: Effects | None
    rest: str


def parse_critical(text: str, *, fumble: bool = False) -> Critical:
    """Reads a cell. A fumble befalls the one who rolled it, so there "you" is the victim."""
    text = spelling = text.strip()
    if stated := _STATED.fullmatch(text):
        spelling = stated[2]
        if spelling.strip().upper() == "GM":
            return Critical(text=stated[1].strip(), prose=True)
    parsed = _parse(spellings.plain(spelling), fumble)
    if parsed is None:
        return Critical(text=text, prose=True)
    effects, branches = parsed
    return Critical(text=stated[1].strip() if stated else text, effects=effects, branches=branches)


def spell_critical(critical: Critical, *, fumble: bool = False) -> str:
    """Returns the cell that `parse_critical` reads back as this critical."""
    if parse_critical(critical.text, fumble=fumble) == critical:
        return critical.text
    return f"{critical.text} [[{'GM' if critical.prose else critical.shorthand()}]]".strip()


def read_condition(text: str) -> tuple[Gear, bool] | None:
    """Returns the gear in "without helm", and whether it is worn."""
    found = re.fullmatch(rf"{_CONDITION}[:.]?", spellings.plain(text))
    return (_GEAR[found["gear"]], not found["no"]) if found else None


def scan(text: str) -> Scan:
    in_words, text = _take(spellings.IN_WORDS, text)
    in_shorthand, text = _take(spellings.IN_SHORTHAND, text)
    # Tables often say a thing in words, and then again in shorthand.
    stated: dict[str, object] = {}
    for found in (in_words, in_shorthand):
        fields = [name for effects in found for name in effects.stated() if name != "penalties"]
        total = sum(found, NO_EFFECTS).stated()
        if len(fields) != len(set(fields)) or any(stated.get(k, v) != v for k, v in total.items()):
            return Scan(None, text)
        stated |= total
    return Scan(Effects.model_validate(stated), text)


def _take(known: tuple[spellings.Spelling, ...], text: str) -> tuple[list[Effects], str]:
    found: list[Effects] = []
    for pattern, effects in known:
        found += map(effects, pattern.finditer(text))
        text = pattern.sub(_READ, text)
    return found, text


def _parse(text: str, fumble: bool) -> tuple[Effects, tuple[Branch, ...]] | None:
    marks = list(_BRANCH.finditer(text))
    ends = [mark.start() for mark in marks] + [len(text)]
    common = _whole(scan(text[: ends[0]].strip()), fumble)
    if common is None:
        return None
    branches: list[Branch] = []
    for mark, end in zip(marks, ends[1:], strict=True):
        body = scan(text[mark.end() : end].strip())
        effects = _whole(body, fumble)
        if effects is None or (mark is marks[-1] and _scope_is_unclear(body.rest, mark["mark"])):
            return None
        if mark["gear"]:
            branches.append(Branch(gear=_GEAR[mark["gear"]], worn=not mark["no"], effects=effects))
        elif branches:
            last = branches[-1]
            branches.append(Branch(gear=last.gear, worn=not last.worn, effects=effects))
        else:
            return None
    return common, tuple(branches)


def _scope_is_unclear(rest: str, mark: str | None) -> bool:
    """Whether effects may lie outside the branch, as the hits in "If no helm, dies. +5H"."""
    with_effects = [_READ in sentence for sentence in _SENTENCE_END.split(rest)]
    return sum(with_effects) != 1 or (mark != ":" and not with_effects[0])


def _whole(found: Scan, fumble: bool) -> Effects | None:
    """Returns the effects, if nothing but flavour is left over."""
    rest = found.rest
    unread = (spellings.COUNTED, spellings.UNCOUNTED, spellings.STRAY_SIGN)
    if re.search(r"\d", rest) or any(pattern.search(rest) for pattern in unread):
        return None
    someone_else = spellings.NOT_THE_FUMBLER if fumble else spellings.NOT_THE_FOE
    with_effects = [sentence for sentence in _SENTENCE_END.split(rest) if _READ in sentence]
    if any(spellings.HEDGES.search(each) or someone_else.search(each) for each in with_effects):
        return None
    return found.effects
