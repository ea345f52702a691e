"""Drakar och Demoner, by Eleas's house rules for the 1991 edition."""

from collections.abc import Iterable, Sequence

from rules.fight.model.options import Decision, Option
from rules.fight.model.state import Blow, Move, State
from rules.fight.model.tally import Tally
from rules.fight.system import System
from rules.refusal import Refusal, refuse_if
from rules.sheets.fields import Field, Flag
from rules.sheets.stats import StatValue
from rules.systems.dod import (
    checks,
    display,
    flow,
    health,
    initiative,
    items,
    prompts,
    tactics,
    turn,
    withheld,
    wounds,
)
from rules.systems.dod.body import LOCATIONS
from rules.systems.dod.foes import DUEL, FOES
from rules.systems.dod.sheet import SHEETS, Sheet
from rules.systems.dod.state import DodFight, DodPlay, Fighter, Hit
from rules.systems.dod.words import WORDING, WORDS
from rules.text import Value, msg


class Dod(System[DodFight, Fighter]):
    name = "dod"
    fight_type = DodFight
    combatant_type = Fighter
    sheets = SHEETS
    switches = (Field("duel", Flag()), Field("wound_penalties", Flag()))
    foes = FOES
    duel = DUEL
    wording = WORDING
    words = WORDS
    action_aliases = {"avvaktande": "wait", "roll-with-it": "roll-with", "reflex-parry": "parry"}
    rule_prefix = "DOD"
    rule_count = 33
    droppable = frozenset(
        f"DOD-{n}" for n in (2, 3, 4, 9, 15, 16, 17, 18, 19, 21, 22, 24, 25, 26, 27, 30, 33)
    )
    turn_rule = "DOD-6"
    out_rule = "DOD-32"
    locations = LOCATIONS

    def start_round(self, play: DodPlay) -> None:
        flow.start_round(play)

    def advance(self, play: DodPlay) -> None:
        flow.advance(play)

    def abandon(self, play: DodPlay) -> None:
        flow.abandon(play)

    def decisions(self, fight: DodFight) -> Sequence[Decision]:
        return prompts.decisions(fight)

    def options(self, fight: DodFight, decision: Decision) -> Sequence[Option]:
        return prompts.options(fight, decision)

    def turn_options(self, fight: DodFight, who: Fighter) -> Sequence[Option]:
        return turn.turn_options(fight, who, None)

    def withholds(self, fight: DodFight, who: Fighter, action: str) -> Refusal | None:
        return withheld.reason(fight, who, action)

    def choose(self, fight: DodFight, decision: Decision) -> Move | None:
        return tactics.choose(fight, decision)

    def check_sheet(self, sheet: Sheet) -> Iterable[Refusal | None]:
        hands = sum(weapon.hands for weapon in (sheet.weapon, sheet.offhand) if weapon)
        yield refuse_if(hands > 2, None, msg("A two-handed weapon leaves no hand for `offhand`."))

    def set_live(self, play: DodPlay, who: Fighter, field: str, value: StatValue) -> None:
        fight = play.fight
        in_round = fight.playing and who.budget.round == fight.round
        item = next((w for w in items.held(who) if field == f"bv.{w.slot}"), None)
        if field == "initiative":
            initiative.correct(play, who, int(value))
        elif field == "actions_left" and in_round:
            play.change(who.id, budget=who.budget.with_left(int(value), fight.slot))
        elif item and item.bv is not None:
            wear = {items.wear_counter(item): item.bv - max(int(value), 0)}
            play.change(who.id, harm={name: n for name, n in (who.harm | wear).items() if n})
        else:
            super().set_live(play, who, field, value)

    def state_by_wounds(self, fight: DodFight, who: Fighter) -> State:
        return health.state_by_wounds(who)

    def damage(
        self, play: DodPlay, who: Fighter, amount: int, location: str | None, armour: bool
    ) -> None:
        location = None if who.simple_body else location
        kp = max(amount - who.sheet.armour.absorbs(location)[0], 0) if armour else amount
        wounds.take_damage(play, Hit(by=None, target=who.id, location=location, kp=kp, sp=0))

    def heal(self, play: DodPlay, who: Fighter, amount: int, location: str | None) -> None:
        wounds.heal(play, who, amount, location)

    def take_back(self, play: DodPlay, blow: Blow) -> None:
        wounds.take_back(play, blow)

    def check(
        self, play: DodPlay, who: Fighter, skill: str, mod: int, difficulty: str | None
    ) -> bool:
        return checks.check(play, who, skill, mod, difficulty)

    def skills(self, who: Fighter) -> Sequence[str]:
        return list(checks.values(who))

    def figures(self, fight: DodFight, who: Fighter) -> Iterable[Tally]:
        return display.figures(fight, who)

    def health(self, who: Fighter) -> float:
        return health.share_left(who) if who.harm else 1.0

    def summary(self, fight: DodFight, who: Fighter, numbers: bool) -> Iterable[Value]:
        return display.summary(fight, who, numbers)

    def order(self, fight: DodFight) -> Sequence[int]:
        return [c.id for c in initiative.order(fight) if c.fighting]

    def stage(self, fight: DodFight) -> Value | None:
        return msg("slot {slot}", slot=fight.slot) if fight.slot else None

    def up_next(self, fight: DodFight) -> int | None:
        return flow.up_next(fight) if fight.playing and fight.slot else None


SYSTEM = Dod()
