"""The note that says why a usual move is missing from a card."""

from rules.fight.model.options import Refusals, blocking
from rules.fight.model.state import AnyState
from rules.refusal import Refusal
from rules.text import Text, msg


def why_missing(fight: AnyState, refusals: Refusals) -> tuple[Text, ...]:
    """Returns the first refusal that holds, with its rule, or else nothing."""
    refusal = blocking(fight, refusals)
    return (cited(refusal),) if refusal else ()


def cited(refusal: Refusal) -> Text:
    reason, rule = refusal.reason, refusal.rule
    return msg("{reason} ({rule})", reason=reason, rule=rule) if rule else reason
