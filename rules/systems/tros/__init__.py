"""The Riddle of Steel, by a Russian group's house rules."""

from collections.abc import Iterable, Sequence

from rules.fight.model.options import Decision, Option
from rules.fight.model.state import Blow, Move, State
from rules.fight.model.tally import Tally
from rules.fight.system import System
from rules.refusal import Refusal
from rules.sheets.fields import Field, Flag
from rules.sheets.stats import StatValue
from rules.systems.tros import (
    agenda,
    checks,
    display,
    first_aid,
    flow,
    healing,
    health,
    overrides,
    prompts,
    tactics,
    turn,
    wounds,
)
from rules.systems.tros.body import LOCATIONS
from rules.systems.tros.foes import DUEL, FOES
from rules.systems.tros.sheet import SHEETS
from rules.systems.tros.state import Fighter, TrosFight, TrosPlay
from rules.systems.tros.words import WORDING, WORDS
from rules.text import Text, Value, msg


class Tros(System[TrosFight, Fighter]):
    name = "tros"
    fight_type = TrosFight
    combatant_type = Fighter
    sheets = SHEETS
    switches = (Field("imported_tables", Flag()),)
    foes = FOES
    duel = DUEL
    wording = WORDING
    words = WORDS
    action_aliases = {"dodge": "evade", "ждать": "wait", "выкуп": "seize"}
    rule_prefix = "TROS"
    rule_count = 19
    droppable = frozenset(f"TROS-{n}" for n in (4, 10, 11, 13, 14, 15, 19))
    turn_rule = "TROS-3"
    out_rule = "TROS-5"
    largest_mod = 7
    locations = LOCATIONS
    difficulties = tuple(checks.DIFFICULTIES)

    def start_round(self, play: TrosPlay) -> None:
        flow.start_round(play)

    def advance(self, play: TrosPlay) -> None:
        flow.advance(play)

    def abandon(self, play: TrosPlay) -> None:
        flow.abandon(play)

    def decisions(self, fight: TrosFight) -> Sequence[Decision]:
        return prompts.decisions(fight)

    def options(self, fight: TrosFight, decision: Decision) -> Sequence[Option]:
        return prompts.options(fight, decision)

    def turn_options(self, fight: TrosFight, who: Fighter) -> Sequence[Option]:
        return turn.at_will(fight, who)

    def anytime(self, fight: TrosFight, who: Fighter) -> Sequence[Option]:
        return turn.anytime(fight, who)

    def withholds(self, fight: TrosFight, who: Fighter, action: str) -> Refusal | None:
        return prompts.withholds(fight, who, action)

    def choose(self, fight: TrosFight, decision: Decision) -> Move | None:
        return tactics.choose(fight, decision)

    def joined(self, play: TrosPlay, who: Fighter) -> None:
        """He can defend at once, and first acts in the next exchange."""
        play.change(who.id, turn="spent", joined_at=play.fight.clock)

    def set_live(self, play: TrosPlay, who: Fighter, field: str, value: StatValue) -> None:
        overrides.set_live(play, who, field, value)

    def state_by_wounds(self, fight: TrosFight, who: Fighter) -> State:
        return health.state_by_wounds(fight, who)

    def damage(
        self, play: TrosPlay, who: Fighter, amount: int, location: str | None, armour: bool
    ) -> dict[str, int]:
        return wounds.damage(play, who, amount, location, armour)

    def heal(self, play: TrosPlay, who: Fighter, amount: int, location: str | None) -> None:
        healing.heal(play, who, amount, location)

    def rest(self, play: TrosPlay, who: Fighter) -> None:
        super().rest(play, play.change(who.id, shock=0, wound=0))

    def take_back(self, play: TrosPlay, blow: Blow) -> None:
        wounds.take_back(play, blow)

    def check(
        self, play: TrosPlay, who: Fighter, skill: str, mod: int, difficulty: str | None
    ) -> bool:
        name = checks.skill_named(play, who, skill)
        successes = checks.roll(play, who, name, mod, difficulty)
        if name == checks.FIRST_AID:
            first_aid.treat(play, first_aid.usual_patient(play.fight, who), successes)
        return successes > 0

    def skills(self, who: Fighter) -> Sequence[str]:
        return list(checks.values(who))

    def figures(self, fight: TrosFight, who: Fighter) -> Iterable[Tally]:
        return display.figures(fight, who)

    def health(self, who: Fighter) -> float:
        return health.share_left(who)

    def summary(self, fight: TrosFight, who: Fighter, numbers: bool) -> Iterable[Value]:
        return display.summary(fight, who, numbers)

    def order(self, fight: TrosFight) -> Sequence[int]:
        return [who.id for who in sorted(fight.standing, key=agenda.declaring_order)]

    def stage(self, fight: TrosFight) -> Value | None:
        return msg("exchange {number}", number=fight.exchange)

    def notes(self, fight: TrosFight) -> Iterable[Text]:
        return display.notes(fight)


SYSTEM = Tros()
