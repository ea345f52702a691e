"""Paths as people type them where no shell reads them first."""

import os
import re
from pathlib import Path

QUOTES = "\"'“”‘’"
_UNEXPANDED = re.compile(r"(?:~[\w.-]*|\$\w+|\$\{\w+\}|%\w+%)(?=[/\\])")


def typed_path(text: str) -> Path:
    """Reads a path without its quotes, and with `~` and variables filled in.

    Raises `ValueError` if it starts with a user or a variable that doesn't exist.
    """
    bare = text.strip()
    if len(bare) > 2 and bare[0] in QUOTES and bare[-1] in QUOTES:
        bare = bare[1:-1]
    # `Path` would raise for an unknown user, and for a folder that can't be looked into.
    expanded = os.path.expanduser(os.path.expandvars(bare))  # noqa: PTH111
    if os.path.lexists(text) and not os.path.lexists(expanded):
        return Path(text)  # A file really has that odd name.
    if unknown := _UNEXPANDED.match(expanded):
        raise ValueError(f"{unknown[0]} in {bare} stands for no folder here. Write the whole path.")
    return Path(expanded)
