"""Fitting a log into attachments."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.cards.fight.log import as_json, markdown
from bot.cards.fight.log.record import Record
from bot.gateway.components import File
from rules.text import ExplainedError, msg


class Format(NamedTuple):
    title: str
    ending: str
    write: Callable[[Record], str]


FORMATS = {
    "markdown": Format("Markdown", "md", markdown.write),
    "json": Format("JSON", "json", as_json.write),
}


def files(record: Record, format: Format, limit: int) -> list[File]:
    """Returns one file, zipped if it must be, or else parts that are each a whole document."""
    steps, count = record.steps, 1
    stem = "-".join(["fight", *(f"{step.at:%Y-%m-%d}" for step in steps[:1])])
    while True:
        edges = [len(steps) * part // count for part in range(count + 1)]
        found = []
        for part in range(count):
            name = f"{stem}-part{part + 1}" if count > 1 else stem
            text = format.write(replace(record, steps=steps[edges[part] : edges[part + 1]]))
            found.append(_file(f"{name}.{format.ending}", text, limit))
        largest = max(len(file.data) for file in found)
        if largest <= limit:
            return found
        if count >= len(steps):
            raise ExplainedError(msg("The log doesn't fit in the files that this server allows."))
        count = min(count * (largest // limit + 1), len(steps))


def _file(name: str, text: str, limit: int) -> File:
    data = text.encode(errors="replace")
    if len(data) <= limit:
        return File(name, data)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return File(f"{name}.zip", packed.getvalue())
