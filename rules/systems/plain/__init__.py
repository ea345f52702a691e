"""An initiative tracker with no rules of its own, for any other game."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rules.fight.model.options import ATTACK, TURN, Decision, Option
from rules.fight.model.state import Move, State
from rules.fight.model.tally import Tally, Term
from rules.fight.toolkit.turn_order import INITIATIVE, TURN_WORDING, OneTurnEach, Rank
from rules.refusal import Refusal
from rules.sheets.fields import Field, Flag
from rules.sheets.stats import StatValue
from rules.systems.plain import checks, initiative, turn
from rules.systems.plain.sheet import SHEETS
from rules.systems.plain.state import HP, Member, PlainFight, PlainPlay
from rules.text import Text, Value, Word, msg, template

_NO_RULES = msg("This tracker doesn't know your game's rules. Use `/roll` and `/gm damage`.")


class Plain(OneTurnEach[PlainFight, Member]):
    name = "plain"
    fight_type = PlainFight
    combatant_type = Member
    sheets = SHEETS
    switches = (Field("reroll", Flag()),)
    foes = {
        "goblin": "hp=6 defence=12 initiative=1d20+2",
        "bandit": "hp=12 defence=12 initiative=1d20+1",
        "orc": "hp=16 defence=13",
        "wolf": "hp=10 defence=12 initiative=1d20+3 body=simple",
        "trap": "hp=20 initiative=20 body=simple",
    }
    duel = {
        "Ada": "hp=18 defence=15 initiative=1d20+3 counters.arrows=12",
        "Bo": "hp=22 defence=13 initiative=1d20+1",
    }
    wording = TURN_WORDING | {
        "plain.initiative": template("{who} rolls {face} for initiative: **{total}**."),
        "plain.passed": template("End of turn: {who}."),
        "plain.check": template("🎲 {who}, {what}: {total} against {danger}, **{result}**."),
        "plain.check.open": template("🎲 {who}, {what}: **{total}**."),
        "plain.wound": template("{who} takes damage: **{amount}**."),
        "plain.healed": template("{who} is healed by up to **{amount}**."),
    }
    words = (turn.DONE, "success", "failure")
    rule_prefix = "PLAIN"
    rule_count = 4
    turn_rule = "PLAIN-1"
    out_rule = "PLAIN-3"

    def ranks(self, fight: PlainFight) -> Mapping[int, Rank]:
        return initiative.ranks(fight)

    def rollers(self, fight: PlainFight) -> list[Member]:
        return initiative.rollers(fight)

    def rolls_on_entry(self, fight: PlainFight) -> bool:
        return fight.playing and fight.ordered

    def roll_initiative(self, play: PlainPlay, who: Member, mod: int) -> None:
        initiative.roll(play, who, mod)

    def start_round(self, play: PlainPlay) -> None:
        super().start_round(play)
        if play.fight.switches.get("reroll"):
            initiative.forget(play)

    def advance(self, play: PlainPlay) -> None:
        super().advance(play)
        initiative.settle_groups(play)

    def turn_decisions(self, fight: PlainFight) -> Sequence[Decision]:
        return turn.decisions(fight)

    def decision_options(self, fight: PlainFight, decision: Decision) -> Sequence[Option]:
        return turn.options(fight, fight[decision.who])

    def turn_options(self, fight: PlainFight, who: Member) -> Sequence[Option]:
        return turn.options(fight, who)

    def withholds(self, fight: PlainFight, who: Member, action: str) -> Refusal | None:
        if action == INITIATIVE:
            return self.already_rolled(fight, who, "PLAIN-1")
        return Refusal(_NO_RULES) if action in (ATTACK, "parry") else None

    def choose(self, fight: PlainFight, decision: Decision) -> Move | None:
        """The autopilot leaves the rest of its group their turn."""
        return Move(action=turn.DONE) if decision.kind == TURN and decision.together else None

    def set_live(self, play: PlainPlay, who: Member, field: str, value: StatValue) -> None:
        initiative.overrule(play, who, str(value))

    def state_by_wounds(self, fight: PlainFight, who: Member) -> State:
        """PLAIN-3."""
        return "out" if who.hp <= 0 else "fighting"

    def damage(
        self, play: PlainPlay, who: Member, amount: int, location: str | None, armour: bool
    ) -> None:
        play.harm(who.id, {HP: amount})
        play.tell("plain.wound", who=who, amount=amount)

    def heal(self, play: PlainPlay, who: Member, amount: int, location: str | None) -> None:
        play.harm(who.id, {HP: -amount})
        play.tell("plain.healed", who=who, amount=amount)

    def check(
        self, play: PlainPlay, who: Member, skill: str, mod: int, difficulty: str | None
    ) -> bool | None:
        return checks.check(play, who, skill, mod, difficulty)

    def skills(self, who: Member) -> Sequence[str]:
        return ()

    def figures(self, fight: PlainFight, who: Member) -> Iterator[Tally]:
        sheet = who.sheet
        if (score := initiative.score(fight, who)) is not None:
            yield Tally(who.id, "initiative", score)
        full = Term("PLAIN-3", sheet.max_hp, Word("unhurt"))
        wounds = Term("PLAIN-3", -who.harmed(HP), msg("wounds"))
        yield fight.tally(who.id, HP, full, wounds, private=True)
        if sheet.defence is not None:
            yield Tally(who.id, "defence", sheet.defence, private=True)
        for name, value in sheet.counters.items():
            yield Tally(who.id, f"counters.{name}", value, private=True)

    def health(self, who: Member) -> float:
        return max(who.hp, 0) / who.sheet.max_hp

    def summary(self, fight: PlainFight, who: Member, numbers: bool) -> Iterator[Value]:
        if (score := initiative.score(fight, who)) is not None:
            yield msg("init {score}", score=score)
        if who.group:
            yield who.sheet.group
        if numbers:
            yield from _numbers(who)

    def unforeseeable(self, fight: PlainFight) -> Text | None:
        return msg("This tracker doesn't know your game's rules, so it can't play the fight out.")


def _numbers(who: Member) -> Iterable[Value]:
    """With the note, which on a foe may be the GM's secret."""
    sheet = who.sheet
    yield msg("{what} {left}/{full}", what=Word(HP), left=who.hp, full=sheet.max_hp)
    if sheet.defence is not None:
        yield msg("{name}: {value}", name=Word("defence"), value=sheet.defence)
    for name, value in sheet.counters.items():
        yield msg("{name}: {value}", name=name, value=value)
    if sheet.note:
        yield sheet.note


SYSTEM = Plain()
