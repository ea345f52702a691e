"""Finds everything that must be translated: messages, keywords, and the commands' own texts."""

import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from discord import app_commands

from bot.cards.catalogue import COMMAND, WORD
from bot.cards.gm_panel import INPUT_WORDS
from bot.cogs import cog_types
from rules.fight import core_fields
from rules.fight.fields import Field, OneOf
from rules.systems import TITLES, system_named
from rules.text import ENGLISH

ROOT = Path(__file__).parent.parent
_KEYWORDS: Any = {"msg": None, "template": None, "plural": (1, 2)}
_LITERAL_WORD = re.compile(r'\bWord\("([^"]+)"\)')


def sources() -> Catalog:
    """Each entry's locations name where it is used, which is the translator's context."""
    catalog = Catalog()
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("rules/**/*.py")]):
        where = [(path.relative_to(ROOT).as_posix(), 0)]
        for _line, message, _comments, _context in extract_from_file("python", path, _KEYWORDS):
            catalog.add(message, locations=where)
        _add_words(catalog, _LITERAL_WORD.findall(path.read_text("utf-8")), where[0][0])
        if path.name == "words.py":
            module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
            _add_words(catalog, getattr(module, "WORDS", ()), where[0][0])
    shared = (*core_fields.SWITCHES, *core_fields.EFFECT_FIELDS)
    _add_words(catalog, (*INPUT_WORDS, *_field_words(shared)), "rules/fight")
    for name in TITLES:
        system = system_named(name)
        fields = _field_words((*system.sheets.form.fields, *system.switches))
        own = (*system.words, *system.foes, *system.locations, *system.difficulties, *fields)
        _add_words(catalog, own, f"rules/systems/{name}")
    for context, text, command in _command_texts():
        catalog.add(text, locations=[(command, 0)], context=context)
    return catalog


def _add_words(catalog: Catalog, keys: Iterable[str], where: str) -> None:
    for key in keys:
        for part in key.split("."):
            if any(letter.isalpha() for letter in part):
                catalog.add(ENGLISH.word(part), locations=[(where, 0)], context=WORD)


def _field_words(fields: Iterable[Field]) -> Iterator[str]:
    for field in fields:
        yield field.path
        yield from field.kind.keys if isinstance(field.kind, OneOf) else ()


def commands() -> Iterator[app_commands.Command[Any, ..., Any] | app_commands.Group]:
    for cog_type in cog_types():
        cog = cog_type.__new__(cog_type)
        for top in [cog.app_command] if cog.app_command else cog.get_app_commands():
            yield top
            yield from top.walk_commands() if isinstance(top, app_commands.Group) else ()


def _command_texts() -> Iterator[tuple[str | None, str, str]]:
    for command in commands():
        where = "/" + command.qualified_name.replace(" ", "/")
        parameters = getattr(command, "parameters", ())
        for each in (command, *parameters):
            yield COMMAND, getattr(each, "display_name", each.name), where
            yield None, each.description, where
        choices = (choice for parameter in parameters for choice in parameter.choices)
        yield from ((None, choice.name, where) for choice in choices)
