"""Taking an option: whose it is, whether it is on offer, and doing it."""

from __future__ import annotations

from collections.abc import Sequence

from rules.fight import offers
from rules.fight.arguments import Reader
from rules.fight.intents import Act
from rules.fight.lookup import find_many
from rules.fight.offers import Offer
from rules.fight.options import ATTACK, TURN, Args, Decision, barred, not_fighting
from rules.fight.play import AnyPlay
from rules.fight.refusal import Refusal, Stale
from rules.fight.state import AnyFight, Combatant, Move
from rules.fight.visibility import Viewer
from rules.fight.vocabulary import recognise
from rules.text import Word, msg

_LISTED = 8


def act(play: AnyPlay, intent: Act) -> None:
    context = play.context
    if intent.free and not context.actor.gm:
        raise Refusal(msg("Only the GM can do that."))
    play.free = intent.free
    try:
        chosen = _chosen(play, intent)
    except _NotNow as refusal:
        if not _queue(play, intent, refusal.who):
            raise
        return
    for offer in chosen:
        if offer is not chosen[0] and offer.decision:
            # An earlier one's answer has changed the fight that this option was drawn from.
            offer = _offer(play, intent, play[offer.who], offer.decision) or offer
        reader = Reader(play.fight, context.actor, context.vocabulary, intent.free)
        args = reader.fill(offer.option, _given(play.fight, offer, intent))
        if intent.free:
            play.tell("gm.free", who=play[offer.who])
        elif offer.who not in context.actor.own and not (offer.decision and offer.decision.for_gm):
            play.tell("gm.acts_for", who=play[offer.who])
        if offer.decision and offer.decision.secret:
            play.discreet = True
        perform(play, offer, args)
    play.free = False


def perform(play: AnyPlay, offer: Offer, args: Args) -> None:
    if offer.decision:
        play.answered.add(offer.who)
    if offer.option.action == ATTACK:
        _show_attack(play, offer.who, args)
    offer.option.perform(play, args)


def waiting_for(fight: AnyFight, viewer: Viewer) -> Refusal:
    """Says what the fight waits for, as far as the viewer may know."""
    asked = [fight[d.who] for d in offers.decisions(fight) if not d.for_gm]
    names = tuple(c.ref for c in asked if viewer.sees(c))[:_LISTED]
    if names:
        reason = msg("Not now: the fight is waiting for {names}.", names=names)
    elif fight.asked:
        reason = msg("Not now: the fight is waiting for the GM.")
    else:
        reason = msg("Not now: the GM starts the next round with `/fight round`.")
    return Refusal(reason, fight.system.turn_rule)


class _NotNow(Refusal):
    def __init__(self, refusal: Refusal, who: Combatant) -> None:
        super().__init__(refusal.reason, refusal.rule)
        self.who = who


def _show_attack(play: AnyPlay, who: int, args: Args) -> None:
    """Attacking reveals the hidden, and so does being attacked."""
    named = args.get("target") or ()
    for id in (who, *(named if isinstance(named, tuple) else (named,))):
        if play[id].hidden:
            play.tell("revealed", who=play.change(id, hidden=False))
    play.change(who, last_attack={name: value for name, value in args.items() if name != "mod"})


def _chosen(play: AnyPlay, intent: Act) -> list[Offer]:
    fight, actor = play.fight, play.context.actor
    asked = {d.who: d for d in offers.decisions(fight)}
    if intent.seen is not None:
        asked = {id: d for id, d in asked.items() if fight.asked[id].step <= intent.seen}
    if intent.who is None:
        mine = [fight[id] for id, d in asked.items() if offers.answers(actor, d)]
        people = mine + [c for c in fight.present if c.id in actor.own and c.id not in asked]
    else:
        people = _named(play, intent, asked)
    found = [o for c in people if (o := _offer(play, intent, c, asked.get(c.id)))]
    if intent.who is None:
        found = [offer for offer in found if offer.decision] or _prefer_asked(found, asked)
    if not found:
        raise _nothing(play, intent, people, asked)
    allowed = [o for o in found if intent.free or not barred(fight, o.option.bars)] or found[:1]
    together = all(offer.decision and offer.decision.together for offer in allowed)
    named_or_all = intent.for_all or intent.who is not None
    leaves = intent.who is not None and not any(offer.option.params for offer in allowed)
    if len(allowed) > 1 and not ((together and named_or_all) or leaves):
        names = tuple(fight[offer.who].ref for offer in allowed[:_LISTED])
        raise Refusal(msg("Several could do that. Give `who`: {names}.", names=names))
    return allowed


