"""The movement phase, on foot and mounted (RM-8, RM-23, RM-27)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from rules.fight.decisions.targets import engaged_first, targets
from rules.fight.model.options import Args, Number, Option, Param, Pick, Shortcut
from rules.fight.model.tally import Tally, Term
from rules.fight.toolkit.bookkeeping import note
from rules.refusal import Refusal, refuse_if
from rules.systems.rolemaster import load, rolls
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
    def pace(self) -> int:
        """The quads of one move: the horse's, or the fighter's, which haste doubles (RM-12)."""
        if mount := self.who.mount:
            return load.quads_at(mount.baserate)
        return load.quads(self.fight, self.who).total * (2 if self.who.sheet.haste else 1)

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
        """Returns the option of a step after a move, for someone with movement left (RM-8)."""
        spent = refuse_if(not self.who.now.movement_left, "RM-8", msg("No movement is left."))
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
            contact = None if action in ("retreat", "tumble-evade") else args["target"]
            self._go(play, action, args["amount"], contact, self.pace if action == "move" else 0)
            if tumbles:
                rolls.manoeuvre(play, self.who, "tumbling", args["how"], args["mod"])

        def shortcuts() -> Iterator[Shortcut]:
            if action == "retreat":
                yield Shortcut("", Word(action))
            elif action == "move":
                for foe in engaged_first(self.who, self.fight.foes(self.who))[:_TARGET_BUTTONS]:
                    yield Shortcut(str(foe.id), _label(action, foe.ref), {"target": foe.id})
                yield Shortcut("far", _label(action, _quads(self.pace)))

        rides = self.who.mount and action not in ("retreat", "step")
        blockers = (blocker, refuse_if(rides, "RM-23", msg("A rider moves with `ride`.")))
        option = Option(action, perform, None, params, shortcuts, blocked_by=blockers)
        return replace(option, takes_mod=tumbles, in_menu=action not in ("move", "retreat"))

    def _ride(self) -> Option:
        def params(args: Args) -> Iterator[Param]:
            yield Number("amount", 1, max(4 * self.pace, _FAR_RIDE), max(self.pace, 1), _quads)
            yield self._target()
            yield rolls.pick_difficulty()

        def shortcuts() -> Iterator[Shortcut]:
            for foe in engaged_first(self.who, self.fight.foes(self.who))[:_TARGET_BUTTONS]:
                args = {"target": foe.id, "amount": self.pace + 1}
                yield Shortcut(f"c{foe.id}", msg("Charge {target}", target=foe.ref), args)
            yield Shortcut("far", _label("ride", _quads(self.pace)))

        reason = msg("{who} has no mount.", who=self.who.ref)
        blocker = refuse_if(not self.who.mount, "RM-23", reason)
        return Option(
            "ride", self._gallop, None, params, shortcuts, blocked_by=(blocker,), takes_mod=True
        )

    def _gallop(self, play: RmPlay, args: Args) -> None:
        """Rides. With a rank in Riding, the horse's baserate takes no roll (RM-23)."""
        who, wanted, band = self.who, args["amount"], None
        if wanted > self.pace or not who.sheet.skill("riding").ranks:
            band = rolls.manoeuvre(play, who, "riding", args["how"], args["mod"])
        limit = Tally(who.id, "ride_limit", self.pace, (Term("RM-23", self.pace, Word("mount")),))
        if band:
            limit = limit.then("RM-23", int(self.pace * band.pace), Word(band.result))
        remember(play, who.id, ride_limit=limit.total)
        target = args["target"] if wanted <= limit.total else None
        self._go(play, "ride", min(wanted, limit.total), target, self.pace, limit)
        if wanted > limit.total:
            play.tell("rm.blunder" if band is rolls.BANDS[-1] else "rm.falls_short", who=who)
        elif band and target and wanted > self.pace:  # RM-27
            charge = Charge(target=target, bonus=band.charge, polearm_bonus=band.polearm_charge)
            note(play, who.id, charge=charge)
            bonus = band.polearm_charge if who.weapon.kind == "polearm" else band.charge
            play.tell("rm.charge", bonus=bonus)

    def _go(
        self, play: RmPlay, action: str, quads: int, contact: int | None, pace: int, *why: Tally
    ) -> None:
        who, now = self.who, play[self.who.id].now
        if not play.free:
            left = max(pace - quads, 0)
            note(play, who.id, did=(*now.did, action), moved=now.moved + quads, movement_left=left)
            finish(play, who.id, "movement")
        told: dict[str, Value] = {"who": who.ref, "action": Word(action), "quads": _quads(quads)}
        if contact is None:
            play.tell("rm.moves", *why, **told)
        else:
            note(play, contact, contacted_by=(*play[contact].now.contacted_by, who.id))
            play.tell("rm.moves.to", *why, target=play[contact], **told)

    def _target(self) -> Pick:
        return Pick("target", targets(self.fight, self.who), optional=True, combatants=True)


def _label(action: str, where: Value) -> Value:
    return msg("{action} → {where}", action=Word(action), where=where)


def _quads(count: int) -> Value:
    return plural("{n} quad", "{n} quads", count)
