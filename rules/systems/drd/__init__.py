"""Dračí doupě 1.6, with house rules for initiative, actions and shields."""

from collections.abc import Iterable, Mapping, Sequence

from rules.fight.model.options import TURN, Decision, Option
from rules.fight.model.state import Move, State
from rules.fight.model.tally import Tally
from rules.fight.toolkit.turn_order import INITIATIVE, OneTurnEach, Rank
from rules.refusal import Refusal, refuse_if
from rules.sheets.fields import Field, OneOf
from rules.sheets.stats import StatValue
from rules.systems.drd import (
    actions,
    checks,
    conditions,
    display,
    health,
    initiative,
    shields,
    tactics,
    turn,
)
from rules.systems.drd.actions import Actor
from rules.systems.drd.foes import DUEL, FOES
from rules.systems.drd.sheet import ATTRIBUTES, SHEETS, Sheet
from rules.systems.drd.state import DrdFight, DrdPlay, Fighter, ThisRound
from rules.systems.drd.words import ACTION_ALIASES, WORDING, WORDS
from rules.text import Text, Value, msg


class Drd(OneTurnEach[DrdFight, Fighter]):
    name = "drd"
    fight_type = DrdFight
    combatant_type = Fighter
    sheets = SHEETS
    switches = (
        Field("guard_until", OneOf(("next-turn", "round"), {"turn": "next-turn"})),
        Field("shield_cover", OneOf(("guarding", "always"), {"guard": "guarding"})),
        Field("ties", OneOf(("miss", "hit"))),
    )
    foes = FOES
    duel = DUEL
    wording = WORDING
    words = WORDS
    action_aliases = ACTION_ALIASES
    rule_prefix = "DRD"
    rule_count = 22
    droppable = frozenset(f"DRD-{n}" for n in (2, 3, 6, 7, 8, 9, 10, 12, 13, 14, 15, 19, 21))
    turn_rule = "DRD-4"
    out_rule = "DRD-20"
    largest_mod = 7

    def ranks(self, fight: DrdFight) -> Mapping[int, Rank]:
        return {c.id: rank for c in fight.present if (rank := initiative.rank(fight, c))}

    def roll_initiative(self, play: DrdPlay, who: Fighter, mod: int) -> None:
        initiative.roll(play, who, mod)

    def take_places(self, play: DrdPlay, ids: Sequence[int]) -> None:
        initiative.take_places(play, ids)

    def start_round(self, play: DrdPlay) -> None:
        super().start_round(play)
        fresh = ThisRound()
        play.update(combatants={id: c.but(now=fresh) for id, c in play.fight.combatants.items()})

    def open_turn(self, play: DrdPlay, who: Fighter) -> None:
        turn.open_turn(play, who)

    def keeps_turn(self, fight: DrdFight, who: Fighter) -> bool:
        return who.can_act and actions.left(fight, who).total > 0

    def advance(self, play: DrdPlay) -> None:
        conditions.drop_void_calls(play)
        super().advance(play)

    def abandon(self, play: DrdPlay) -> None:
        play.update(calls=())
        super().abandon(play)

    def interruption(self, fight: DrdFight) -> Decision | None:
        return conditions.decision(fight)

    def turn_decisions(self, fight: DrdFight) -> Sequence[Decision]:
        return [display.turn_decision(fight, fight[id]) for id in fight.turn]

    def decision_options(self, fight: DrdFight, decision: Decision) -> Sequence[Option]:
        if decision.kind == conditions.CONFIRM:
            return conditions.verdicts(fight, turn.turn_options(_actor(fight, decision)))
        return turn.turn_options(_actor(fight, decision))

    def turn_options(self, fight: DrdFight, who: Fighter) -> Sequence[Option]:
        return turn.turn_options(Actor(fight, who, None))

    def anytime(self, fight: DrdFight, who: Fighter) -> Sequence[Option]:
        return [conditions.trigger_option(fight, who)] if who.conditions else ()

    def withholds(self, fight: DrdFight, who: Fighter, action: str) -> Refusal | None:
        if not who.fighting:
            return None
        if action == INITIATIVE:
            return self.already_rolled(fight, who, "DRD-1")
        if action == conditions.TRIGGER:
            return conditions.none_set(who)
        if action == "parry":
            return Refusal(msg("Defence is rolled by itself. `guard` raises it."), "DRD-17")
        over = fight.playing and who.id not in fight.asked and not actions.left(fight, who).total
        reason = msg("{who} has no actions left this round.", who=who.ref)
        return refuse_if(over and action in turn.ACTIONS, "DRD-4", reason)

    def choose(self, fight: DrdFight, decision: Decision) -> Move | None:
        return tactics.choose(_actor(fight, decision)) if decision.kind == TURN else None

    def check_sheet(self, sheet: Sheet) -> Iterable[Refusal | None]:
        yield shields.two_handed_blocker(sheet.shield, sheet.weapon)

    def set_live(self, play: DrdPlay, who: Fighter, field: str, value: StatValue) -> None:
        if field == "initiative":
            initiative.overrule(play, who, int(value))
        elif not actions.set_left(play, who, int(value)):
            super().set_live(play, who, field, value)

    def state_by_wounds(self, fight: DrdFight, who: Fighter) -> State:
        return health.state_by_wounds(who)

    def damage(
        self, play: DrdPlay, who: Fighter, amount: int, location: str | None, armour: bool
    ) -> None:
        # Armour takes off what it would off a blow: its quality above bare skin's 1.
        taken = max(amount - max(who.sheet.armour.quality - 1, 0), 0) if armour else amount
        play.harm(who.id, {health.LIVES: taken})
        play.tell("drd.wound", who=who, amount=taken)

    def heal(self, play: DrdPlay, who: Fighter, amount: int, location: str | None) -> None:
        play.harm(who.id, {health.LIVES: -amount})
        play.tell("drd.healed", who=who, amount=amount)

    def check(
        self, play: DrdPlay, who: Fighter, skill: str, mod: int, difficulty: str | None
    ) -> bool | None:
        return checks.check(play, who, skill, mod, difficulty)

    def skills(self, who: Fighter) -> Sequence[str]:
        return list(ATTRIBUTES)

    def figures(self, fight: DrdFight, who: Fighter) -> Iterable[Tally]:
        return display.figures(fight, who)

    def health(self, who: Fighter) -> float:
        return health.share_left(who)

    def summary(self, fight: DrdFight, who: Fighter, numbers: bool) -> Iterable[Value]:
        return display.summary(fight, who, numbers)

    def notes(self, fight: DrdFight) -> Iterable[Text]:
        return display.notes(fight)


def _actor(fight: DrdFight, decision: Decision) -> Actor:
    return Actor(fight, fight[decision.who], "condition" if fight.calls else "turn")


SYSTEM = Drd()
