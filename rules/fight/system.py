"""What the core asks of a game system."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic

from rules.fight.model.options import Decision, Option
from rules.fight.model.play import Play
from rules.fight.model.state import AnyFight, Blow, C, Effect, F, Move, State
from rules.fight.model.tally import Tally
from rules.refusal import Refusal
from rules.sheets.derived import Sheets
from rules.sheets.fields import Field
from rules.sheets.stats import StatValue
from rules.text import Code, Text, Value, msg


class System(ABC, Generic[F, C]):
    name: ClassVar[str]
    fight_type: type[F]
    combatant_type: type[C]
    # Built on a form that includes the core's fields: see `sheet_form`.
    sheets: ClassVar[Sheets[Any]]
    switches: ClassVar[tuple[Field, ...]] = ()
    # Ready-made foes: a name and its stats.
    foes: ClassVar[Mapping[str, str]] = {}
    # The practice table's duel: the player's fighter first, as names and stats.
    duel: ClassVar[Mapping[str, str]]
    # A template for each kind of event.
    wording: ClassVar[Mapping[str, str]]
    # Every `Word` that it shows or accepts beyond its fields and their values.
    words: ClassVar[tuple[str, ...]] = ()
    # Other names for actions, such as the players' own.
    action_aliases: ClassVar[Mapping[str, str]] = {}

    # The rules run from PREFIX-1 to PREFIX-count; `ignore` can drop the `droppable` ones.
    rule_prefix: ClassVar[str]
    rule_count: ClassVar[int]
    droppable: ClassVar[frozenset[str]] = frozenset()
    # The rules that say whose turn it is, and that those out of the fight don't act.
    turn_rule: ClassVar[str]
    out_rule: ClassVar[str]

    surprise: ClassVar[Effect] = Effect(
        name="surprised", builtin=True, skip_turn=True, no_defence=True
    )
    # Where `/gm damage` and `/gm heal` can be placed, and how hard a check can be.
    locations: ClassVar[tuple[str, ...]] = ()
    difficulties: ClassVar[tuple[str, ...]] = ()
    # The largest modifier that a picker offers. A command takes any.
    largest_mod: ClassVar[int] = 50

    def __init__(self) -> None:
        base: type[AnyFight] = self.fight_type
        base.system = self

    # The order of play

    @abstractmethod
    def start_round(self, play: Play[F, C]) -> None:
        """Opens round `play.fight.round`."""

    @abstractmethod
    def advance(self, play: Play[F, C]) -> None:
        """Plays on until someone must decide, or calls `end_round`.

        It runs after every move and every act of the GM, in a round or between two, so it must
        drop what no longer makes sense: anyone may have left, fallen or changed.
        """

    @abstractmethod
    def abandon(self, play: Play[F, C]) -> None:
        """Drops everything pending, unrolled, because the GM forces a new round."""

    @abstractmethod
    def decisions(self, fight: F) -> Sequence[Decision]: ...

    @abstractmethod
    def options(self, fight: F, decision: Decision) -> Sequence[Option]:
        """Every action that belongs to the decision, the barred ones too."""

    @abstractmethod
    def turn_options(self, fight: F, who: C) -> Sequence[Option]:
        """What he could do if it were his turn: for the GM's `free`, and for queued moves."""

    def anytime(self, fight: F, who: C) -> Sequence[Option]:
        """Options that he has without being asked. They don't hold up play."""
        return ()

    def withholds(self, fight: F, who: C, action: str) -> Refusal | None:
        """The rule that keeps an action from him, if one says more than "not now"."""
        return None

    def choose(self, fight: F, decision: Decision) -> Move | None:
        """The autopilot's move, where the worthiest shortcut isn't enough to go by."""
        return None

    def joined(self, play: Play[F, C], who: C) -> None:
        """Fits a newcomer into the order of play."""

    # Sheets and wounds

    def check_sheet(self, sheet: Any) -> Iterable[Refusal | None]:
        """What is impossible about a sheet, such as gear that can't be combined."""
        return ()

    def set_live(self, play: Play[F, C], who: C, field: str, value: StatValue) -> None:
        """Sets one of the system's fields that are `live="other"`."""
        raise Refusal(msg("{field} can't be set now.", field=Code(field)))

    @abstractmethod
    def state_by_wounds(self, fight: F, who: C) -> State: ...

    @abstractmethod
    def damage(
        self, play: Play[F, C], who: C, amount: int, location: str | None, armour: bool
    ) -> Mapping[str, int] | None:
        """The GM's damage. The core records it as a blow, with what is returned as aftermath."""

    @abstractmethod
    def heal(self, play: Play[F, C], who: C, amount: int, location: str | None) -> None: ...

    def rest(self, play: Play[F, C], who: C) -> None:
        """A saved character's rest. Without a rule for it, he recovers fully."""
        play.change(who.id, harm={})
        play.tell("rested", who=who)

    def take_back(self, play: Play[F, C], blow: Blow) -> None:
        """Undoes a cancelled blow's `aftermath`. The core has removed its harm and effects."""

    @abstractmethod
    def check(
        self, play: Play[F, C], who: C, skill: str, mod: int, difficulty: str | None
    ) -> bool | None:
        """Rolls and tells a check. Says whether it succeeded, if there is a figure to beat."""

    @abstractmethod
    def skills(self, who: C) -> Sequence[str]:
        """What `check` accepts for him."""

    # What the board shows

    @abstractmethod
    def figures(self, fight: F, who: C) -> Iterable[Tally]:
        """His standing figures. Those of a single roll are in its event."""

    @abstractmethod
    def health(self, who: C) -> float:
        """From 1 when unhurt to 0 when he falls."""

    @abstractmethod
    def summary(self, fight: F, who: C, numbers: bool) -> Iterable[Value]:
        """His line on the board. Without `numbers`, nothing in it may tell his health."""

    @abstractmethod
    def order(self, fight: F) -> Sequence[int]:
        """The present order of play."""

    def stage(self, fight: F) -> Value | None:
        """Where the round stands, such as its slot or phase."""
        return None

    def up_next(self, fight: F) -> int | None:
        return None

    def notes(self, fight: F) -> Iterable[Text]:
        """Further lines for the board."""
        return ()

    def unforeseeable(self, fight: F) -> Text | None:
        """Why the autopilot can't play this fight out, if it can't."""
        return None
