"""The movement phase, on foot and mounted (RM-8, RM-23, RM-27)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from rules.fight.decisions.targets import targets
from rules.fight.model.options import Args, Number, Option, Param, Pick, Shortcut
from rules.fight.model.tally import Tally, Term
from rules.fight.toolkit.bookkeeping import note
from rules.refusal import Refusal, refuse_if
from rules.systems.rolemaster import conditions, contact, early_shot, load, rolls
from rules.systems.rolemaster.bonuses import half_up
from rules.systems.rolemaster.state import Charge, Fighter, RmFight, RmPlay, finish, remember
from rules.text import Value, Word, msg, plural

# The order in which they resolve.
ACTIONS = ("retreat", "tumble-attack", "move", "run", "ride", "step", "tumble-evade")
# A rider may try for more than the horse can do, and then falls short.
_FAR_RIDE = 40
_TARGET_BUTTONS = 4


@dataclass(frozen=True)
class Mover:
    fight: RmFight
    who: Fighter

    @cached_property
    def full_move(self) -> Tally:
        """The quads of one move: the horse's, or the fighter's, which haste doubles (RM-12)."""
        who = self.who
        if who.mount:
            quads = load.quads_at(who.mount.baserate)
            return Tally(who.id, "quads", quads, (Term("RM-1", quads, Word("mount")),))
        own = load.quads(self.fight, who)
        return own.then("RM-12", own.total * 2, Word("haste")) if who.sheet.haste else own

    @property
    def pace(self) -> int:
        return self.full_move.total

    def options(self) -> list[Option]:
        return [
            self._walk("move", self.pace),
            self._ride(),
            self._walk("retreat", half_up(self.pace / 2)),
            self._walk("run", 2 * self.pace),
            self._walk("step", 1),
            self._walk("tumble-attack", self.pace),
            self._walk("tumble-evade", self.pace),
        ]

    def last_step(self) -> Option:
        """Returns the option of a step for someone who has answered, with movement left (RM-8)."""
        now = self.who.now
        left = self.pace if set(now.did).isdisjoint(ACTIONS) else now.movement_left
        spent = refuse_if(not left, "RM-8", msg("No movement is left."))
        return self._walk("step", 1, spent)

    def _walk(self, action: str, most: int, blocker: Refusal | None = None) -> Option:
        tumbles = action.startswith("tumble")

        def params(args: Args) -> Iterator[Param]:
            above = Refusal(msg("That goes at most {quads}.", quads=_quads(most)), "RM-8")
            yield Number("amount", min(most, 1), most, most, _quads, above=above)
            yield self._target()
            if tumbles:
                yield rolls.pick_difficulty()

        def perform(play: RmPlay, args: Args) -> None:
            met = None if action in ("retreat", "tumble-evade") else args["target"]
            made = self._tumble(play, action, args) if tumbles else action
            self._go(play, made, args["amount"], met, self._allowance(action))

        def shortcuts() -> Iterator[Shortcut]:
            if action == "retreat":
                yield Shortcut("", Word(action))
            elif action == "move":
                for foe in self._nearest():
                    yield Shortcut(str(foe.id), _label(action, foe.ref), {"target": foe.id})
                yield self._all_the_way(action)

        rides = self.who.mount and action not in ("retreat", "step")
        blockers = (blocker, refuse_if(rides, "RM-23", msg("A rider moves with `ride`.")))
        option = Option(action, perform, None, params, shortcuts, blocked_by=blockers)
        return replace(option, takes_mod=tumbles, in_menu=action not in ("move", "retreat"))

    def _allowance(self, action: str) -> Tally:
        """Returns the movement that an action is paid from. A step uses up what there is."""
        if action == "step":
            return Tally(self.who.id, "quads", 1, (Term("RM-8", 1, Word(action)),))
        if action == "run":
            return self.full_move.then("RM-8", 2 * self.pace, Word(action))
        return self.full_move

    def _tumble(self, play: RmPlay, action: str, args: Args) -> str:
        """Rolls a tumble, and returns the action that it counts as (RM-8)."""
        band = rolls.manoeuvre(play, self.who, "tumbling", args["how"], args["mod"])
        if band.result not in rolls.FAILURES:
            return action
        play.tell("rm.tumble_fails", who=self.who)
        return "move"

    def _nearest(self) -> list[Fighter]:
        return contact.nearest_first(self.who, self.fight.foes(self.who))[:_TARGET_BUTTONS]

    def _all_the_way(self, action: str) -> Shortcut:
        return Shortcut("far", _label(action, _quads(self.pace)), why=(self.full_move,))

    def _ride(self) -> Option:
        def params(args: Args) -> Iterator[Param]:
            yield Number("amount", 1, max(4 * self.pace, _FAR_RIDE), max(self.pace, 1), _quads)
            yield self._target()
            yield rolls.pick_difficulty()

        def shortcuts() -> Iterator[Shortcut]:
            for foe in self._nearest():
                args = {"target": foe.id, "amount": self.pace + 1}
                yield Shortcut(f"c{foe.id}", msg("Charge {target}", target=foe.ref), args)
            yield self._all_the_way("ride")

        reason = msg("{who} has no mount.", who=self.who.ref)
        blocker = refuse_if(not self.who.mount, "RM-23", reason)
        return Option(
            "ride", self._gallop, None, params, shortcuts, blocked_by=(blocker,), takes_mod=True
        )

    def _gallop(self, play: RmPlay, args: Args) -> None:
        """Rides. With a rank in Riding, the horse's baserate takes no roll (RM-23)."""
        who, wanted, band = self.who, args["amount"], None
        start = len(play.events)
        if wanted > self.pace or not who.sheet.skill("riding").ranks:
            band = rolls.manoeuvre(play, who, "riding", args["how"], args["mod"])
        play.show_as("small", since=start)
        dice, play.events[start:] = play.events[start:], []
        limit = Tally(who.id, "ride_limit", self.pace, (Term("RM-23", self.pace, Word("mount")),))
        if band:
            limit = limit.then("RM-23", int(self.pace * band.pace), Word(band.result))
        remember(play, who.id, ride_limit=limit.total)
        target = args["target"] if wanted <= limit.total else None
        self._go(play, "ride", min(wanted, limit.total), target, limit)
        if wanted > limit.total:
            play.tell("rm.blunder" if band is rolls.BANDS[-1] else "rm.falls_short", who=who)
        play.events += dice
        if band and target and wanted > self.pace:  # RM-27
            charge = Charge(target=target, bonus=band.charge, polearm_bonus=band.polearm_charge)
            note(play, who.id, charge=charge)
            bonus = band.polearm_charge if who.weapon.kind == "polearm" else band.charge
            why = Tally(who.id, "charge", bonus, (Term("RM-27", bonus, Word(band.result)),))
            # Naming both keeps the line from the channel if either is hidden.
            play.tell_small("rm.charge", why, bonus=bonus, who=who, target=play[target])

    def _go(self, play: RmPlay, action: str, quads: int, met: int | None, most: Tally) -> None:
        who, now = self.who, play[self.who.id].now
        if not play.free:
            left = max(most.total - quads, 0)
            note(play, who.id, did=(*now.did, action), moved=now.moved + quads, movement_left=left)
            finish(play, who.id, "movement")
        told: dict[str, Value] = {"who": who.ref, "action": Word(action), "quads": _quads(quads)}
        # The channel sees the move, but not someone hidden at its end.
        if met is None or (play[met].hidden and not who.hidden):
            play.tell("rm.moves", most, **told)
        if met is not None:
            contact.make(play, who.id, met)
            play.tell("rm.moves.to", most, target=play[met], **told)

    def _target(self) -> Pick:
        return Pick("target", targets(self.fight, self.who), optional=True, combatants=True)


