"""Recognising keywords by their own name, the players' abbreviations or a translation."""

from collections.abc import Collection, Iterable, Mapping

from rules.names import fold_key


class Vocabulary:
    """Translations of keywords, as pairs of the keyword and its word in some language."""

    def __init__(self, pairs: Iterable[tuple[str, str]] = ()) -> None:
        self._meanings: dict[str, set[str]] = {}
        for key, word in pairs:
            self._meanings.setdefault(fold_key(word), set()).add(fold_key(key))

    def meanings(self, folded: str) -> Collection[str]:
        return self._meanings.get(folded, ())


NO_VOCABULARY = Vocabulary()


def recognise(
    typed: str,
    keys: Iterable[str],
    vocabulary: Vocabulary = NO_VOCABULARY,
    aliases: Mapping[str, str] | None = None,
) -> str | None:
    """Returns the key that `typed` names, if any. A key's own spelling wins over other readings."""
    word = fold_key(typed)
    by_fold = {fold_key(key): key for key in keys}
    if word in by_fold:
        return by_fold[word]
    for alias, key in (aliases or {}).items():
        if fold_key(alias) == word and fold_key(key) in by_fold:
            return key
    meanings = vocabulary.meanings(word)
    return next((key for folded, key in by_fold.items() if folded in meanings), None)
