"""A fight as an immutable value. Each system subclasses `Combatant` and `Fight`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeAlias, TypeVar

from rules.fight.model.tally import GM_RULE, Tally, Term
from rules.frozen import Frozen
from rules.sheets.stats import Change, Stats, StatValue
from rules.text import Value, Who, Word, msg

if TYPE_CHECKING:
    from rules.fight.system import System

State: TypeAlias = Literal["fighting", "out", "dead", "fled", "surrendered", "away"]
Argument: TypeAlias = int | str | tuple[int, ...] | None

PARTY = "party"
FOES = "foes"


class Effect(Frozen):
    """Lasts through `last_round`, or to the `edge` of `anchor`'s turn, or else until removed."""

    name: str
    builtin: bool = False
    changes: tuple[Change, ...] = ()
    skip_turn: bool = False
    no_defence: bool = False
    attack_mod: int = 0
    defence_mod: int = 0
    last_round: int | None = None
    anchor: int | None = None
    edge: Literal["start", "end"] = "start"
    blow: int | None = None

    @property
    def label(self) -> Value:
        return Word(self.name) if self.builtin else self.name


class Move(Frozen):
    action: str
    args: dict[str, Argument] = {}


class Sealed(Move):
    """A secret choice, and the step in which it was made."""

    step: int


class Blow(Frozen):
    """What one blow did, so that the GM can take it back. `aftermath` is the system's own."""

    number: int
    round: int
    by: int | None
    target: int
    harm: dict[str, int]
    aftermath: dict[str, int] = {}
    cancelled: bool = False


class Asked(Frozen):
    """An open decision's identity: what it is about, and the step that opened it."""

    key: str
    step: int


class Combatant(Frozen):
    id: int
    name: str
    side: str
    stats: Stats = ()
    # Counters of all lasting damage. They outlive the fight on a saved character.
    harm: dict[str, int] = {}
    effects: tuple[Effect, ...] = ()
    state: State = "fighting"
    # The state that his wounds alone give; `state` follows it only when it changes.
    by_wounds: State = "fighting"
    hidden: bool = False
    # The removed stay as `away`, so that nothing refers to a missing id.
    removed: bool = False
    # The GM's modifiers to the next roll of each purpose.
    mods: dict[str, int] = {}
    last_attack: dict[str, Argument] | None = None
    queued: Move | None = None

    @property
    def ref(self) -> Who:
        return Who(self.id, self.name, self.hidden)

    @property
    def fighting(self) -> bool:
        return self.state == "fighting"

    @property
    def gone(self) -> bool:
        """No longer there to be struck."""
        return self.state in ("fled", "away")

    @property
    def can_act(self) -> bool:
        return self.state == "fighting" and not any(e.skip_turn for e in self.effects)

    @property
    def can_defend(self) -> bool:
        return self.state == "fighting" and not any(e.no_defence for e in self.effects)

    @property
    def surprised(self) -> bool:
        return any(e.builtin and e.name == "surprised" for e in self.effects)

    @property
    def simple_body(self) -> bool:
        return self.stat("body") == "simple"

    def immune(self, to: Literal["bleeding", "stun", "pain"]) -> bool:
        return to in str(self.stat("immune")).split("+")

    def stat(self, field: str) -> StatValue | None:
        """What was typed for a field, or what an effect sets it to."""
        for effect in reversed(self.effects):
            for change in effect.changes:
                if change.field == field and not change.relative:
                    return change.value
        return next((value for name, value in self.stats if name == field), None)

    def harmed(self, counter: str) -> int:
        return self.harm.get(counter, 0)

    def modifiers(
        self, purpose: str, mod: int = 0, kind: Literal["attack", "defence"] | None = None
    ) -> list[Term]:
        """A roll's terms from outside the rules: the typed `mod`, the GM's, and effects."""
        terms = []
        if mod:
            terms.append(Term(GM_RULE, mod, msg("modifier")))
        if purpose in self.mods:
            terms.append(Term(GM_RULE, self.mods[purpose], msg("the GM's modifier")))
        for effect in self.effects if kind else ():
            amount = effect.attack_mod if kind == "attack" else effect.defence_mod
            if amount:
                terms.append(Term(GM_RULE, amount, effect.label))
        return terms


C = TypeVar("C", bound=Combatant)


class Fight(Frozen, Generic[C]):
    system: ClassVar[System[Any, Any]]

    combatants: dict[int, C] = {}
    switches: dict[str, StatValue] = {}
    ignored: tuple[str, ...] = ()
    round: int = 0
    playing: bool = False
    # Whose turn has started this round.
    acted: tuple[int, ...] = ()
    asked: dict[int, Asked] = {}
    sealed: dict[int, Sealed] = {}
    blows: tuple[Blow, ...] = ()
    next_id: int = 1

    def __getitem__(self, id: int) -> C:
        return self.combatants[id]

    @property
    def present(self) -> list[C]:
        """Everyone who hasn't been removed, in the order of joining."""
        return [c for c in self.combatants.values() if not c.removed]

    @property
    def standing(self) -> list[C]:
        return [c for c in self.combatants.values() if c.state == "fighting"]

    @property
    def decided(self) -> bool:
        """At most one side still stands. In a brawl within one side, one combatant."""
        standing = self.standing
        if self._has_sides():
            return len({c.side for c in standing}) < 2
        return len(standing) < 2

    def foes(self, of: C) -> list[C]:
        """The standing enemies whom he knows of. In a brawl within one side, everyone else."""
        others = [c for c in self.standing if c.id != of.id and not c.hidden]
        return [c for c in others if c.side != of.side] if self._has_sides() else others

    def follows(self, rule: str) -> bool:
        return rule not in self.ignored

    def tally(self, who: int, name: str, *terms: Term | None, private: bool = False) -> Tally:
        """Sums the terms, leaving out those of ignored rules and the zeros after the first."""
        kept = tuple(
            term
            for place, term in enumerate(terms)
            if term and (term.value or not place) and term.rule not in self.ignored
        )
        return Tally(who, name, sum(term.value for term in kept), kept, private)

    def _has_sides(self) -> bool:
        sides = (c.side for c in self.combatants.values() if not c.removed)
        first = next(sides, None)
        return any(side != first for side in sides)


F = TypeVar("F", bound=Fight[Any])
AnyFight: TypeAlias = Fight[Any]
