"""TROS-3: declaring an attack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.fight.decisions.targets import targets
from rules.fight.model.options import (
    ATTACK,
    Args,
    Choice,
    Number,
    Option,
    Param,
    Pick,
    Preview,
    Shortcut,
)
from rules.fight.model.tally import Tally, Term
from rules.refusal import Refusal
from rules.systems.tros import body, bouts, odds, pool, reach, rolls
from rules.systems.tros.gear import WEAPON_ALIASES, Weapon
from rules.systems.tros.stance import no_initiative
from rules.systems.tros.state import Attack, Fighter, TrosFight, TrosPlay
from rules.text import Value, Word, msg

HOWS = ("cut", "thrust")
_HOW_ALIASES = {"slash": "cut", "stab": "thrust", "рубящий": "cut", "колющий": "thrust"}
_MOST_BUTTONS = 4


def dice_of(fight: TrosFight, attack: Attack) -> Tally:
    return rolls.count(
        fight,
        attack.by,
        "attack",
        Term("TROS-3", attack.dice, msg("committed")),
        reach.term(reach.penalty_of(fight, attack)),
        Term("TROS-7", -attack.shock, Word("shock")),
        *fight[attack.by].modifiers("attack", attack.mod, "attack"),
    )


def tn_of(fight: TrosFight, attack: Attack) -> int:
    return fight.weapon_of(attack).attack_tn(attack.how)


def roll_of(fight: TrosFight, attack: Attack) -> odds.Roll:
    return odds.Roll(dice_of(fight, attack).total, tn_of(fight, attack))


def described(fight: TrosFight, attack: Attack) -> tuple[Value, ...]:
    """Such as "thrust, head, 5 dice". The weapon is named only if he has several."""
    several = len(fight[attack.by].sheet.weapons) > 1
    weapon = (fight.weapon_of(attack).label,) if several else ()
    aim = () if attack.aim == body.BODY else (body.label(attack.aim),)
    return (*weapon, Word(attack.how), *aim, rolls.in_words(attack.dice))


def declare(play: TrosPlay, attack: Attack) -> None:
    """The GM's free attack interrupts, so it goes first."""
    fight = play.fight
    play.tell(
        "tros.attack",
        who=fight[attack.by],
        targets=fight[attack.target],
        how=described(fight, attack),
    )
    if attack.free:
        play.update(attacks=(attack, *fight.attacks))
        return
    play.update(attacks=(*fight.attacks, attack))
    pool.spend(play, attack.by, attack.dice)
    play.change(attack.by, attacked_at=fight.clock)
    bouts.engage(play, attack.by, attack.target)
    bouts.spend_turn(play, attack.by, attacking=attack.target)


