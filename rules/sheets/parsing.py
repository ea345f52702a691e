"""Reading and writing `field=value` pairs, however people type them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.names import fold, nearest
from rules.refusal import Refusal, invalid_value
from rules.sheets.fields import Field, Flag, Free, Whole
from rules.sheets.stats import Change, StatValue
from rules.text import Code, ExplainedError, msg
from rules.vocabulary import NO_VOCABULARY, Vocabulary, recognise

_LONGEST_OWN_NAME = 32
_LONGEST_VALUE = 8  # in words
_TOKEN = re.compile(
    r"""
    "(?P<quoted>(?:[^"\\]|\\.)*)" | [“”„«](?P<curly>[^“”»]*)[“”»] | '(?P<single>[^']*)'(?!\w)
    | (?P<sign>[+-]?=|:) | (?P<comma>[,;\n])
    | (?P<word>(?:(?![+-]=)[^\s,;=:]|(?<=\d),(?=\d))+)
    """,
    re.VERBOSE,
)


class FieldChange(NamedTuple):
    field: Field
    change: Change


class _Token(NamedTuple):
    kind: str
    text: str


class _Node:
    def __init__(self) -> None:
        self.field: Field | None = None
        self.children: dict[str, _Node] = {}
        self.aliases: dict[str, str] = {}


class FieldSet:
    """A set of fields that text can be read against."""

    def __init__(self, fields: Iterable[Field]) -> None:
        self.all = tuple(fields)
        self._root = _Node()
        for each in self.all:
            *parents, last = each.path.split(".")
            node = self._root
            for part in parents:
                node = node.children.setdefault(part, _Node())
            node.children.setdefault(last, _Node()).field = each
            node.aliases |= dict.fromkeys(each.aliases, last)

    def find(self, name: str, vocabulary: Vocabulary = NO_VOCABULARY) -> tuple[Field, str] | None:
        """Returns the field that `name` means, and its path with the user's own names filled in."""
        node, path = self._root, []
        for part in name.split("."):
            key = recognise(part, node.children.keys() - {"*"}, vocabulary, node.aliases)
            if key is not None:
                node = node.children[key]
            elif "*" in node.children and re.fullmatch(rf"[\w'’-]{{1,{_LONGEST_OWN_NAME}}}", part):
                node, key = node.children["*"], part.lower()
            else:
                return None
            path.append(key)
        return (node.field, ".".join(path)) if node.field else None

    def require(self, name: str, vocabulary: Vocabulary = NO_VOCABULARY) -> tuple[Field, str]:
        if found := self.find(name, vocabulary):
            return found
        typed, near = Code(name[:40]), tuple(map(Code, nearest(name, self._spellings())))
        reason = msg("There is no field {name}. Nearest: {nearest}.", name=typed, nearest=near)
        raise Refusal(reason)

    def entry(self, name: str, value: str, vocabulary: Vocabulary = NO_VOCABULARY) -> FieldChange:
        """Reads one pair whose name and value are already apart, as in a file or a modal."""
        found, path = self.require(name, vocabulary)
        return _entry(found, path, "=", [value.strip()], vocabulary)[0]

    def read(
        self, text: str, vocabulary: Vocabulary = NO_VOCABULARY, signed_moves: bool = False
    ) -> list[FieldChange]:
        """Reads pairs. With `signed_moves`, as in an effect, `smi=+2` means `smi+=2`."""
        tokens = _tokens(text)
        entries: list[FieldChange] = []
        while tokens:
            token = tokens.pop(0)
            if token.kind == "comma":
                continue
            name = token.text
            glued = re.fullmatch(r"(\D+?)([+-]?\d.*)", name)
            whole = self.find(name, vocabulary) or (tokens and tokens[0].kind == "sign")
            if glued and not whole and self.find(glued[1], vocabulary):
                name = glued[1]
                tokens.insert(0, _Token("word", glued[2]))
            found, path = self.require(name, vocabulary)
            sign = tokens.pop(0).text if tokens and tokens[0].kind == "sign" else ""
            words = _value_words(tokens)
            if not sign and isinstance(found.kind, Flag) and self._is_bare(words, vocabulary):
                entries.append(FieldChange(found, Change(field=path, value=True)))
                continue
            if not sign and not words:
                raise Refusal(msg("{field} needs a value.", field=Code(path)))
            signed = signed_moves and words and fold(words[0]).startswith(("+", "-"))
            if signed and isinstance(found.kind, Whole) and sign != "-=":
                sign = "+="
            entry, used = _entry(found, path, sign, words, vocabulary)
            entries.append(entry)
            del tokens[:used]
        return entries

    def _is_bare(self, words: Sequence[str], vocabulary: Vocabulary) -> bool:
        return not words or self.find(words[0], vocabulary) is not None

    def _spellings(self) -> list[str]:
        names = []
        for each in self.all:
            parent = each.path[: each.path.rfind(".") + 1]
            names += [each.path, *(parent + alias for alias in each.aliases)]
        return [name.replace("*", "NAME") for name in names]


def _tokens(text: str) -> list[_Token]:
    tokens = []
    for found in _TOKEN.finditer(text):
        kind = str(found.lastgroup)
        content = re.sub(r"\\(.)", r"\1", found[kind]) if kind == "quoted" else found[kind]
        tokens.append(_Token(kind if kind in ("sign", "comma", "word") else "quoted", content))
    return tokens


def _value_words(tokens: Sequence[_Token]) -> list[str]:
    """Returns the words that can belong to this value: up to a comma or the next `name=`."""
    words = []
    for place, token in enumerate(tokens):
        names_next = place + 1 < len(tokens) and tokens[place + 1].kind == "sign"
        if token.kind in ("comma", "sign") or names_next:
            break
        words.append(token.text)
        if token.kind == "quoted":
            break
    return words


def _entry(
    found: Field, path: str, sign: str, words: Sequence[str], vocabulary: Vocabulary
) -> tuple[FieldChange, int]:
    """Reads the longest run of words that is a valid value, and says how many it took."""
    if not words or words[0] in ("", "default"):
        return FieldChange(found, Change(field=path, value=None)), min(len(words), 1)
    relative = sign in ("+=", "-=")
    if relative and not isinstance(found.kind, Whole):
        raise Refusal(msg("{field} can only be set, not raised or lowered.", field=Code(path)))
    kind = Whole() if relative else found.kind
    free = isinstance(kind, Free)
    counts = [len(words)] if free else range(min(len(words), _LONGEST_VALUE), 0, -1)
    for count in counts:
        text = " ".join(words[:count])
        try:
            value = kind.read(text, vocabulary)
        except ExplainedError as error:
            why = error.reason
            continue
        change = Change(field=path, value=-int(value) if sign == "-=" else value, relative=relative)
        return FieldChange(found, change), count
    raise invalid_value(path, text, why)


def write_value(value: StatValue | None) -> str:
    """Returns the value as `FieldSet.entry` reads it back."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "default" if value is None else "none" if value == "" else str(value)


def write(changes: Iterable[Change]) -> str:
    """Returns text that `FieldSet.read` reads back as the same changes."""
    pairs = []
    for change in changes:
        text = write_value(change.value)
        if re.search(r"""[\s,;=:"'“”„«]""", text):
            text = '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'
        sign = "=" if not change.relative else "-=" if text.startswith("-") else "+="
        pairs.append(change.field + sign + (text.lstrip("-") if change.relative else text))
    return " ".join(pairs)