def may_still_step(fight: RmFight, who: Fighter) -> bool:
    """Whether the fighter has answered the movement phase, and the attacks haven't begun (RM-8)."""
    if fight.phase != "attack":
        return fight.phase != "non-attack" and "movement" in who.now.done
    called = (fight[id].now for id in fight.called)
    return not any(now.wave or now.mount_attacked or "attack" in now.done for now in called)


def flight_blockers(fight: RmFight, who: Fighter) -> Iterator[Refusal | None]:
    """Yields what keeps a fighter from fleeing (RM-8)."""
    for state in (conditions.STUNNED, "prone", "down"):
        if conditions.has(who, state):
            yield Refusal(msg("{who} can't flee ({why}).", who=who.ref, why=Word(state)), "RM-20")
    if not Mover(fight, who).pace:
        yield Refusal(msg("No movement is left."), "RM-9")
    if fight.phase != "attack" and who.now.closed_on:
        reason = msg("A foe has made contact, so {who} can flee only on their turn.", who=who.ref)
        yield Refusal(reason, "RM-9")
    if fight.turn == who.id and who.now.wave >= fight.wave:
        yield Refusal(msg("Fleeing takes one's own turn."), "RM-9")
    if early_shot.targets(fight, who):
        yield early_shot.only_a_shot()


def _label(action: str, where: Value) -> Value:
    return msg("{action} → {where}", action=Word(action), where=where)


def _quads(count: int) -> Value:
    return plural("{n} quad", "{n} quads", count)
