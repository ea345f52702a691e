"""Scripts match the English wording, without markup, whichever language the table speaks."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from bot.i18n.translator import Translator, translator_for
from rules.text import Notation, Text, Value, Word

_MARKUP = re.compile(r"\\(.)|`([^`]*)`|^(?:-#|#+|>) |\*\*|~~|__", re.MULTILINE)
_MENTION = re.compile(r"<@\d+>")


def without_markup(text: str) -> str:
    return _MARKUP.sub(lambda found: found[1] or found[2] or "", text)


class English:
    """Notes what everything that is said in another language would have been in English."""

    def __init__(self) -> None:
        self._meanings: dict[str, list[str]] = {}

    @contextmanager
    def listening(self) -> Iterator[None]:
        say = Translator.say

        def noting(translator: Translator, value: Value) -> str:
            said = say(translator, value)
            if translator.catalogue.language != "en" and isinstance(value, Text | Word | Notation):
                self._note(without_markup(said), translator_for("en").plain.say(value))
            return said

        with patch.object(Translator, "say", noting):
            yield

    def spellings(self, text: str) -> list[str]:
        """Returns the text as it is, and as it reads in English."""
        lower = text.lower()
        known = sorted((said for said in self._meanings if said in lower), key=len, reverse=True)
        if not known:
            return [text]
        apart = r"(?:(?<!\w)|(?!\w))"  # Anywhere but inside a word.
        phrases = re.compile(f"{apart}(?:{'|'.join(map(re.escape, known))}){apart}")
        latest = phrases.sub(lambda found: self._meanings[found[0]][-1], lower)
        return [text, latest, *self._meanings.get(lower.removesuffix("…"), ())]

    def _note(self, said: str, english: str) -> None:
        # The chat shows names for mentions, so what stands between them is noted apart.
        for part, meaning in zip(_MENTION.split(said), _MENTION.split(english), strict=False):
            if any(letter.isalpha() for letter in part):
                meanings = self._meanings.setdefault(part.strip().lower(), [])
                meanings[:] = [*(m for m in meanings if m != meaning.strip()), meaning.strip()]
