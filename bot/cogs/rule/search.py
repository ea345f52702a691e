"""Finding rules by id, or by a question in any language."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from bot.cards.rulebook import COMMANDS, RulePage, all_pages, guide_id, guide_pages
from bot.cogs.rule.ids import by_id, without_system
from bot.cogs.rule.subjects import FILLER, SUBJECTS
from bot.cogs.rule.words import INFLECTED, SAME, alike, typed_words, words_of
from bot.i18n.catalogue import LANGUAGES
from bot.i18n.translator import Translator, translator_for
from rules.fight.view.rulebook import RULE_ID
from rules.names import fold
from rules.text import Text, Value

# What a word is worth in each place. A name counts for more, the more of it is asked for.
_TITLE, _KEYWORD, _TEXT = 4.0, 3.6, 1.0
# One of the things that a title lists, as in "Wounds and death".
_LISTED = 3.8
# A guide's subject and title, which a rule of just that name beats.
_GUIDE, _GUIDE_TITLE = 3.3, 3.0
# How far the best match must lead to be the answer.
_LEAD = 1.04
_MOST_WORDS = 8

Words = tuple[str, ...]
# For each word of a query, the known words that it can mean, and how likely.
Likenesses = Sequence[Mapping[str, float]]


class Matches(NamedTuple):
    """The best match comes first. With `sure`, it is the one that was meant."""

    pages: list[RulePage]
    sure: bool
    # What other games say, where this one says nothing.
    elsewhere: Sequence[RulePage] = ()


class _Indexed(NamedTuple):
    page: RulePage
    # Its titles and keywords, each as its words, with its worth.
    names: dict[Words, float]
    words: set[str]
    # The subjects that it is on, each with its worth.
    subjects: dict[str, float]


class _Hit(NamedTuple):
    page: RulePage
    score: float
    # The query is on its subject, and not just somewhere in its text.
    about: bool


class Index:
    def __init__(self, translators: Sequence[Translator]) -> None:
        self._translators = [translator.plain for translator in translators]
        filler = {word.strip() for text in self._said(Text(FILLER)) for word in text.split(",")}
        # A typed word keeps its accents here, since dö is to die and do is nothing.
        self._filler = filler | set(map(fold, filler))
        self._subjects = {
            subject: {
                words_of(name) for text in self._said(Text(names)) for name in text.split(",")
            }
            for subject, names in SUBJECTS.items()
        }
        self._pages = [self._indexed(p) for p in (*all_pages().values(), *guide_pages().values())]
        asked = (word for names in self._subjects.values() for name in names for word in name)
        self._known = sorted({*asked, *(word for page in self._pages for word in page.words)})

    def find(self, query: str, preferred: str | None = None) -> Matches:
        """Returns what the `preferred` game and the guides say, or without a game what any does.

        Raises a `Refusal` for an id beyond the end of its book.
        """
        if pages := by_id(query, preferred):
            return Matches(pages, len(pages) == 1)
        if query in guide_pages():
            return Matches([guide_pages()[query]], True)
        named, rest = without_system(query)
        game = named or preferred
        if not words_of(rest):
            listed = [p for p in all_pages().values() if p.system == named or not query.strip()]
            return Matches(sorted(listed, key=lambda page: page.system != game), False)
        hits = self._hits(rest)
        own = [hit for hit in hits if game is None or hit.page.system in (game, COMMANDS)]
        if not own:
            return Matches([], False, [hit.page for hit in hits if hit.about])
        return Matches([hit.page for hit in own], _is_sure(own))

    def _hits(self, query: str) -> list[_Hit]:
        typed = typed_words(query)
        words = self._telling(query)[:_MOST_WORDS] or (words_of(query) if len(typed) == 1 else ())
        likenesses = [alike(word, self._known) for word in words]
        subjects = self._subjects_of(typed[: 3 * _MOST_WORDS], words)
        hits = filter(None, (_hit(page, likenesses, subjects) for page in self._pages))
        return sorted(hits, key=lambda hit: (not hit.about, -hit.score))

    def _subjects_of(self, typed: Sequence[str], telling: Words) -> list[set[str]]:
        """Returns the subjects that each telling word is on. A phrase wins over its words."""
        words = [fold(word) for word in typed]
        likes = [
            {word: SAME} if raw in self._filler else alike(word, self._known)
            for raw, word in zip(typed, words, strict=True)
        ]
        found: dict[str, dict[str, tuple[int, float]]] = {word: {} for word in telling}
        for subject, names in self._subjects.items():
            for name in names:
                for word, fit in _matches(name, words, likes):
                    if word in found and (len(name) > 1 or self._is_telling(typed, word)):
                        found[word][subject] = max(fit, found[word].get(subject, fit))
        return [
            {subject for subject, fit in fits.items() if fit == max(fits.values())}
            for fits in map(found.__getitem__, telling)
        ]

    def _is_telling(self, typed: Sequence[str], word: str) -> bool:
        return any(fold(raw) == word and raw not in self._filler for raw in typed)

    def _telling(self, text: str) -> Words:
        """Returns a text's words, without those that say nothing of its subject."""
        return tuple(fold(word) for word in typed_words(text) if word not in self._filler)

    def _said(self, value: Value) -> list[str]:
        return [translator.say(value).casefold() for translator in self._translators]

    def _indexed(self, page: RulePage) -> _Indexed:
        rule = page.rule
        table = [rule.table.head, *rule.table.rows] if rule.table else []
        texts: tuple[Value, ...] = (*rule.texts, *rule.switches.values(), *table)
        keywords = [*rule.keywords.split(","), *(s.partition("=")[0] for s in rule.switches)]
        names = self._names(keywords, self._said(rule.title))
        said = (self._telling(RULE_ID.sub("", text)) for text in self._said(texts))
        words = {word for each in (*names, *said) for word in each}
        if page.system == COMMANDS:
            names = dict.fromkeys(names, _GUIDE_TITLE)
            worths = {
                subject: _GUIDE
                for subject in SUBJECTS
                if guide_id(subject.split("|")[0]) == rule.id
            }
        else:
            english = _listed(str(rule.title)) | self._names(keywords, [str(rule.title)])
            worths = {subject: _worth(subject.split("|"), english) for subject in SUBJECTS}
        return _Indexed(page, names, words, {key: worth for key, worth in worths.items() if worth})

    def _names(self, keywords: Iterable[str], titles: Iterable[str]) -> dict[Words, float]:
        places = ((_KEYWORD, keywords), (_TITLE, titles))
        names = {self._telling(name): worth for worth, place in places for name in place}
        return {name: worth for name, worth in names.items() if name}


