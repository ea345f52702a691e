"""Why a step was not taken."""

from collections.abc import Iterable

from rules.text import Code, ExplainedError, Keywords, OptionName, Text, Value, Word, msg


class Refusal(ExplainedError):
    """Nothing changed. With a `rule`, the GM may overrule it."""

    def __init__(self, reason: Text, rule: str | None = None, lists_choices: bool = False) -> None:
        super().__init__(reason)
        self.rule = rule
        # The reason already says what is possible.
        self.lists_choices = lists_choices


class Stale(Refusal):
    """The decision that a button belonged to has closed."""

    def __init__(self) -> None:
        super().__init__(msg("That button is from an earlier moment, so nothing changed."))


class NeedsGm(Refusal):
    """The user lacks a right that a GM of the fight has."""


class GmOnly(NeedsGm):
    """No player has that right."""


def refuse_if(condition: object, rule: str | None, reason: Text) -> Refusal | None:
    return Refusal(reason, rule) if condition else None


def not_one_of(name: str, typed: Value, choices: Iterable[Value]) -> Refusal:
    reason = msg(
        "{name} can't be “{value}” now. It can be: {choices}.",
        name=OptionName(name),
        value=typed[:40] if isinstance(typed, str) else typed,
        choices=tuple(choices) or Word("none"),
    )
    return Refusal(reason, lists_choices=True)


def invalid_value(name: str, typed: str, why: Text) -> Refusal:
    field, value = Keywords(name), Code(typed[:40])
    return Refusal(msg("{field} can't be {value}. {why}", field=field, value=value, why=why))


def missing(name: str, choices: Iterable[Value]) -> Refusal:
    reason = msg(
        "Give {name} too. It can be: {choices}.", name=OptionName(name), choices=tuple(choices)
    )
    return Refusal(reason, lists_choices=True)
