"""Changes to who decides for whom. They stand outside undo."""

from typing import get_args

from bot.fights.pending_step import PendingStep
from bot.i18n.catalogue import vocabulary
from bot.i18n.translator import mention
from rules.fight.intents import Resume
from rules.fight.model.context import Order
from rules.fight.model.lookup import find_many
from rules.fight.model.state import FOES, PARTY
from rules.fight.view.words import side_label
from rules.refusal import Refusal
from rules.sheets.fields import OneOf
from rules.text import Value, Word, msg
from rules.vocabulary import recognise

MOST_GMS = 5


def give_orders(step: PendingStep, who: str | None, typed: str) -> None:
    """Sets orders for those the user controls. A GM's to a side also cover its reinforcements."""
    order = OneOf(get_args(Order)).read(typed, vocabulary())
    fight, seats, viewer = step.game.fight, step.game.seats, step.viewer
    sides = [PARTY, FOES, *(c.side for c in fight.present)]
    side = recognise(who or FOES, sides, vocabulary()) if viewer.gm else None
    if side:
        members = [c for c in fight.present if c.side == side]
        step.reseat(side_orders=seats.side_orders | {side: order})
    elif who:
        members = find_many(fight, viewer, who, vocabulary())
    else:
        members = [c for c in fight.present if c.id in viewer.own]
    viewer.require_control(*members)
    if not (members or side):
        raise Refusal(msg("You play nobody in this fight."))
    step.reseat(orders=seats.orders | {c.id: order for c in members})
    names: Value = side_label(side) if side else tuple(c.ref for c in members)
    step.tell("orders", order=Word(order), names=names)
    step.play(Resume())


def share(step: PendingStep, user_id: int, takes_over: bool) -> None:
    """Adds a GM. With `takes_over`, the caller manages the server or holds its GM role."""
    if not takes_over:
        step.require_gm()
    gms = step.game.seats.gms
    if user_id in gms:
        raise Refusal(msg("{user} is a GM of this fight already.", user=mention(user_id)))
    if len(gms) >= MOST_GMS and not takes_over:
        raise Refusal(msg("A fight has at most {most} GMs.", most=MOST_GMS))
    step.reseat(gms=(*gms[1 - MOST_GMS :], user_id))
    step.tell("gm.shared", user=mention(user_id))


def assign(step: PendingStep, who: str, user_id: int | None) -> None:
    """Hands combatants to a player, or back to the GM."""
    step.require_gm()
    seats = step.game.seats
    named = find_many(step.game.fight, step.viewer, who, vocabulary())
    if saved := next((c for c in named if c.id in seats.characters), None):
        raise Refusal(msg("{who} is a saved character. Lend it with `/fight join`.", who=saved.ref))
    kept = {id: user for id, user in seats.players.items() if all(c.id != id for c in named)}
    step.reseat(players=kept | ({c.id: user_id for c in named} if user_id else {}))
    names = tuple(c.ref for c in named)
    step.tell("played_by", who=names, user=mention(user_id) if user_id else msg("GM"))
    step.play(Resume())
