"""The order of play in games where everyone has one turn a round, by initiative."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

from rules.fight.model.effects import end_round, end_turn, start_turn
from rules.fight.model.options import Decision, Option
from rules.fight.model.play import AnyPlay, Play
from rules.fight.model.state import C, Fight
from rules.fight.system import System
from rules.refusal import Refusal, refuse_if
from rules.text import msg, template

# The lowest goes first, and equals share one turn.
Rank: TypeAlias = tuple[int, ...]

INITIATIVE = "initiative"
TURN_WORDING = {"turn.lost": template("{who} can't act this turn.")}


class TurnFight(Fight[C], Generic[C]):
    # Whose turn it is. `acted` keeps anyone from a second one, however the order changes.
    turn: tuple[int, ...] = ()
    # False while a round waits for initiative.
    ordered: bool = False
    newcomers: tuple[int, ...] = ()


T = TypeVar("T", bound=TurnFight[Any])


def finish_turn(play: AnyPlay, ids: Iterable[int]) -> None:
    for id in ids:
        if id in play.fight.turn:
            play.update(turn=tuple(other for other in play.fight.turn if other != id))
            end_turn(play, id)


class OneTurnEach(System[T, C]):
    @abstractmethod
    def ranks(self, fight: T) -> Mapping[int, Rank]:
        """Of everyone who has an initiative."""

    @abstractmethod
    def roll_initiative(self, play: Play[T, C], who: C, mod: int) -> None: ...

    @abstractmethod
    def turn_decisions(self, fight: T) -> Sequence[Decision]: ...

    @abstractmethod
    def decision_options(self, fight: T, decision: Decision) -> Sequence[Option]:
        """The options of one of `turn_decisions`."""

    def rollers(self, fight: T) -> list[C]:
        """Who still has to roll initiative."""
        ranks = self.ranks(fight)
        return [c for c in fight.standing if c.id not in ranks]

    def rolls_on_entry(self, fight: T) -> bool:
        """Whether a newcomer's initiative is rolled at once, unasked."""
        return fight.ordered

    def take_places(self, play: Play[T, C], ids: Sequence[int]) -> None:
        """These have got their places in this round's order."""

    def open_turn(self, play: Play[T, C], who: C) -> None:
        """His turn has started, whether or not he can act."""

    def keeps_turn(self, fight: T, who: C) -> bool:
        return who.can_act

    def interruption(self, fight: T) -> Decision | None:
        """A decision that holds up all else, in a round or between two."""
        return None

    def start_round(self, play: Play[T, C]) -> None:
        play.update(turn=(), ordered=False)

    def abandon(self, play: Play[T, C]) -> None:
        finish_turn(play, play.fight.turn)

    def joined(self, play: Play[T, C], who: C) -> None:
        play.update(newcomers=(*play.fight.newcomers, who.id))

    def advance(self, play: Play[T, C]) -> None:
        self._admit(play)
        while play.fight.playing and not self.interruption(play.fight) and self._move_on(play):
            pass

    def decisions(self, fight: T) -> Sequence[Decision]:
        if interruption := self.interruption(fight):
            return [interruption]
        if not fight.playing:
            return []
        if fight.ordered:
            return self.turn_decisions(fight)
        prompt = msg("Roll initiative.")
        return [
            Decision(c.id, INITIATIVE, prompt, (INITIATIVE,), together=True, unasked=not c.can_act)
            for c in self.rollers(fight)
        ]

    def options(self, fight: T, decision: Decision) -> Sequence[Option]:
        if decision.kind != INITIATIVE:
            return self.decision_options(fight, decision)
        roll = Option(
            INITIATIVE,
            lambda play, args: self.roll_initiative(play, play[decision.who], args["mod"]),
            label=msg("Roll initiative"),
            takes_mod=True,
        )
        return [roll]

    def already_rolled(self, fight: T, who: C, rule: str) -> Refusal | None:
        reason = msg("{who} already has an initiative.", who=who.ref)
        return refuse_if(who.id in self.ranks(fight), rule, reason)

    def order(self, fight: T) -> Sequence[int]:
        ranks = self.ranks(fight)
        return sorted((c.id for c in fight.standing if c.id in ranks), key=ranks.__getitem__)

    def up_next(self, fight: T) -> int | None:
        if not (fight.playing and fight.ordered):
            return None
        acted = set(fight.acted)
        return next((id for id in self.order(fight) if id not in acted and fight[id].can_act), None)

    def _admit(self, play: Play[T, C]) -> None:
        """A newcomer acts in this round only if his initiative is still to come."""
        newcomers = play.fight.newcomers
        rollers = self.rollers(play.fight) if self.rolls_on_entry(play.fight) else []
        for who in rollers:
            self.roll_initiative(play, who, 0)
        if not (newcomers or rollers):
            return
        self.take_places(play, [*newcomers, *(who.id for who in rollers)])
        fight, ranks = play.fight, self.ranks(play.fight)
        now = ranks.get(fight.turn[0], ()) if fight.turn else ()
        late = [id for id in newcomers if ranks.get(id, now) < now]
        play.update(newcomers=(), acted=(*fight.acted, *late))

    def _move_on(self, play: Play[T, C]) -> bool:
        """Takes one step towards the next turn. False once someone must decide."""
        fight = play.fight
        if not fight.ordered:
            if self.rollers(fight):
                return False
            self.take_places(play, [c.id for c in fight.present])
            play.update(ordered=True)
        elif over := [id for id in fight.turn if not self.keeps_turn(fight, fight[id])]:
            finish_turn(play, over)
        elif called := self._called(fight):
            self._start_turn(play, called)
        elif fight.turn:
            return False
        else:
            end_round(play)
        return True

    def _called(self, fight: T) -> list[int]:
        """Those whose turn is next, or who belong to the present one and aren't in it yet."""
        ranks, acted = self.ranks(fight), set(fight.acted)
        waiting = [c.id for c in fight.standing if c.id not in acted and c.id in ranks]
        first = min((ranks[id] for id in waiting), default=None)
        now = ranks.get(fight.turn[0]) if fight.turn else first
        return [id for id in waiting if ranks[id] == now]

    def _start_turn(self, play: Play[T, C], ids: Sequence[int]) -> None:
        play.update(turn=(*play.fight.turn, *ids))
        for id in ids:
            start_turn(play, id)
        for id in ids:
            self.open_turn(play, play[id])
            if not (play[id].surprised or self.keeps_turn(play.fight, play[id])):
                play.tell("turn.lost", who=play[id])
