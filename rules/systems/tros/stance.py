"""TROS-2: the secret choice to attack or to wait."""

from collections import Counter
from collections.abc import Callable, Iterator

from rules.fight.decisions.targets import engaged_first, targets
from rules.fight.model.options import Args, Choice, Decision, Option, Param, Pick, Shortcut
from rules.fight.model.state import PARTY, Sealed
from rules.refusal import Refusal
from rules.systems.tros.state import Bout, Fighter, TrosFight, TrosPlay, bout_key
from rules.text import Word, msg

STANCE = "stance"
_MOST_BUTTONS = 6


def decisions(fight: TrosFight, busy: set[int]) -> list[Decision]:
    prompt = msg("Attack or wait? The choices are secret until all have chosen.")
    return [
        Decision(who, STANCE, prompt, ("wait",), str(fight.exchange), together=True, secret=True)
        for who in fight.agenda.choosing
        if who not in fight.sealed and who not in busy
    ]


def options(fight: TrosFight, who: Fighter) -> list[Option]:
    def press_params(args: Args) -> Iterator[Param]:
        yield Pick("target", _choices(fight, who), _obvious_foe(fight, who), combatants=True)

    def press_buttons() -> Iterator[Shortcut]:
        if (foe := _obvious_foe(fight, who)) is not None:
            yield Shortcut("", msg("Attack {target}", target=fight[foe].ref))
            return
        for each in engaged_first(who, _candidates(fight, who))[:_MOST_BUTTONS]:
            label = msg("Attack {target}", target=each.ref)
            yield Shortcut(str(each.id), label, {"target": each.id})

    def wait_params(args: Args) -> Iterator[Param]:
        foes = _candidates(fight, who)
        default = foes[0].id if len(foes) == 1 else None
        yield Pick("target", _in_sight(fight, who), default, optional=True, combatants=True)

    def sealing(action: str) -> Callable[[TrosPlay, Args], None]:
        return lambda play, args: play.seal(who.id, action, args)

    return [
        Option("press", sealing("press"), Word("attack"), press_params, press_buttons),
        Option("wait", sealing("wait"), None, wait_params, lambda: [Shortcut("", Word("wait"))]),
    ]


def suggested_foe(fight: TrosFight, who: Fighter) -> Fighter | None:
    """Spreads a side over the foes who are least beset."""
    foes = _candidates(fight, who)
    if len(foes) < 2:
        return foes[0] if foes else None
    beset = Counter(id for bout in fight.bouts.values() for id in bout.pair)
    foes.sort(key=lambda foe: beset[foe.id])
    idle = [id for id in fight.agenda.choosing if fight[id].side == who.side and not beset[id]]
    return foes[idle.index(who.id) % len(foes) if who.id in idle else 0]


def reveal(play: TrosPlay, choosers: list[int]) -> None:
    """Reveals the choices and starts paused bouts anew. One that neither fighter names is over."""
    chosen = {who: choice for who, choice in play.reveal().items() if who in choosers}
    fight = play.fight
    made = {key: bout for key, bout in fight.bouts.items() if not bout.paused}
    going_on = set(made)
    for who, choice in chosen.items():
        foe = _named_foe(fight, choice)
        presses = foe and choice.action == "press"
        if foe and presses:
            play.tell("tros.press", who=fight[who], target=foe)
        else:
            play.tell("tros.wait", who=fight[who])
        if foe and (key := bout_key(who, foe.id)) not in going_on:
            bout = made.get(key) or Bout(pair=(min(who, foe.id), max(who, foe.id)))
            leads = (*bout.leads, who) if presses else bout.leads
            made[key] = bout.but(leads=leads, racing=len(leads) == 2)
    play.update(bouts=made, choosing=False)


def _named_foe(fight: TrosFight, choice: Sealed) -> Fighter | None:
    """Returns the chosen foe, unless they have left or vanished since."""
    target = choice.args.get("target")
    foe = fight[target] if isinstance(target, int) else None
    return foe if foe and foe.fighting and not foe.hidden else None


def _obvious_foe(fight: TrosFight, who: Fighter) -> int | None:
    """Returns the default foe. Players pick among several; the GM's are spread, to be one tap."""
    if who.side == PARTY and len(_candidates(fight, who)) > 1:
        return None
    foe = suggested_foe(fight, who)
    return foe.id if foe else None


def _candidates(fight: TrosFight, who: Fighter) -> list[Fighter]:
    """Returns the foes a fighter has initiative over, else those in a paused bout, else any."""
    leading, circling, free = [], [], []
    for foe in who.sheet.weapon.reachable(fight, who, fight.foes(who)):
        bout = fight.bout(who.id, foe.id)
        if bout is None:
            free.append(foe)
        elif bout.paused:
            circling.append(foe)
        elif not _out_of_turn(who, foe, bout):
            leading.append(foe)
    return leading or circling or free


def _in_sight(fight: TrosFight, who: Fighter) -> list[Choice]:
    return [choice for choice in targets(fight, who) if not fight[int(choice.value)].hidden]


def _choices(fight: TrosFight, who: Fighter) -> list[Choice]:
    choices = []
    for choice in _in_sight(fight, who):
        foe = fight[int(choice.value)]
        blocker = _out_of_turn(who, foe, fight.bout(who.id, foe.id))
        choices.append(choice._replace(blocked_by=(*choice.blocked_by, blocker)))
    return choices


def _out_of_turn(who: Fighter, foe: Fighter, bout: Bout | None) -> Refusal | None:
    if bout is None or bout.paused or (who.id in bout.leads and not bout.settled):
        return None
    return no_initiative(who, foe)


def no_initiative(who: Fighter, foe: Fighter) -> Refusal:
    reason = msg("{who} doesn't have the initiative against {target}.", who=who.ref, target=foe.ref)
    return Refusal(reason, "TROS-2")
