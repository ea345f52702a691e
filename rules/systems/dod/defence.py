"""The defender's options, before the attack is rolled and after it has hit."""

from collections.abc import Iterator

from rules.fight.model.options import Args, Option, Param, Pick, Preview, Shortcut, blocking
from rules.fight.model.tally import Tally, Term
from rules.refusal import Refusal, refuse_if
from rules.systems.dod import actions, items, rolls, wounds
from rules.systems.dod.attack import needs_skill, outreach_blocker
from rules.systems.dod.blow import resolve
from rules.systems.dod.initiative import is_waiting
from rules.systems.dod.parry import Parrier
from rules.systems.dod.state import FRAMES, Attack, DodFight, DodPlay, Fighter, Hit, Interrupt
from rules.text import Word, msg


def defence_options(fight: DodFight, attack: Attack) -> list[Option]:
    parrier = Parrier(fight, attack)
    # DOD-23: a compulsory parry is waived when none is legal.
    waived = blocking(fight, parrier.blocked_by)
    must_parry = None if waived else _parry_required(fight, attack, parrier.who)
    label = msg("Take the blow")
    take = Option("take", lambda play, args: resolve(play, attack), label, blocked_by=(must_parry,))
    return [_parry(parrier), _dodge(fight, attack, must_parry), _strike_first(parrier), take]


def hit_options(fight: DodFight, hit: Hit) -> list[Option]:
    """Returns the options to roll with a hit or to take it (DOD-27)."""
    who = fight[hit.target]

    def chance(args: Args) -> Tally:
        agility = Term("DOD-27", who.sheet.agility, msg("SMI {smi}", smi=who.sheet.agility))
        more = who.modifiers("roll_with", args["mod"], "defence")
        return rolls.chance(fight, who, "roll_with_chance", agility, *more)

    def roll_with(play: DodPlay, args: Args) -> None:
        FRAMES.pop(play)
        rolled = rolls.roll(play, chance(args), "roll_with")
        if not play.free:
            actions.lose(play, who.id, surplus_first=True)
        taken = hit.halved if rolled.succeeded else hit
        sp = fight.tally(who.id, "sp_damage", Term("DOD-31", hit.sp, msg("through armour")))
        wounds.suffer(play, taken, sp.then("DOD-27", taken.sp, Word("roll-with")))

    def take(play: DodPlay, args: Args) -> None:
        FRAMES.pop(play)
        play.tell("dod.taken", who=who)
        wounds.suffer(play, hit, told=True)

    def preview(args: Args) -> Preview:
        cl = chance(args)
        return Preview(msg("Roll with it {chance}%", chance=rolls.percent(cl)), (cl,))

    spares = wounds.fells(who, hit) and not wounds.fells(who, hit.halved)
    saves = spares or wounds.kills(fight, who, hit)
    return [
        Option("roll-with", roll_with, preview=preview, takes_mod=True, score=float(saves)),
        Option("take", take, msg("Take the blow")),
    ]


def _parry_required(fight: DodFight, attack: Attack, who: Fighter) -> Refusal | None:
    if is_waiting(fight, who):
        return Refusal(msg("In the waiting stance one must parry."), "DOD-12")
    return refuse_if(attack.how == "sweep", "DOD-20", msg("A sweep must be parried."))


def _parry(parrier: Parrier) -> Option:
    def params(args: Args) -> Iterator[Param]:
        aliases = items.other_names(parrier.weapons)
        yield Pick("weapon", parrier.choices, parrier.choices[0].value, aliases=aliases)

    def preview(args: Args) -> Preview:
        cl = parrier.chance(args["weapon"], args.get("mod", 0))
        if parrier.by_reflex:
            return Preview(msg("Reflex parry {chance}%", chance=rolls.percent(cl)), (cl,))
        return Preview(msg("Parry {chance}%", chance=rolls.percent(cl)), (cl,))

    def shortcuts() -> Iterator[Shortcut]:
        best, *others = (c for c in parrier.choices if not blocking(parrier.fight, c.blocked_by))
        label, why = preview({"weapon": best.value})
        yield Shortcut("", label, {"weapon": best.value}, why, score=1.0)
        for other in others[:1]:
            cl = parrier.chance(str(other.value))
            label = msg("With {weapon} {chance}%", weapon=other.shown, chance=rolls.percent(cl))
            yield Shortcut("other", label, {"weapon": other.value}, (cl,))

    def perform(play: DodPlay, args: Args) -> None:
        chosen = Parrier(parrier.fight, parrier.attack, free=True) if play.free else parrier
        resolve(play, parrier.attack, (chosen, args["weapon"], args["mod"]))

    blockers = parrier.blocked_by
    return Option("parry", perform, None, params, shortcuts, preview, blockers, takes_mod=True)


def _dodge(fight: DodFight, attack: Attack, must_parry: Refusal | None) -> Option:
    """Returns the option to dodge (DOD-28)."""
    who = fight[attack.target]
    kind = who.budget.at_hand(fight.slot)

    def chance(args: Args) -> Tally:
        skill = Term("DOD-13", who.sheet.skills.get("dodge", 0), Word("dodge"))
        more = who.modifiers("dodge", args["mod"], "defence")
        return rolls.chance(fight, who, "dodge_chance", skill, *more)

    def perform(play: DodPlay, args: Args) -> None:
        cl = chance(args)
        actions.pay(play, who.id, None if play.free else kind)
        rolled = rolls.roll(play, cl, "dodge")
        resolve(play, attack, dodged=max(cl.total - rolled.faces[0], 0) if rolled.succeeded else 0)

    def preview(args: Args) -> Preview:
        cl = chance(args)
        return Preview(msg("Dodge {chance}%", chance=rolls.percent(cl)), (cl,))

    idle = refuse_if(not kind, "DOD-28", msg("Dodging takes an action, and none is at hand."))
    blockers = (needs_skill(who, "dodge"), must_parry, idle)
    return Option("dodge", perform, preview=preview, blocked_by=blockers, takes_mod=True, score=0.5)


def _strike_first(parrier: Parrier) -> Option:
    """Returns the option to strike first with a longer weapon (DOD-11)."""
    fight, attack, who = parrier.fight, parrier.attack, parrier.who

    def perform(play: DodPlay, args: Args) -> None:
        FRAMES.pop(play)
        FRAMES.push(play, attack.but(may_be_forestalled=False))
        first = Interrupt(kind="first", who=who.id, against=attack.by, pays="regular")
        FRAMES.push(play, first.but(pays=None) if play.free else first)
        play.tell("dod.strike_first", who=who)

    reaches = [outreach_blocker(fight, attack, weapon) for weapon in items.usable(fight, who)]
    in_time = fight.round == 1 and attack.may_be_forestalled and attack.pays
    able = who.can_act and who.budget.has("regular", fight.slot) and not is_waiting(fight, who)
    late = msg("Striking first takes an unspent regular action in round 1.")
    blockers = (
        refuse_if(not (in_time and able), "DOD-11", late),
        reaches[0] if all(reaches) else None,
    )
    return Option("strike-first", perform, blocked_by=blockers, score=2.0)
