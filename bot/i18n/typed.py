"""What a message tells its reader to type, in words that are accepted when typed."""

import re

from bot.i18n.catalogue import COMMAND, FIELD, Catalogue
from bot.i18n.fields import OWN_NAME, field_of, values_of

_PAIR = re.compile(r"""([^\s=]+?)([+-]?=)("(?:[^"\\]|\\.)*"?|\S*)""")
_OPTION = re.compile(r"([a-z_]+):(\S+)")


class Typed:
    """Keywords are in the message's language, and commands in that of the reader's Discord."""

    def __init__(self, words: Catalogue, commands: Catalogue) -> None:
        self._words, self._commands = words, commands

    def quoted(self, text: str) -> str:
        """Returns what a message has in backticks: a command, an option or keywords."""
        if not text.startswith("/"):
            return self._argument(text)
        said, within = [], ""
        for word in text[1:].split():
            is_name = not re.search("[:=]", word)
            said.append(self._commands.name(word, within) if is_name else self._argument(word))
            within = word
        return "/" + " ".join(said)

    def option(self, name: str) -> str:
        """Returns an option's name. A parameter that no command has is a keyword."""
        return self._commands.name(name) if self._is_option(name) else self.keywords(name)

    def keywords(self, text: str) -> str:
        """Returns one keyword or field, or `field=value` pairs."""
        return _PAIR.sub(self._pair, text) if "=" in text else self._path(text)

    def _argument(self, text: str) -> str:
        if not (found := _OPTION.fullmatch(text)):
            return self.option(text)
        name, value = found.groups()
        # Discord itself lists a fixed choice.
        choice = None if self._commands.word(value) else self._commands.message(value)
        return f"{self.option(name)}:{choice or self._keyword(value)}"

    def _is_option(self, name: str) -> bool:
        return any(each.message(name, context=COMMAND) for each in (self._commands, self._words))

    def _pair(self, found: re.Match[str]) -> str:
        path, sign, value = found.groups()
        if field := field_of(path):
            known = values_of(field)
            parts = (self._keyword(v, field) if v in known else v for v in value.split("+"))
            value = "+".join(parts)
        return self._path(path) + sign + value

    def _path(self, path: str) -> str:
        if not (field := field_of(path)):
            return self._keyword(path)
        parts = zip(path.split("."), field.split("."), strict=True)
        return ".".join(own if key == OWN_NAME else self._keyword(key, FIELD) for own, key in parts)

    def _keyword(self, key: str, sense: str = "") -> str:
        word = self._words.word(key, sense) if self._words.language != "en" else None
        return word.replace(" ", "_") if word else key
