"""Reading a question: which of its words tell anything, and what subjects they are on."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.cogs.rule.subjects import FILLER, SUBJECTS
from bot.cogs.rule.words import INFLECTED, SAME, Words, typed_words, words_of
from bot.i18n.translator import Translator
from rules.names import fold
from rules.text import Text


class _Language(NamedTuple):
    filler: set[str]
    # Each word or phrase, with the subject that it is on.
    phrases: list[tuple[Words, str]]


class Questions:
    def __init__(self, translators: Sequence[Translator]) -> None:
        self._languages = list(map(_language, translators))
        self._filler = {word for language in self._languages for word in language.filler}
        phrases = (phrase for language in self._languages for phrase, _ in language.phrases)
        self.words = {word for phrase in phrases for word in phrase}

    def telling(self, text: str) -> Words:
        """Returns a text's words, without those that say nothing of its subject."""
        # Accents count here, since dö is to die and do is nothing.
        return tuple(fold(word) for word in typed_words(text) if word not in self._filler)

    def subjects(
        self, question: str, telling: Words, likenesses: Mapping[str, Mapping[str, float]]
    ) -> list[set[str]]:
        """Returns the subjects of each telling word. A phrase wins over its words.

        `likenesses` has the words that may stand for others, with those others.
        """
        typed = typed_words(question)
        loose = {word: likenesses.get(word, {word: SAME}) for word in map(fold, typed)}
        exact = {word: {word: SAME} for word in loose}
        counts = [sum(word in each.filler for word in typed) for each in self._languages]
        fits: dict[str, dict[str, tuple[int, float]]] = {word: {} for word in telling}
        for language, count in zip(self._languages, counts, strict=True):
            # Endings are forgiven only in the language that the question seems to be in.
            meanings = loose if count == max(counts) else exact
            for phrase, subject in language.phrases:
                for word, fit in _matches(phrase, meanings):
                    if word in fits:
                        fits[word][subject] = max(fit, fits[word].get(subject, fit))
        return [
            {subject for subject, fit in fits[word].items() if fit == max(fits[word].values())}
            for word in telling
        ]


def _language(translator: Translator) -> _Language:
    filler = set(typed_words(translator.say(Text(FILLER))))
    phrases = [
        (words_of(phrase), subject)
        for subject, listed in SUBJECTS.items()
        for phrase in translator.say(Text(listed)).split(",")
    ]
    return _Language(filler | set(map(fold, filler)), phrases)


def _matches(
    phrase: Words, meanings: Mapping[str, Mapping[str, float]]
) -> Iterator[tuple[str, tuple[int, float]]]:
    """Yields the typed words that make up a phrase, if it is all there, and how well they fit."""
    best = [max((like.get(part, 0), word) for word, like in meanings.items()) for part in phrase]
    likeness = min((likeness for likeness, _ in best), default=0)
    if likeness >= INFLECTED:
        yield from ((word, (len(phrase), likeness)) for _, word in best)