@cache
def index() -> Index:
    return Index([translator_for(language) for language in LANGUAGES])


def _listed(title: str) -> dict[Words, float]:
    """Returns each subject of an English title that is a list of single words."""
    parts = [words_of(part) for part in re.split(", | and | per ", title)]
    return dict.fromkeys(parts, _LISTED) if all(len(part) == 1 for part in parts) else {}


def _matches(
    name: Words, words: Sequence[str], likes: Likenesses
) -> Iterator[tuple[str, tuple[int, float]]]:
    """Yields the words that make up a name, if all of it is there, and how well they fit."""
    best = [
        max(((like.get(part, 0), word) for word, like in zip(words, likes, strict=True)))
        for part in name
    ]
    likeness = min(likeness for likeness, _ in best)
    if likeness >= INFLECTED:
        yield from ((word, (len(name), likeness)) for _, word in best)


def _share(covered: float, name: Words) -> float:
    """Returns how much of a name's worth is earned by `covered` of its words."""
    return 0.5 + 0.5 * covered / len(name)


def _worth(keys: Sequence[str], names: Mapping[Words, float]) -> float:
    """Returns what a subject is worth in a rule's names. Its first key counts the most."""
    return max(
        (
            worth * _share(1, name) * (1 - place / 50 - name.index(key) / 100)
            for place, key in enumerate(keys)
            for name, worth in names.items()
            if key in name
        ),
        default=0,
    )


def _hit(page: _Indexed, likenesses: Likenesses, subjects: Sequence[set[str]]) -> _Hit | None:
    """Scores a page, unless the query has too little to do with it."""
    in_text = [
        max((_TEXT * like[word] for word in like.keys() & page.words), default=0)
        for like in likenesses
    ]
    scores = [max((page.subjects.get(key, 0) for key in keys), default=0) for keys in subjects]
    about = any(scores)
    for name, worth in page.names.items() if any(in_text) else ():
        fits = [max(like.get(word, 0) for word in name) for like in likenesses]
        covered = sum(any(word in like for like in likenesses) for word in name)
        earned = [worth * _share(covered, name) * fit for fit in fits]
        scores = list(map(max, scores, earned))
        # One word of a long question says little if it is only part of a name.
        whole = covered == len(name) or all(map(max, in_text, scores))
        about = about or (whole and max(fits) >= INFLECTED)
    scores = list(map(max, scores, in_text))
    return _Hit(page.page, sum(scores), about) if about or (scores and all(scores)) else None


def _is_sure(hits: Sequence[_Hit]) -> bool:
    """Returns whether the best match leads clearly, and no other game has its subject too."""
    best, *rest = hits
    games = {hit.page.system for hit in hits if hit.about} - {COMMANDS}
    if not best.about or (len(games) > 1 and best.page.system != COMMANDS):
        return not rest
    return not rest or not rest[0].about or best.score >= _LEAD * rest[0].score