def _prefer_asked(found: list[Offer], asked: dict[int, Decision]) -> list[Offer]:
    return [offer for offer in found if offer.who in asked] or found


def _named(play: AnyPlay, intent: Act, asked: dict[int, Decision]) -> list[Combatant]:
    fight, actor = play.fight, play.context.actor
    assert intent.who is not None
    if isinstance(intent.who, int) and intent.who not in (c.id for c in fight.present):
        raise Stale
    named = find_many(fight, actor, intent.who, play.context.vocabulary)
    for combatant in named if not actor.gm else ():
        if combatant.id not in actor.own:
            raise Refusal(msg("You don't play {who}.", who=combatant.ref))
        if combatant.id in asked and asked[combatant.id].for_gm:
            raise Refusal(msg("Not now: the fight is waiting for the GM."))
    return named


def _offer(play: AnyPlay, intent: Act, who: Combatant, decision: Decision | None) -> Offer | None:
    fight = play.fight
    found = list(offers.offers(fight, who, decision))
    if intent.seen is not None and decision is None:
        found = []
    if intent.free:
        # His own turn is left as it is, while a defence or the like is answered.
        at_will = [Offer(who.id, option) for option in fight.system.turn_options(fight, who)]
        at_will = [offer for offer in at_will if offer.option.action != "pass"]
        found = at_will + found if decision and decision.kind == TURN else found + at_will
    action = _action(play, intent, [offer.option.action for offer in found])
    return next((offer for offer in found if offer.option.action == action), None)


def _action(play: AnyPlay, intent: Act, actions: Sequence[str]) -> str | None:
    aliases = play.fight.system.action_aliases
    return recognise(intent.action, actions, play.context.vocabulary, aliases)


def _nothing(
    play: AnyPlay, intent: Act, people: list[Combatant], asked: dict[int, Decision]
) -> Refusal:
    fight, actor = play.fight, play.context.actor
    if intent.seen is not None:
        return waiting_for(fight, actor) if asked and intent.who is None else Stale()
    if not people:
        return Refusal(waiting_for(fight, actor).reason)
    who = next((c for c in people if c.fighting), people[0])
    action = _action(play, intent, fight.system.words) or intent.action
    refusal: Refusal | None = fight.system.withholds(fight, who, action)
    if refusal:
        return refusal
    if not who.fighting:
        return not_fighting(fight, who)
    if who.id not in asked:
        return _NotNow(waiting_for(fight, actor), who)
    reason = msg(
        "{who} can't do “{action}” now. The choices are: {choices}.",
        who=who.ref,
        action=intent.action[:40],
        choices=tuple(Word(option.action) for option in offers.options(fight, asked[who.id])),
    )
    return _NotNow(Refusal(reason, fight.system.turn_rule), who)


def _given(fight: AnyFight, offer: Offer, intent: Act) -> Args:
    if intent.shortcut is None:
        return intent.args
    for shortcut in offers.shortcuts(fight, offer.who, offer.option):
        if shortcut.key == intent.shortcut:
            return shortcut.args
    raise barred(fight, offer.option.bars) or Stale()


def _queue(play: AnyPlay, intent: Act, who: Combatant) -> bool:
    """By post, a move made before one's turn is kept for it."""
    fight, context = play.fight, play.context
    if fight.switches.get("pace") != "post" or who.id not in context.actor.own:
        return False
    on_turn = {option.action: option for option in fight.system.turn_options(fight, who)}
    action = _action(play, intent, list(on_turn))
    if action is None:
        return False
    reader = Reader(fight, context.actor, context.vocabulary, free=True)
    args = reader.fill(on_turn[action], intent.args)
    # Only what he said is kept: the defaults are those of the moment when it is played.
    said = {name: args[name] for name in intent.args if name in args}
    play.change(who.id, queued=Move(action=action, args=said))
    play.whisper("queued", who.id, who=who, action=Word(action))
    return True
