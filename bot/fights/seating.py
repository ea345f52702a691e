"""Changes to who decides for whom. They stand outside undo."""

from collections.abc import Collection
from typing import get_args

from bot.fights import takeover
from bot.fights.pending_step import PendingStep
from bot.i18n.catalogue import vocabulary
from bot.i18n.translator import mention
from rules.fight.intents import Resume
from rules.fight.model.context import Order
from rules.fight.model.lookup import ALL, Names, find_many, gives_away
from rules.fight.model.state import FOES, PARTY, Combatant
from rules.fight.model.visibility import seen_then_hidden
from rules.fight.view.words import side_label
from rules.refusal import Refusal
from rules.sheets.fields import OneOf
from rules.text import Word, msg
from storage.games import Seats

MOST_GMS = 5


async def give_orders(step: PendingStep, who: str | None, typed: str) -> None:
    """Sets orders for those the user controls. A GM's to a side also cover its reinforcements."""
    order = OneOf(get_args(Order)).read(typed, vocabulary())
    fight, seats, viewer = step.game.fight, step.game.seats, step.viewer
    viewer.require_seat()
    side = None
    if viewer.gm:
        side = Names(fight, viewer, vocabulary()).side(who) if who else FOES
    if side and side != ALL:
        members = [c for c in fight.present if c.side == side]
        step.reseat(side_orders=seats.side_orders | {side: order})
        is_public = side in (PARTY, FOES) or not all(c.hidden for c in members)
        step.private |= not is_public
    else:
        members = _named(step, who) if who else [c for c in fight.present if c.id in viewer.own]
        is_public = False
        if not members:
            raise Refusal(msg("You play nobody in this fight."))
    viewer.require_control(*members)
    step.reseat(orders=seats.orders | {c.id: order for c in members})
    if side and is_public:
        step.tell("orders", order=Word(order), names=side_label(side))
    for group in () if is_public else seen_then_hidden(members):
        step.tell("orders", order=Word(order), names=tuple(c.ref for c in group))
    _tell_players_of_hidden(step, members, seats)
    await step.play(Resume())


def share(step: PendingStep, user_id: int, takes_over: bool, absent: Collection[int] = ()) -> None:
    """Adds a GM, in place of the `absent` ones, who have left the server.

    With `takes_over`, the caller manages the server or holds its GM role.
    """
    if not takes_over:
        takeover.require_gm_or_heir(step.game, step.caller, absent)
        if user_id != step.caller.user_id:
            step.require_gm()
    step.reseat(gms=tuple(gm for gm in step.game.seats.gms if gm not in absent))
    gms = step.game.seats.gms
    if user_id in gms:
        raise Refusal(msg("{user} is a GM of this fight already.", user=mention(user_id)))
    if len(gms) >= MOST_GMS and not takes_over:
        raise Refusal(msg("A fight has at most {most} GMs.", most=MOST_GMS))
    step.reseat(gms=(*gms[1 - MOST_GMS :], user_id))
    step.tell("gm.shared", user=mention(user_id))


async def assign(step: PendingStep, who: str, user_id: int | None) -> None:
    """Hands combatants to a player, or back to the GM."""
    step.require_gm()
    seats = step.game.seats
    named = _named(step, who)
    if saved := next((c for c in named if c.id in seats.characters), None):
        raise Refusal(msg("{who} is a saved character. Lend it with `/fight join`.", who=saved.ref))
    kept = {id: user for id, user in seats.players.items() if all(c.id != id for c in named)}
    step.reseat(players=kept | ({c.id: user_id for c in named} if user_id else {}))
    user = mention(user_id) if user_id else msg("GM")
    for group in seen_then_hidden(named):
        step.tell("played_by", who=tuple(c.ref for c in group), user=user)
    _tell_players_of_hidden(step, named, seats)
    await step.play(Resume())


def _named(step: PendingStep, who: str) -> list[Combatant]:
    found = find_many(step.game.fight, step.viewer, who, vocabulary())
    step.private |= gives_away(step.game.fight, step.viewer, who, vocabulary())
    return found


def _tell_players_of_hidden(step: PendingStep, changed: list[Combatant], before: Seats) -> None:
    """Tells players of a change to their hidden combatants, without naming those."""
    users = (before.players.get(c.id) for c in changed if c.hidden)
    for user in dict.fromkeys(filter(None, users)):
        if user != step.caller.user_id:
            step.tell("orders.hidden", user=mention(user))
