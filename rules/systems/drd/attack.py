"""Declaring an attack."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rules.fight.decisions.targets import no_target, pick_target
from rules.fight.model.options import ATTACK, Args, Choice, Option, Param, Pick, Preview, Shortcut
from rules.refusal import Refusal
from rules.systems.drd import shields
from rules.systems.drd.actions import Actor
from rules.systems.drd.blow import RANGES, Strike, resolve
from rules.systems.drd.gear import FARTHEST, WEAPON_ALIASES, WEAPONS, Weapon
from rules.systems.drd.state import DrdPlay
from rules.text import Word, msg

MOST_TARGET_BUTTONS = 6
_TOO_FAR = "too-far"
_MANNERS = (
    Choice("normal"),
    Choice("step", msg("with a step")),
    Choice("turn", msg("with a turn")),
)
_MANNER_ALIASES = {"krok": "step", "otočka": "turn"}
_POSITIONS = (Choice("front"), Choice("flank"), Choice("rear"))


@dataclass(frozen=True)
class Attacker:
    actor: Actor

    @cached_property
    def weapons(self) -> dict[str, Weapon]:
        return self.actor.who.weapons

    @cached_property
    def sheltered(self) -> set[int]:
        return shields.sheltered(self.actor.fight, self.actor.who)

    def option(self) -> Option:
        actor = self.actor
        return Option(
            ATTACK,
            self._perform,
            params=self._params,
            shortcuts=self._shortcuts,
            preview=self._preview,
            blocked_by=(actor.blocker(ATTACK), no_target(actor.fight, actor.who)),
            takes_mod=True,
        )

    def strike(self, args: Args) -> Strike:
        fight, who = self.actor.fight, self.actor.who
        weapon, position = self._weapon(args["weapon"]), args.get("position", "front")
        return Strike(
            fight,
            who,
            fight[args["target"]],
            weapon,
            args.get("how", "normal"),
            position,
            args.get("range", "medium"),
            args.get("mod", 0),
            stopped=weapon.missile and position == "front" and args["target"] in self.sheltered,
        )

    def _weapon(self, name: str) -> Weapon:
        own = self.actor.who.sheet.weapon
        return self.weapons.get(name) or (own if own and own.name == name else WEAPONS[name])

    def _params(self, args: Args) -> Iterator[Param]:
        yield pick_target(self.actor.fight, self.actor.who)
        stowed = (Refusal(msg("Changing weapons takes an action: `ready`."), "DRD-5"),)
        choices = [Choice(name, weapon.label) for name, weapon in self.weapons.items()]
        choices += [Choice(name, blocked_by=stowed) for name in WEAPONS if name not in self.weapons]
        yield Pick("weapon", choices, choices[0].value, aliases=WEAPON_ALIASES)
        yield Pick("how", _MANNERS, "normal", aliases=_MANNER_ALIASES)
        yield Pick("position", _POSITIONS, "front")
        if ranges := self._weapon(args["weapon"]).ranges:
            yield _pick_range(ranges)

    def _perform(self, play: DrdPlay, args: Args) -> None:
        self.actor.pay(play, ATTACK)
        resolve(play, self.strike(args))

    def _preview(self, args: Args) -> Preview:
        strike = self.strike(args)
        # An open die makes nothing certain, and only a shield makes anything impossible.
        chance = 0 if strike.stopped else min(max(round(100 * strike.chance()), 1), 99)
        named = (strike.weapon.label,) if len(self.weapons) > 1 else ()
        label = msg("Attack {target} {chance}%", target=(strike.target.ref, *named), chance=chance)
        return Preview(label, (strike.attack(), strike.defence()))

    def _shortcuts(self) -> Iterator[Shortcut]:
        foes = self.actor.fight.foes(self.actor.who)[:MOST_TARGET_BUTTONS]
        few = len(foes) * len(self.weapons) <= MOST_TARGET_BUTTONS
        for place, name in enumerate(list(self.weapons)[: None if few else 1]):
            for foe in foes:
                args: Args = {"target": foe.id, "weapon": name}
                label, why = self._preview(args)
                yield Shortcut(f"{foe.id}.{place}", label, args, why)


@lru_cache(maxsize=64)
def _pick_range(ranges: str) -> Pick:
    """DRD-19: by its name, or as a number of cells."""
    bands = dict(zip(RANGES, map(int, ranges.split("/")), strict=True))
    choices = [
        Choice(band, msg("{band} (up to {cells})", band=Word(band), cells=cells))
        for band, cells in bands.items()
    ]
    beyond = Refusal(
        msg("The longest range of that weapon is {cells}.", cells=bands["long"]), "DRD-19"
    )
    by_cells: Mapping[str, str] = {
        str(cells): next((band for band, most in bands.items() if cells <= most), _TOO_FAR)
        for cells in range(1, FARTHEST + 1)
    }
    return Pick(
        "range", [*choices, Choice(_TOO_FAR, blocked_by=(beyond,))], "medium", aliases=by_cells
    )
