"""A user's own moves in a brisk fight, in private: what is proposed, and what is chosen."""

from collections.abc import Sequence

from bot.cards.fight.decision import decision_blocks
from bot.gateway import components as ui
from bot.i18n.translator import Translator, shorten
from rules.fight.decisions import offers, slots
from rules.fight.decisions.proposals import described, proposal
from rules.fight.model.options import ATTACK, PLAN, Decision
from rules.fight.model.state import Move
from rules.fight.model.visibility import Viewer
from rules.text import Value, Word, msg, plural
from storage.games import Game

# Each line takes a look at every option of its combatant.
_MOST_LINES = 20
_LONGEST_LINE = 110


def own_plans(game: Game, viewer: Viewer) -> list[Decision]:
    """Returns the viewer's moves that are still to be chosen, and those that can be changed."""
    fight = game.fight
    every = [*offers.decisions(fight), *slots.changeable(fight)]
    every += [d for d in slots.beside_a_defence(fight).values() if slots.is_answered(fight, d)]
    own = (each for each in every if each.kind == PLAN and offers.answers(viewer, each))
    orders = game.orders()
    return sorted(
        (each for each in own if orders.get(each.who) != "auto"), key=lambda each: each.who
    )


def plan_blocks(translator: Translator, game: Game, viewer: Viewer) -> list[ui.Block]:
    """Returns one combatant's choices, or the plan of several with ways to change it."""
    own = own_plans(game, viewer)
    if len(own) == 1:
        return choices_of(translator, game, viewer, own[0])
    buttons = [ui.Button.to(translator, msg("Same target…"), "same_target", game.id, game.step)]
    if not all(slots.is_answered(game.fight, each) for each in own):
        go = game.id, game.step, None, None
        buttons.insert(0, ui.Button.to(translator, msg("Go"), "go", *go, style=ui.Style.PRIMARY))
    names = ui.menu_items(translator, _names(game, own))
    menu = ui.Menu.to(translator, msg("Change one…"), names, "change", game.id)
    title = f"**{translator.say(msg('Your plan'))}**"
    return ["\n".join([title, *_lines(translator, game, own)]), buttons, menu]


def choices_of(
    translator: Translator, game: Game, viewer: Viewer, decision: Decision
) -> list[ui.Block]:
    """Returns a combatant's buttons, led by the proposed move."""
    text, buttons, *menu = decision_blocks(translator, game, viewer, decision)
    assert isinstance(buttons, list)
    proposed = proposal(game.fight, decision)
    label = msg("Go: {move}", move=proposed.label)
    target = proposed.target if proposed.move.action == ATTACK else None
    go = ui.Button.to(translator, label, "go", game.id, game.step, decision.who, target)
    lines = _lines(translator, game, [decision]) if slots.is_answered(game.fight, decision) else []
    hint = msg("**Go** holds for the whole turn. Any other button is one action.")
    row = [
        go._replace(style=ui.Style.PRIMARY),
        *(b._replace(style=ui.Style.QUIET) for b in buttons),
    ]
    return ["\n".join([*lines, str(text), translator.subtext(hint)]), row, *menu]


def chosen_lines(translator: Translator, game: Game, viewer: Viewer) -> list[str]:
    """Returns what the viewer has chosen that has yet to be played."""
    chosen = [each for each in own_plans(game, viewer) if slots.is_answered(game.fight, each)]
    hint = translator.subtext(msg("Only you see this. **Open** changes it until it is played."))
    return [*_lines(translator, game, chosen), hint] if chosen else []


def same_target_form(translator: Translator, game: Game, viewer: Viewer, seen: int) -> ui.Form:
    own, fight = own_plans(game, viewer), game.fight
    foes = {str(foe.id): foe.name for each in own for foe in fight.foes(fight[each.who])}
    names = ui.menu_items(translator, _names(game, own))
    targets = ui.menu_items(translator, foes.items())[: ui.MOST_ITEMS]
    inputs = [
        ui.Input("who", translator.label(Word("who")), entries=names, most=len(names)),
        ui.Input("target", translator.label(Word("target")), entries=targets),
    ]
    id = ui.control_id("same_target", game.id, seen)
    return ui.Form(id, translator.label(msg("Same target…")), inputs)


def _names(game: Game, own: Sequence[Decision]) -> list[tuple[str, Value]]:
    return [(str(each.who), game.fight[each.who].name) for each in own[: ui.MOST_ITEMS]]


def _lines(translator: Translator, game: Game, own: Sequence[Decision]) -> list[str]:
    lines = []
    for decision in own[:_MOST_LINES]:
        who = game.fight[decision.who]
        plan = slots.plan_of(who, decision.detail)
        if plan is None:
            move = proposal(game.fight, decision).label
        else:
            move = described(game.fight, decision, plan.move or Move(action=slots.LATER))
        line = translator.say(msg("{name}: {value}", name=who.ref, value=move))
        lines.append(shorten(f"✔️ {line}" if plan else line, _LONGEST_LINE))
    if more := len(own[_MOST_LINES:]):
        lines.append(translator.subtext(plural("And {n} more.", "And {n} more.", more)))
    return lines
