"""Rolemaster, by a Danish Shadow World group's house rules for the 2nd edition."""

from collections.abc import Iterable, Sequence

from rules.fight.model.options import Decision, Option
from rules.fight.model.state import Blow, Effect, Move, State
from rules.fight.model.tally import Tally
from rules.fight.system import System
from rules.refusal import Refusal
from rules.sheets.fields import Field, OneOf
from rules.sheets.stats import StatValue
from rules.systems.rolemaster import (
    display,
    flow,
    health,
    initiative,
    overrides,
    prompts,
    results,
    rolls,
    tactics,
    wounds,
)
from rules.systems.rolemaster.fields import DiceOrNone
from rules.systems.rolemaster.foes import DUEL, FOES
from rules.systems.rolemaster.sheet import SHEETS, Sheet, impossible_gear
from rules.systems.rolemaster.state import Fighter, RmFight, RmPlay
from rules.systems.rolemaster.words import WORDING, WORDS
from rules.text import Text, Value, msg


class Rolemaster(System[RmFight, Fighter]):
    name = "rolemaster"
    fight_type = RmFight
    combatant_type = Fighter
    sheets = SHEETS
    switches = (
        Field("tables", OneOf(("builtin", "ask"))),
        Field("initiative_dice", DiceOrNone()),
    )
    foes = FOES
    duel = DUEL
    wording = WORDING
    words = WORDS
    action_aliases = {"charge": "ride", "split": "parry", "reload": "prepare", "herbs": "herb"}
    rule_prefix = "RM"
    rule_count = 38
    droppable = frozenset(
        f"RM-{n}" for n in (1, 2, 3, 5, 8, 10, 11, 13, 14, 15, 16, 17, 21, 24, 25, 27, 28, 29)
    )
    turn_rule = "RM-9"
    out_rule = "RM-21"
    # RM-9 and RM-19 give surprise its modifiers, and the surprised still act.
    surprise = Effect(name="surprised", builtin=True)
    locations = ("mount",)
    difficulties = tuple(rolls.DIFFICULTIES)

    def start_round(self, play: RmPlay) -> None:
        flow.start_round(play)

    def advance(self, play: RmPlay) -> None:
        flow.advance(play)

    def abandon(self, play: RmPlay) -> None:
        flow.abandon(play)

    def joined(self, play: RmPlay, who: Fighter) -> None:
        flow.joined(play, who)

    def decisions(self, fight: RmFight) -> Sequence[Decision]:
        return prompts.decisions(fight)

    def options(self, fight: RmFight, decision: Decision) -> Sequence[Option]:
        return prompts.options(fight, decision)

    def turn_options(self, fight: RmFight, who: Fighter) -> Sequence[Option]:
        return prompts.turn_options(fight, who)

    def anytime(self, fight: RmFight, who: Fighter) -> Sequence[Option]:
        return prompts.anytime(fight, who)

    def withholds(self, fight: RmFight, who: Fighter, action: str) -> Refusal | None:
        return prompts.withholds(fight, who, action)

    def choose(self, fight: RmFight, decision: Decision) -> Move | None:
        return tactics.choose(fight, decision)

    def check_sheet(self, sheet: Sheet) -> Iterable[Refusal | None]:
        return impossible_gear(sheet)

    def set_live(self, play: RmPlay, who: Fighter, field: str, value: StatValue) -> None:
        overrides.set_live(play, who, field, value)

    def state_by_wounds(self, fight: RmFight, who: Fighter) -> State:
        return health.state_by_wounds(who)

    def damage(
        self, play: RmPlay, who: Fighter, amount: int, location: str | None, armour: bool
    ) -> None:
        # Armour works through the attack tables, and takes nothing off plain hits.
        wounds.damage(play, who, amount, _means_mount(who, location))

    def heal(self, play: RmPlay, who: Fighter, amount: int, location: str | None) -> None:
        wounds.heal(play, who, amount, _means_mount(who, location))

    def rest(self, play: RmPlay, who: Fighter) -> None:
        wounds.rest(play, who)

    def take_back(self, play: RmPlay, blow: Blow) -> None:
        wounds.take_back(play, blow)

    def check(
        self, play: RmPlay, who: Fighter, skill: str, mod: int, difficulty: str | None
    ) -> bool:
        return rolls.check(play, who, skill, mod, difficulty)

    def skills(self, who: Fighter) -> Sequence[str]:
        return rolls.skills(who)

    def figures(self, fight: RmFight, who: Fighter) -> Iterable[Tally]:
        return display.figures(fight, who)

    def health(self, who: Fighter) -> float:
        return health.hits_left(who) / who.sheet.max_hits if who.harm else 1.0

    def summary(self, fight: RmFight, who: Fighter, numbers: bool) -> Iterable[Value]:
        return display.summary(fight, who, numbers)

    def order(self, fight: RmFight) -> Sequence[int]:
        return [who.id for who in initiative.order(fight)]

    def stage(self, fight: RmFight) -> Value | None:
        return prompts.phase_name(fight.phase)

    def up_next(self, fight: RmFight) -> int | None:
        return flow.up_next(fight) if fight.playing and fight.phase == "attack" else None

    def unforeseeable(self, fight: RmFight) -> Text | None:
        reason = msg("With `tables=ask`, only the GM's book knows what an attack does.")
        return reason if results.asks_gm(fight) else None


def _means_mount(who: Fighter, location: str | None) -> bool:
    if location and not who.sheet.mount:
        raise Refusal(msg("{who} has no mount.", who=who.ref))
    return bool(location)


SYSTEM = Rolemaster()
