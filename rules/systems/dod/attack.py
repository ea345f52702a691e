"""Declaring an attack."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rules.fight import options
from rules.fight.arguments import Reader
from rules.fight.options import Args, Choice, Option, Param, Pick, Preview, Shortcut, barred
from rules.fight.refusal import Refusal, refuse_if
from rules.systems.dod import aiming, items, rolls
from rules.systems.dod.body import LOCATIONS, aim_cost
from rules.systems.dod.gear import Weapon
from rules.systems.dod.state import (
    Attack,
    DodFight,
    DodPlay,
    Fighter,
    Interrupt,
    Payment,
    note,
    pop,
    push,
)
from rules.text import Value, Word, msg

MOST_TARGET_BUTTONS = 8


@dataclass(frozen=True)
class Attacker:
    """One fighter's chance to attack, on his turn or in an `interrupt`."""

    fight: DodFight
    who: Fighter
    pays: Payment | None
    interrupt: Interrupt | None = None

    @cached_property
    def weapons(self) -> dict[str, Weapon]:
        return items.weapons(self.fight, self.who)

    @cached_property
    def weapon_choices(self) -> list[Choice]:
        return [
            Choice(name, items.choice_label(name, weapon), tuple(self._weapon_bars(weapon)))
            for name, weapon in self.weapons.items()
        ]

    def option(self) -> Option:
        refusals = [barred(self.fight, choice.bars) for choice in self.weapon_choices]
        return Option(
            options.ATTACK,
            self._declare,
            params=self._params,
            shortcuts=self._shortcuts,
            preview=self._preview,
            bars=(
                None if self.interrupt else options.no_target(self.fight, self.who),
                refusals[0] if all(refusals) else None,
            ),
            takes_mod=True,
        )

    def declared(self, args: Args) -> Attack:
        named = args["target"]
        targets = named if isinstance(named, tuple) else (named,)
        how = args.get("how", "normal")
        return Attack(
            by=self.who.id,
            targets=targets * 2 if how == "double" and len(targets) == 1 else targets,
            weapon=args["weapon"],
            how=how,
            aim="opening" if how == "sweep" else args.get("aim"),
            position=args.get("position", "front"),
            range=args.get("range", "short"),
            mod=args.get("mod", 0),
            aimed=self.who.aimed if self.who.aiming_at == targets[0] else 0,
            pays="all" if how == "sweep" and self.pays else self.pays,
            may_be_forestalled=self.interrupt is None,
        )

    def _weapon_bars(self, weapon: Weapon) -> Iterator[Refusal | None]:
        yield from items.hindrances(self.who, weapon)
        yield items.neglects_other_hand(self.fight, self.who, weapon)
        yield refuse_if(weapon.ranged and self.who.now.shot, "DOD-18", msg("One shot a round."))
        if self.interrupt and self.interrupt.kind == "first":
            pending = next(f for f in reversed(self.fight.frames) if isinstance(f, Attack))
            yield outreach_bar(self.fight, pending, weapon)

    def _params(self, args: Args) -> Iterator[Param]:
        aliases = items.slot_aliases(self.weapons)
        yield Pick("weapon", self.weapon_choices, next(iter(self.weapons)), aliases=aliases)
        weapon = self.weapons[args["weapon"]]
        if not weapon.ranged:
            yield Pick("how", list(self._manners(weapon)), "normal")
        how = args.get("how", "normal")
        yield self._target({"sweep": max(self.who.budget.left, 1), "double": 2}.get(how))
        named = args["target"]
        target = self.fight[named[0] if isinstance(named, tuple) else named]
        yield Pick("position", [Choice(name) for name in aiming.POSITIONS], "front")
        if weapon.ranged:
            yield Pick("range", _RANGES, "short")
        if how in ("normal", "double") and not target.simple_body:
            yield self._aim(weapon, target, args["position"])

    def _manners(self, weapon: Weapon) -> Iterator[Choice]:
        who = self.who
        yield Choice("normal")
        yield Choice("look", msg("see the opening first"))
        yield Choice("wild")
        sweeps = weapon.kind in ("sword", "axe") or (
            weapon.kind == "polearm" and weapon.length <= 1
        )
        unfit = refuse_if(not sweeps, "DOD-20", msg("Only swords, axes and short polearms sweep."))
        late = who.budget.spent or self.pays not in ("regular", None) or self.interrupt
        yield Choice(
            "sweep",
            bars=(unfit, refuse_if(late, "DOD-20", msg("A sweep takes all of a round's actions."))),
        )
        again = refuse_if(who.now.doubled, "DOD-28", msg("One double strike a round."))
        yield Choice("double", bars=(needs_skill(who, "double_strike"), again))

    def _target(self, most: int | None) -> Pick:
        if self.interrupt:
            foe = self.fight[self.interrupt.against]
            rule = "DOD-11" if self.interrupt.kind == "first" else "DOD-12"
            other = (Refusal(msg("This attack can only be against {foe}.", foe=foe.ref), rule),)
            choices = [
                choice._replace(bars=() if choice.value == foe.id else other)
                for choice in options.targets(self.fight, self.who)
            ]
            return Pick("target", choices, foe.id, combatants=True, most=most)
        pick = options.pick_target(self.fight, self.who, most)
        default = self.who.now.facing or self.who.aiming_at
        if default and self.fight[default].fighting:
            return Pick("target", pick.choices, default, combatants=True, most=most)
        return pick

    def _aim(self, weapon: Weapon, target: Fighter, position: str) -> Pick:
        places = [Choice(location) for location in LOCATIONS]
        if weapon.ranged:
            return Pick("aim", [Choice("random"), *places], "random")
        if self.who.now.facing == target.id and aiming.closed_by(self.fight, target, position):
            return Pick("aim", places)
        return Pick("aim", [Choice("opening"), *places], "opening")

    def _declare(self, play: DodPlay, args: Args) -> None:
        attack = self.declared(args)
        if play.free:
            attack = attack.but(pays=None, free=True, may_be_forestalled=False)
        target = play[attack.targets[0]]
        if not self.weapons[attack.weapon].ranged:
            for id in attack.targets:
                aiming.look(play, attack.by, play[id], attack.position)
        closed = attack.aim == "opening" and aiming.closed_by(play.fight, target, attack.position)
        if not play.free and (attack.how == "look" or (closed and attack.how != "sweep")):
            self._face(play, target, attack)
            return
        if attack.how == "look" or (closed and attack.how != "sweep"):
            # Out of turn there is nobody to ask: he takes the opening, or the easiest spot.
            easiest = max(LOCATIONS, key=lambda part: aim_cost(part, target.sheet.hand))
            shown = aiming.opening(play.fight, play[attack.by], target, attack.position)
            attack = attack.but(
                how="normal" if attack.how == "look" else attack.how, aim=shown or easiest
            )
        if self.interrupt:
            pop(play)
        note(play, attack.by, facing=None)
        push(play, attack)
        names = tuple(play[id].ref for id in dict.fromkeys(attack.targets))
        how = aiming.described(play.fight, attack)
        play.tell("dod.attack", who=play[attack.by], targets=names, how=how)

    def _face(self, play: DodPlay, target: Fighter, attack: Attack) -> None:
        """DOD-14: he sees the opening, or that there is none, and then chooses how to strike."""
        note(play, attack.by, facing=target.id)
        play.change(attack.by, last_attack=self.who.last_attack)
        if aiming.closed_by(play.fight, target, attack.position):
            play.tell("dod.no_opening", target=target)

    def _preview(self, args: Args) -> Preview:
        attack = self.declared(args)
        cl = aiming.chance(self.fight, attack)
        names = tuple(self.fight[id].ref for id in dict.fromkeys(attack.targets))
        if attack.how == "look":
            return Preview(msg("Attack {target}", target=names))
        location = aiming.spot(self.fight, attack)
        detail = location or (attack.how if attack.how != "normal" else None)
        what: Value = (*names, Word(detail)) if detail else names
        return Preview(
            msg("Attack {target} {chance}%", target=what, chance=rolls.percent(cl)), (cl,)
        )

    def _shortcuts(self) -> Iterator[Shortcut]:
        option, reader = self.option(), Reader(self.fight)
        for key, given in self._plans():
            if args := reader.fits(option, given):
                label, why = self._preview(args)
                yield Shortcut(key, label, args, why)

    def _plans(self) -> Iterator[tuple[str, Args]]:
        fight, who = self.fight, self.who
        facing = who.now.facing and fight[who.now.facing]
        if facing and facing.fighting:
            spots = ["opening", "head"]
            if not aiming.opening(fight, who, facing, "front"):
                spots = sorted(LOCATIONS, key=lambda part: -aim_cost(part, facing.sheet.hand))[:2]
                spots += ["chest", "head"]
            elif who.now.openings[facing.id] == "head":
                spots.pop()
            yield from ((spot, {"target": facing.id, "aim": spot}) for spot in spots)
            yield "wild", {"target": facing.id, "how": "wild"}
            return
        foes = [fight[self.interrupt.against]] if self.interrupt else fight.foes(who)
        ready = next((c for c in self.weapon_choices if not barred(fight, c.bars)), None)
        melee = ready is not None and not self.weapons[str(ready.value)].ranged
        for foe in foes[:MOST_TARGET_BUTTONS]:
            unseen = melee and not foe.simple_body and not aiming.opening(fight, who, foe, "front")
            yield str(foe.id), {"target": foe.id, "how": "look" if unseen else None}


_RANGES = (
    Choice("short", msg("up to half range")),
    Choice("medium", msg("beyond half range")),
    Choice("long", msg("beyond three quarters")),
)


def outreach_bar(fight: DodFight, attack: Attack, weapon: Weapon) -> Refusal | None:
    """DOD-11: only a longer melee weapon strikes first."""
    theirs = items.weapons(fight, fight[attack.by]).get(attack.weapon)
    longer = theirs and not (theirs.ranged or weapon.ranged) and weapon.length > theirs.length
    return refuse_if(not longer, "DOD-11", msg("Only a longer melee weapon can strike first."))


def needs_skill(who: Fighter, skill: str) -> Refusal | None:
    reason = msg("{who} lacks the skill {skill}.", who=who.ref, skill=Word(skill))
    return refuse_if(skill not in who.sheet.skills, "DOD-28", reason)
