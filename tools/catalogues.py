"""Brings the `.po` files up to date with the code: `python -m tools.catalogues [LANGUAGE...]`.

A language that has no file yet gets one. New entries are left empty, and unused ones dropped.
`fields.json` is written too.
"""

import json
import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from bot.i18n.catalogue import LANGUAGES
from tools.messages import ROOT, field_keywords, sources

_HEADER = "# Blotta. Machine-made, and not yet checked by a native speaker."
FIELDS = ROOT / "bot" / "i18n" / "locales" / "fields.json"


def path_of(language: str) -> Path:
    return ROOT / "bot" / "i18n" / "locales" / f"{language}.po"


def load(language: str) -> Catalog:
    if not path_of(language).exists():
        return Catalog(language, header_comment=_HEADER, project="Blotta", fuzzy=False)
    with path_of(language).open("rb") as file:
        return read_po(file, language)


def save(language: str, catalog: Catalog) -> None:
    """With a header of our own, since Babel's invents a translator and dates the file."""
    header = (
        f'{catalog.header_comment}\nmsgid ""\nmsgstr ""\n"Language: {language}\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n'
        f'"Plural-Forms: {catalog.plural_forms}\\n"\n\n'
    )
    with path_of(language).open("wb") as file:
        file.write(header.encode())
        write_po(file, catalog, 0, omit_header=True, ignore_obsolete=True, include_lineno=False)


def update(language: str, wanted: Catalog) -> None:
    catalog = load(language)
    catalog.update(wanted, no_fuzzy_matching=True)
    for message in catalog:
        message.flags.discard("python-format")  # A chance such as "75% to hit" looks like one.
        message.locations = message.locations[:3]
    save(language, catalog)


def written_fields() -> str:
    """Returns `fields.json`, a field a line."""
    lines = (f"{json.dumps(path)}: {json.dumps(keys)}" for path, keys in field_keywords().items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    FIELDS.write_text(written_fields(), "utf-8")
    found = sources()
    for each in sys.argv[1:] or set(LANGUAGES) - {"en"}:
        update(each, found)
