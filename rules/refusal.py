"""Why a step was not taken."""

from collections.abc import Iterable

from rules.text import Code, ExplainedError, Text, Value, Word, msg


class Refusal(ExplainedError):
    """Nothing changed. With a `rule`, the GM may overrule it."""

    def __init__(self, reason: Text, rule: str | None = None) -> None:
        super().__init__(reason)
        self.rule = rule


class Stale(Refusal):
    """The decision that a button belonged to has closed."""

    def __init__(self) -> None:
        super().__init__(msg("That button is from an earlier moment, so nothing changed."))


def refuse_if(condition: object, rule: str | None, reason: Text) -> Refusal | None:
    return Refusal(reason, rule) if condition else None


def not_one_of(name: str, typed: Value, choices: Iterable[Value]) -> Refusal:
    return Refusal(
        msg(
            "{name} can't be “{value}” now. It can be: {choices}.",
            name=Code(name),
            value=typed[:40] if isinstance(typed, str) else typed,
            choices=tuple(choices) or Word("none"),
        )
    )
