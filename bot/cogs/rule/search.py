"""Finding rules by id, or by words in any language."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from bot.cards.rulebook import RulePage, all_pages
from bot.cogs.rule.words import INFLECTED, alike, words_of
from bot.i18n.catalogue import LANGUAGES
from bot.i18n.translator import Translator, translator_for
from rules.fight.view.rulebook import RULE_ID
from rules.refusal import Refusal
from rules.systems import TITLES, system_named
from rules.text import Value, msg

_TITLE, _KEYWORD, _TEXT = 4, 3, 1
_MOST_WORDS = 8
_NUMBER = re.compile(r"([a-z]*) ?([0-9]+)\b")
_BARE_NUMBER = re.compile(r"(?:(?:rule|regel|pravidlo|правило) )?([0-9]+)")

Likenesses = Sequence[Mapping[str, float]]


class Matches(NamedTuple):
    """The best match comes first. With `sure`, it is the one that was meant."""

    pages: list[RulePage]
    sure: bool


class _Indexed(NamedTuple):
    page: RulePage
    # Its titles and keywords, each as its words.
    names: set[tuple[str, ...]]
    weights: dict[str, int]


class _Hit(NamedTuple):
    page: RulePage
    # The query is one of its names, give or take endings.
    named: bool
    # A word of the query is in one of its names, and every word is somewhere in it.
    about: bool
    whole: bool
    score: float


class Index:
    def __init__(self, translators: Sequence[Translator]) -> None:
        self._rules = [_indexed(page, translators) for page in all_pages().values()]
        self._known = sorted({word for rule in self._rules for word in rule.weights})

    def find(self, query: str, preferred: str | None = None) -> Matches:
        """Returns the matching rules. Raises a `Refusal` for an id beyond the end of its book."""
        if pages := _by_id(query, preferred):
            return Matches(pages, len(pages) == 1)
        system, words = _without_system(query)
        rules = [rule for rule in self._rules if system in (None, rule.page.system)]
        if not words:
            pages = [rule.page for rule in rules if system or not query.strip()]
            return Matches(sorted(pages, key=lambda page: page.system != preferred), False)
        likenesses = [alike(word, self._known) for word in words[:_MOST_WORDS]]
        tried = [_hit(rule, likenesses) for rule in rules]
        hits = [hit for hit in tried if hit.whole] or [hit for hit in tried if hit.about]
        hits.sort(key=lambda hit: (hit.page.system != preferred, not hit.named, -hit.score))
        return Matches([hit.page for hit in hits], _is_sure(hits, preferred))


@cache
def index() -> Index:
    return Index([translator_for(language) for language in LANGUAGES])


def _indexed(page: RulePage, translators: Sequence[Translator]) -> _Indexed:
    rule = page.rule
    table = [rule.table.head, *rule.table.rows] if rule.table else []
    texts: tuple[Value, ...] = (*rule.texts, *rule.switches.values(), *table)
    said = {words_of(RULE_ID.sub("", translator.plain.say(texts))) for translator in translators}
    switches = (switch.partition("=")[0] for switch in rule.switches)
    keywords = set(map(words_of, (*rule.keywords.split(","), *switches)))
    titles = {words_of(translator.plain.say(rule.title)) for translator in translators}
    places = {_TEXT: said, _KEYWORD: keywords, _TITLE: titles}
    weights = {word: weight for weight in places for words in places[weight] for word in words}
    return _Indexed(page, titles | keywords, weights)


def _hit(rule: _Indexed, likenesses: Likenesses) -> _Hit:
    scores = [
        max((rule.weights.get(word, 0) * likeness for word, likeness in like.items()), default=0)
        for like in likenesses
    ]
    named = any(
        all(like.get(word, 0) >= INFLECTED for word, like in zip(name, likenesses, strict=True))
        for name in rule.names
        if len(name) == len(likenesses)
    )
    return _Hit(rule.page, named, max(scores) >= _KEYWORD * INFLECTED, all(scores), sum(scores))


def _is_sure(hits: Sequence[_Hit], preferred: str | None) -> bool:
    """Returns whether one rule has the query as its name, or is alone in mentioning it.

    Only the preferred system's rules count, if any of them match. Otherwise no other system
    may have a rule on the same subject.
    """
    own = [hit for hit in hits if hit.page.system == preferred] or hits
    if not any(hit.named for hit in hits):
        return len(own) == 1
    systems = {hit.page.system for hit in own if hit.about}
    return sum(hit.named for hit in own) == 1 and len(systems) == 1


@cache
def _spellings() -> dict[str, str]:
    """Returns the systems by each prefix that their rule ids may be typed with."""
    prefixes = {system_named(name).rule_prefix.lower(): name for name in TITLES}
    return prefixes | {name: name for name in TITLES}


def _by_id(query: str, preferred: str | None) -> list[RulePage]:
    plain = " ".join(words_of(query))
    for prefix, number in _NUMBER.findall(plain):
        if prefix in _spellings():
            return [_numbered(_spellings()[prefix], int(number))]
    bare = _BARE_NUMBER.fullmatch(plain)
    if not bare:
        return []
    if preferred:
        return [_numbered(preferred, int(bare[1]))]
    return [page for id, page in all_pages().items() if id.endswith(f"-{int(bare[1])}")]


def _numbered(name: str, number: int) -> RulePage:
    system = system_named(name)
    id = f"{system.rule_prefix}-{number}"
    if id not in all_pages():
        raise Refusal(
            msg(
                "There is no rule “{name}”. They run from {prefix}-1 to {prefix}-{count}.",
                name=id[:40],
                prefix=system.rule_prefix,
                count=system.rule_count,
            )
        )
    return all_pages()[id]


def _without_system(query: str) -> tuple[str | None, tuple[str, ...]]:
    """Returns the system that the query starts with, if any, and its other words."""
    words = words_of(query)
    for name, title in TITLES.items():
        if words[: len(words_of(title))] == words_of(title):
            return name, words[len(words_of(title)) :]
    # Accents count here, since död and død mean death.
    first = re.match(r"\W*(\w*)", query.casefold())
    system = _spellings().get(first[1]) if first else None
    return system, words[1:] if system else words