@dataclass(frozen=True, slots=True)
class Attacker:
    """The attacks that `who` can make on `foes` with up to `dice`."""

    fight: TrosFight
    who: Fighter
    foes: Sequence[Fighter]
    dice: int

    def option(self) -> Option:
        def perform(play: TrosPlay, args: Args) -> None:
            declare(play, self.plan(args).but(free=play.free))

        out_of_reach = [self.out_of_reach(foe) for foe in self.foes]
        return Option(
            ATTACK,
            perform,
            params=self.params,
            shortcuts=self.shortcuts,
            preview=self.preview,
            blocked_by=out_of_reach[:1] if all(out_of_reach) else (),
            takes_mod=True,
        )

    def plan(self, args: Args) -> Attack:
        usual = {"weapon": self.who.sheet.weapon.name, "how": "cut", "aim": body.BODY}
        return Attack(by=self.who.id, **{**usual, **args})

    def params(self, args: Args) -> Iterator[Param]:
        default = self.foes[0].id if len(self.foes) == 1 else None
        yield Pick("target", self._targets(), default, combatants=True)
        foe = self.fight[args["target"]]
        yield from self.manner(foe)
        penalty = self.penalty(self.who.sheet.weapon_named(args["weapon"]), foe)
        yield Number(
            "dice",
            penalty + 1,
            max(self.dice, penalty + 1),
            self.usual_dice(penalty),
            lambda dice: self.line({**args, "dice": dice}),
            below=reach.too_few(penalty),
            above=pool.too_many(self.who, self.dice),
        )

    def manner(self, foe: Fighter) -> Iterator[Param]:
        sheet = self.who.sheet
        weapons = [
            Choice(name, weapon.label, (self._too_short(weapon, foe),))
            for name, weapon in sheet.weapons.items()
        ]
        yield Pick("weapon", weapons, sheet.weapon.name, aliases=WEAPON_ALIASES)
        yield Pick("how", [Choice(how) for how in HOWS], "cut", aliases=_HOW_ALIASES)
        aims = [Choice(aim, body.label(aim)) for aim in (*body.ZONES, *self.fight.aims)]
        yield Pick("aim", aims, body.BODY, aliases=body.AIM_ALIASES)

    def preview(self, args: Args) -> Preview:
        attack = self.plan(args)
        chance = self._chance(attack)
        label = msg(
            "Attack {target}: {how} {chance}%",
            target=self.fight[attack.target].ref,
            how=described(self.fight, attack),
            chance=chance,
        )
        term = Term("TROS-1", chance, msg("TN {tn}, undefended", tn=tn_of(self.fight, attack)))
        hit = Tally(self.who.id, "attack_chance", chance, (term,))
        return Preview(label, (dice_of(self.fight, attack), hit))

    def line(self, args: Args) -> Value:
        return pool.described(args["dice"], self.dice, self._chance(self.plan(args)))

    def shortcuts(self) -> Iterator[Shortcut]:
        foes = [foe for foe in self.foes if not self.out_of_reach(foe)][:_MOST_BUTTONS]
        for foe in foes:
            for key, args in list(self._usual_attacks(foe))[: _MOST_BUTTONS // len(foes)]:
                label, why = self.preview(args)
                yield Shortcut(f"{foe.id}.{key}", label, args, why)

    def penalty(self, weapon: Weapon, foe: Fighter) -> int:
        return reach.attack_penalty(self.fight, self.who, weapon, foe)

    def usual_dice(self, penalty: int) -> int:
        """The usual share of what the penalty leaves."""
        return penalty + pool.usual(self.fight, max(self.dice - penalty, 1))

    def races(self, foe: Fighter) -> bool:
        """Then the blow is all that can save him, and dice held back are seldom used."""
        bout = self.fight.bout(self.who.id, foe.id)
        return bool(bout and bout.racing)

    def usable(self, foe: Fighter) -> list[Weapon]:
        return [w for w in self.who.sheet.weapons.values() if not self._too_short(w, foe)]

    def out_of_reach(self, foe: Fighter) -> Refusal | None:
        return None if self.usable(foe) else self._too_short(self.who.sheet.weapon, foe)

    def _usual_attacks(self, foe: Fighter) -> Iterator[tuple[str, Args]]:
        weapon = self.usable(foe)[0]
        share = self.usual_dice(self.penalty(weapon, foe))
        dice, other = (self.dice, share) if self.races(foe) else (share, self.dice)
        best, second = sorted(HOWS, key=weapon.attack_tn)
        usual = {"target": foe.id, "weapon": weapon.name, "how": best, "dice": dice}
        yield best, usual
        if other != dice:
            yield "dice", usual | {"dice": other}
        if not foe.simple_body:
            yield "head", usual | {"aim": "head"}
        yield second, usual | {"how": second}

    def _targets(self) -> list[Choice]:
        led = {foe.id for foe in self.foes}
        choices = []
        for choice in targets(self.fight, self.who):
            foe = self.fight[int(choice.value)]
            blocker = self.out_of_reach(foe) if foe.id in led else no_initiative(self.who, foe)
            choices.append(choice._replace(blocked_by=(*choice.blocked_by, blocker)))
        return choices

    def _too_short(self, weapon: Weapon, foe: Fighter) -> Refusal | None:
        penalty = self.penalty(weapon, foe)
        if self.dice > penalty:
            return None
        return reach.too_few(penalty) or pool.too_many(self.who, self.dice)

    def _chance(self, attack: Attack) -> int:
        """Before any defence, since the foe hasn't chosen one yet."""
        return odds.percent(odds.any_success(roll_of(self.fight, attack)))
