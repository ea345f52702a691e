"""Our own attack and critical tables (RM-22). They are formulas, and no publisher's."""

from math import ceil

from rules.tables import AttackResult, Effects, Penalty

SEVERITIES = "ABCDEFGHIJ"
_BLEEDING_TYPES = ("slash", "puncture")


def attack(total: int, armour_type: int, power: int) -> AttackResult:
    """Returns an attack's result. Armour delays hits, softens them, and delays criticals more."""
    margin, padding = total - 60 - armour_type, 15 + armour_type
    if margin <= 0:
        return AttackResult(outcome="miss")
    severity = SEVERITIES[min((margin - padding) // 12, 4)] if margin >= padding else None
    return AttackResult(outcome="hit", hits=ceil(margin * power / padding), severity=severity)


def critical(critical_type: str, severity: str, roll: int) -> Effects:
    """Returns effects. A severity step adds 15 to the die. Edges and points bleed; others lame."""
    score = max(roll, 1) + 15 * SEVERITIES.index(severity)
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
