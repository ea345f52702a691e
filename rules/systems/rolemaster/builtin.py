"""Our own attack and critical tables (RM-22). They are formulas, and no publisher's."""

from math import ceil

from rules.fight.model.tally import Tally, Term
from rules.tables import AttackResult, Effects, Penalty
from rules.text import Value, Word, msg

SEVERITIES = "ABCDEFGHIJ"
_BLEEDING_TYPES = ("slash", "puncture")


def attack(total: int, armour_type: int, power: int) -> AttackResult:
    """Returns an attack's result. Armour delays hits, softens them, and delays criticals more."""
    margin, padding = margin_of(0, total, armour_type).total, _padding(armour_type)
    if margin <= 0:
        return AttackResult(outcome="miss")
    severity = SEVERITIES[min((margin - padding) // 12, 4)] if margin >= padding else None
    return AttackResult(outcome="hit", hits=ceil(margin * power / padding), severity=severity)


def margin_of(who: int, total: int, armour_type: int) -> Tally:
    parts = ((total, Word("total")), (-60, Word("threshold")), (-armour_type, Word("at")))
    return _tally(who, "margin", *parts)


def hits_formula(total: int, armour_type: int, power: int) -> Value:
    return msg(
        "from margin {margin} × power {power} ÷ padding {padding}",
        margin=margin_of(0, total, armour_type).total,
        power=power,
        padding=_padding(armour_type),
    )


def score_of(who: int, severity: str, roll: int) -> Tally:
    steps = 15 * SEVERITIES.index(severity)
    return _tally(who, "score", (max(roll, 1), Word("critical")), (steps, severity))


def critical(critical_type: str, severity: str, roll: int) -> Effects:
    """Returns effects. A severity step adds 15 to the die. Edges and points bleed; others lame."""
    score = score_of(0, severity, roll).total
    depth = max(score - 30, 0) // 20
    bleeds = critical_type in _BLEEDING_TYPES
    return Effects(
        hits=score // 10,
        must_parry=int(40 <= score < 65),
        stun=max(score - 40, 0) // 25,
        no_parry=int(score >= 110),
        bleeding=depth if bleeds else 0,
        penalties=(Penalty(value=-5 * depth),) if depth and not bleeds else (),
        unconscious=score >= 130,
        dies_in=0 if score >= 155 else 6 if score >= 145 else None,
    )


def _padding(armour_type: int) -> int:
    return 15 + armour_type


def _tally(who: int, name: str, *parts: tuple[int, Value]) -> Tally:
    terms = tuple(Term("RM-22", value, label) for value, label in parts)
    return Tally(who, name, sum(term.value for term in terms), terms)
