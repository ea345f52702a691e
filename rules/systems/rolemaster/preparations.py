"""The non-attack phase (RM-7, RM-15)."""

from collections.abc import Iterator

from rules.fight.model.options import Args, Choice, Option, Param, Pick, Words
from rules.fight.toolkit import deeds
from rules.refusal import refuse_if
from rules.systems.rolemaster import offence, spells
from rules.systems.rolemaster.gear import WEAPONS
from rules.systems.rolemaster.sheet import preset, too_few_hands
from rules.systems.rolemaster.state import Fighter, RmFight, RmPlay, finish, note
from rules.text import Word, msg
from rules.vocabulary import recognise

# The order in which they resolve: spells come last.
ACTIONS = ("ready", "herb", "prepare", "other", "cast")


def options(fight: RmFight, who: Fighter) -> list[Option]:
    return [
        prepare(who),
        ready(who),
        herb(fight, who),
        spells.cast(fight, who, lambda play, args: _pay(play, who.id, "cast")),
        deeds.deed(fight, who, "other", lambda play, args: _pay(play, who.id, "other")),
    ]


def prepare(who: Fighter) -> Option:
    """RM-15: it gives up this round's attack."""

    def perform(play: RmPlay, args: Args) -> None:
        play.change(who.id, shots=0)
        _pay(play, who.id, "prepare")
        play.tell("rm.prepares", who=who)

    shoots = any(weapon.shoots for weapon in offence.weapons(who).values())
    blocker = refuse_if(not shoots, "RM-15", msg("Only a missile weapon can be prepared."))
    return Option("prepare", perform, blocked_by=(blocker,), in_menu=not who.shots)


def ready(who: Fighter) -> Option:
    """Readies the weapon in his hand, or another in its place."""
    sheet = who.sheet
    known = {sheet.weapon.name: sheet.weapon, **sheet.named_attacks}
    known |= {name: preset(name, sheet.skills) for name in WEAPONS if name not in known}

    def params(args: Args) -> Iterator[Param]:
        choices = [Choice(n, w.label, (too_few_hands(sheet, w),)) for n, w in known.items()]
        yield Pick("weapon", choices, optional=True)
        yield Words("text", msg("What do you do?"))

    def perform(play: RmPlay, args: Args) -> None:
        name = args["weapon"] or recognise(args["text"], known, play.context.vocabulary)
        if name:
            play.forbid(too_few_hands(sheet, known[name]))
            play.change(who.id, drawn=None if name == sheet.weapon.name else name)
        weapon = play.change(who.id, ready=True).weapon
        _pay(play, who.id, "ready")
        play.tell("rm.ready", who=who, what=(not name and args["text"]) or weapon.label)

    return Option("ready", perform, params=params, in_menu=True)


def herb(fight: RmFight, who: Fighter) -> Option:
    """What the herb does is for the GM to say, as with any other deed."""
    deed = deeds.deed(fight, who, "other", lambda play, args: _pay(play, who.id, "herb"))

    def perform(play: RmPlay, args: Args) -> None:
        text = msg("{name}: {value}", name=Word("herb"), value=args["text"])
        deed.perform(play, {**args, "text": text if args["text"] else Word("herb")})

    return Option("herb", perform, params=deed.params, in_menu=True)


def _pay(play: RmPlay, who: int, action: str) -> None:
    """One action ends his phase. Haste doubles that (RM-12)."""
    if play.free:
        return
    actor = note(play, who, did=(*play[who].now.did, action))
    if len(actor.now.did) > actor.sheet.haste:
        finish(play, who, "non-attack")
