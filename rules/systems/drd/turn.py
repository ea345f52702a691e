"""What a fighter can do with an action (DRD-5)."""

from collections.abc import Iterator

from rules.fight.decisions.targets import targets
from rules.fight.model.options import Args, Choice, Option, Param, Pick, Shortcut, Words, barred
from rules.fight.toolkit import deeds
from rules.fight.toolkit.turn_order import finish_turn
from rules.refusal import Refusal, refuse_if
from rules.systems.drd import actions, conditions, shields, spells
from rules.systems.drd.actions import MOVE, Purse
from rules.systems.drd.attack import Attacker
from rules.systems.drd.blow import AIM_BONUS
from rules.systems.drd.gear import WEAPON_ALIASES, WEAPONS
from rules.systems.drd.state import Drawn, DrdPlay, Fighter, note
from rules.text import Word, msg
from rules.vocabulary import recognise

ACTIONS = (
    *("attack", "guard", "aim", "move", "cast", "condition"),
    *("turn", "wait", "ready", "other"),
)


def open_turn(play: DrdPlay, who: Fighter) -> None:
    """His guard and conditions lapse (DRD-13, DRD-11), and his actions are counted (DRD-4)."""
    conditions.lapse(play, who)
    play.change(who.id, guard_round=None)
    note(play, who.id, counted=actions.count(play.fight, who).total)


def turn_options(purse: Purse) -> list[Option]:
    fight, who = purse.fight, purse.who
    return [
        Attacker(purse).option(),
        _aim(purse),
        spells.cast_option(purse),
        shields.guard_option(purse),
        _simple(purse, MOVE, purse.sneaking_bar()),
        _pass(purse),
        conditions.condition_option(purse),
        _simple(purse, "turn"),
        _simple(purse, "wait"),
        _ready(purse),
        deeds.deed(
            fight, who, "other", lambda play, args: purse.pay(play, "other"), (purse.bar("other"),)
        ),
    ]


def _simple(purse: Purse, action: str, bar: Refusal | None = None) -> Option:
    def perform(play: DrdPlay, args: Args) -> None:
        purse.pay(play, action)
        play.tell(f"drd.{action}", who=purse.who)

    return Option(action, perform, bars=(bar, purse.bar(action)), tucked=action != MOVE)


def _pass(purse: Purse) -> Option:
    """Gives up the rest of the turn, or a triggered action."""

    def perform(play: DrdPlay, args: Args) -> None:
        play.tell("passed", who=purse.who)
        if purse.pays == "condition":
            play.update(calls=play.fight.calls[:-1])
        else:
            finish_turn(play, [purse.who.id])

    return Option("pass", perform)


def _aim(purse: Purse) -> Option:
    """DRD-10. The bonus goes to the next shot, whoever is named here."""
    fight, who = purse.fight, purse.who
    bonus = AIM_BONUS if fight.follows("DRD-10") else 0

    def params(args: Args) -> Iterator[Param]:
        yield Pick("target", targets(fight, who), optional=True, combatants=True)

    def perform(play: DrdPlay, args: Args) -> None:
        purse.pay(play, "aim")
        play.change(who.id, aimed=True)
        if args["target"]:
            play.tell("drd.aim.at", who=who, target=play[args["target"]], bonus=bonus)
        else:
            play.tell("drd.aim", who=who, bonus=bonus)

    armed = any(weapon.missile for weapon in who.weapons.values())
    useful = armed and not who.aimed
    buttons = [Shortcut("", msg("Aim {bonus:+d}", bonus=bonus))] if useful else []
    bars = (purse.bar("aim"), refuse_if(not armed, "DRD-10", msg("Aiming takes a missile weapon.")))
    return Option("aim", perform, None, params, lambda: buttons, bars=bars, tucked=not useful)


def _ready(purse: Purse) -> Option:
    """Takes up the preset that `weapon` or `text` names. Other text is just told."""
    fight, who = purse.fight, purse.who
    own = who.sheet.weapon

    def bars(name: str) -> tuple[Refusal | None]:
        weapon = own if own and own.name == name else WEAPONS[name]
        return (shields.two_handed_bar(who.sheet.shield, weapon),)

    def params(args: Args) -> Iterator[Param]:
        choices = [Choice(name, bars=bars(name)) for name in WEAPONS]
        yield Pick("weapon", choices, optional=True, aliases=WEAPON_ALIASES)
        yield Words("text", msg("What do you do?"))

    def perform(play: DrdPlay, args: Args) -> None:
        text = args["text"]
        name = args["weapon"] or recognise(text, WEAPONS, play.context.vocabulary, WEAPON_ALIASES)
        purse.pay(play, "ready")
        if name:
            play.forbid(barred(fight, bars(name)))
            drawn = Drawn(preset=name, instead_of=own.name if own else None)
            play.change(who.id, drawn=None if drawn.preset == drawn.instead_of else drawn)
        play.tell("drd.ready", who=who, what=Word(name) if name else text or Word("weapon"))

    return Option("ready", perform, params=params, bars=(purse.bar("ready"),), tucked=True)
