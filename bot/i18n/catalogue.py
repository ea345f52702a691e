"""The gettext catalogues in `bot/i18n/locales`. They are read as `.po`, so nothing is compiled."""

import gettext
from functools import cache
from importlib.resources import files

from babel.messages.pofile import read_po

from rules.text import ENGLISH, template
from rules.vocabulary import Vocabulary, label_pair

WORD = "word"
COMMAND = "command"
# Translated as the letter that the language writes dice with.
DIE_LETTER = template("1d20")
OWN_NAME = template("The name of this language")

_LONGEST_LABEL = 60
_FOLDER = files("bot.i18n") / "locales"
LANGUAGES = sorted(f.name.removesuffix(".po") for f in _FOLDER.iterdir() if f.name.endswith(".po"))


class Catalogue:
    def __init__(self, language: str) -> None:
        with (_FOLDER / f"{language}.po").open("rb") as file:
            parsed = read_po(file)
        self.language = language
        self._form = gettext.c2py(parsed.plural_expr)
        self._forms: dict[tuple[str | None, str], tuple[str, ...]] = {}
        for message in parsed:
            id = message.id if isinstance(message.id, str) else message.id[0]
            forms = (message.string,) if isinstance(message.string, str) else message.string
            if id and forms and all(forms) and not message.fuzzy:
                self._forms[message.context, id] = tuple(forms)
        self.die_letter = (self.message(DIE_LETTER) or DIE_LETTER)[1]

    def message(self, id: str, count: int | None = None, context: str | None = None) -> str | None:
        forms = self._forms.get((context, id))
        if forms is None:
            return None
        return forms[min(self._form(abs(count)), len(forms) - 1) if count is not None else 0]

    def word(self, key: str) -> str | None:
        return self.message(ENGLISH.word(key), context=WORD)

    def words(self) -> list[tuple[str, str]]:
        return [(id, forms[0]) for (context, id), forms in self._forms.items() if context == WORD]

    def labels(self) -> list[tuple[str, str]]:
        """Returns the vocabulary of all messages that are short enough to be a button's label."""
        plain = ((id, forms[0]) for (context, id), forms in self._forms.items() if context is None)
        return [label_pair(id, text) for id, text in plain if len(id) <= _LONGEST_LABEL]


def language_of(locale: str) -> str:
    language = locale.partition("-")[0]
    return language if language in LANGUAGES else "en"


@cache
def catalogue(language: str) -> Catalogue:
    return Catalogue(language)


@cache
def vocabulary() -> Vocabulary:
    """Returns every language's keywords, which are accepted whichever the channel speaks."""
    catalogues = map(catalogue, LANGUAGES)
    return Vocabulary(pair for each in catalogues for pair in (*each.words(), *each.labels()))
