"""What a card says about the cost of a choice, and about a usual one that is missing."""

from collections.abc import Iterator

from rules.fight.toolkit.missing_moves import why_missing
from rules.systems.tros import bouts, rolls
from rules.systems.tros.attack import Attacker
from rules.systems.tros.defence import Defender
from rules.systems.tros.state import Fighter, TrosFight
from rules.text import Text, msg, plural


def on_defence(defender: Defender) -> Iterator[Text]:
    fight = defender.fight
    missing = why_missing(fight, defender.blockers("parry"))
    if missing:
        yield msg("No parry: {reason}", reason=missing[0])
    elif penalty := defender.penalty(defender.usual("parry")):
        yield msg("The weapons' length costs a parry {dice}.", dice=rolls.in_words(penalty))
    yield from _to_come(fight, defender.who, fight[defender.attack.by])
    yield msg("Dice are spent for the round. The chance is of not being hit.")


def on_attack(attacker: Attacker) -> Iterator[Text]:
    foe = attacker.ranked[0]
    if missing := why_missing(attacker.fight, (attacker.length_blocker(foe),)):
        yield msg("No attack on {target}: {reason}", target=foe.ref, reason=missing[0])
        return
    if penalty := attacker.penalty(attacker.usable(foe)[0], foe):
        yield msg("The weapons' length costs {dice}.", dice=rolls.in_words(penalty))
    yield from _to_come(attacker.fight, attacker.who, foe)
    if len(attacker.foes) > 1:
        yield msg("Attacking one gives up the initiative against the rest.")
    yield msg("Dice are spent for the round. The chances are before any defence.")


def _to_come(fight: TrosFight, who: Fighter, foe: Fighter) -> Iterator[Text]:
    if count := bouts.attacks_to_come(fight, who, besides=foe):
        yield plural("Keep dice for {n} more attacker.", "Keep dice for {n} more attackers.", count)
