"""Reading the lines of a `.play` script."""

import re
from typing import Any, NamedTuple

_QUOTED = r'"((?:[^"\\]|\\.)*)"|[“„]([^“”]*)[“”]'
_WORD = re.compile(rf"{_QUOTED}|(\S+)")
_OPTION = re.compile(rf"\s*([\w.*-]+):(?:\s*(?:{_QUOTED})|\s*(\S+))")
_INTEGER, _BOOLEAN, _SUBCOMMAND = 4, 5, 1
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


class ScriptError(Exception):
    """A line that can't be played, or an expectation that doesn't hold."""


class Command(NamedTuple):
    """A command as Discord knows it, and the options typed for it."""

    name: str
    specs: dict[str, dict[str, Any]]
    options: dict[str, str]


def words(text: str) -> list[str]:
    return [_content(*found.groups()) for found in _WORD.finditer(text)]


def options(text: str) -> dict[str, str]:
    found, place = {}, 0
    while text[place:].strip():
        option = _OPTION.match(text, place)
        if option is None:
            raise ScriptError(
                f"expected name:value, not {text[place:].strip()!r}; quote values with spaces"
            )
        found[option[1]] = _content(*option.groups()[1:])
        place = option.end()
    return found


def command(text: str, tree: list[dict[str, Any]]) -> Command:
    """Reads `/fight add name:Orc` against the synced commands."""
    path: list[str] = []
    rest = text.removeprefix("/")
    while True:
        name, rest = [*rest.split(None, 1), "", ""][:2]
        spec = next((each for each in tree if each["name"] == name), None)
        if spec is None:
            known = ", ".join(each["name"] for each in tree)
            raise ScriptError(f"there is no command /{' '.join([*path, name])}; there are: {known}")
        path.append(name)
        tree = spec.get("options", [])
        if not any(each["type"] == _SUBCOMMAND for each in tree):
            return Command(" ".join(path), {each["name"]: each for each in tree}, options(rest))


def plain_value(spec: dict[str, Any], typed: str) -> int | bool | str:
    try:
        if spec["type"] == _INTEGER:
            return int(typed.replace("−", "-"))
        return _TRUTHS[typed.lower()] if spec["type"] == _BOOLEAN else typed
    except (ValueError, KeyError):
        kind = "a whole number" if spec["type"] == _INTEGER else "true or false"
        raise ScriptError(f"{spec['name']} takes {kind}, not {typed!r}") from None


def _content(quoted: str | None, curly: str | None, bare: str | None) -> str:
    if quoted is not None:
        return re.sub(r'\\(["\\])', r"\1", quoted)
    return curly if curly is not None else bare or ""
