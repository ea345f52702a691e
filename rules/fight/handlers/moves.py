"""Taking an option."""

from contextlib import suppress
from dataclasses import replace

from rules.fight.decisions import offers
from rules.fight.decisions.arguments import Reader
from rules.fight.decisions.autopilot import as_answer
from rules.fight.decisions.choosing import NotNow, action_named, chosen, offer_of
from rules.fight.decisions.offers import Offer
from rules.fight.intents import Act
from rules.fight.model.effects import note_move
from rules.fight.model.lookup import gives_away
from rules.fight.model.options import ATTACK, Args, Decision, blocking, target_ids
from rules.fight.model.play import AnyPlay
from rules.fight.model.state import Combatant, Move
from rules.fight.system import AnyFight
from rules.refusal import Refusal, Stale
from rules.text import Text, Word


class Unconfirmed(Refusal):
    """A player's move that is asked about first. Its shortcut takes it."""

    def __init__(self, question: Text, offer: Offer) -> None:
        super().__init__(question)
        self.offer = offer


def act(play: AnyPlay, intent: Act) -> None:
    context = play.context
    if intent.free:
        context.actor.require_gm()
    play.free = intent.free
    reader = Reader(play.fight, context.actor, context.vocabulary, intent.free)
    try:
        offered = chosen(reader, intent)
    except NotNow as refusal:
        if not _queue(play, intent, refusal.who):
            raise
        return
    question = offered[0].option.question
    if question and intent.shortcut is None and not context.actor.gm:
        reader.fill(offered[0].option, intent.args)
        raise Unconfirmed(question, offered[0])
    play.private |= _holds_a_secret(play, intent, offered)
    for offer in offered:
        if reader.fight is not play.fight:
            # An earlier one's answer has changed the fight that this option was drawn from.
            reader = replace(reader, fight=play.fight)
            offer = offer_of(reader, intent, play[offer.who], offer.decision) or offer
        args = reader.fill(offer.option, _given(play.fight, offer, intent))
        if intent.free:
            play.tell("gm.free", who=play[offer.who])
        elif offer.who not in context.actor.own and not (offer.decision and offer.decision.for_gm):
            play.tell("gm.acts_for", who=play[offer.who])
        perform(play, offer, args)
    play.free = False


def perform(play: AnyPlay, offer: Offer, args: Args) -> None:
    if offer.decision:
        play.answered.add(offer.who)
        if not offer.decision.reactive:
            note_move(play, offer.who)
    if offer.option.action == ATTACK:
        _show_attack(play, offer.who, args)
    offer.option.perform(play, args)


def _show_attack(play: AnyPlay, who: int, args: Args) -> None:
    """Reveals a hidden attacker and hidden targets, and remembers who struck whom, and how."""
    for id in (who, *target_ids(args)):
        if play[id].hidden:
            play.tell("revealed", who=play.change(id, hidden=False))
    for id in target_ids(args):
        play.change(id, attacked_by=who)
    play.change(who, last_attack={name: value for name, value in args.items() if name != "mod"})


def _holds_a_secret(play: AnyPlay, intent: Act, offered: list[Offer]) -> bool:
    """Whether the command's options tell of a secret choice, or of someone hidden."""
    fight, actor, vocabulary = play.fight, play.context.actor, play.context.vocabulary
    typed = (intent.who, intent.args.get("target"), intent.args.get("through"))
    return (
        any(offer.decision and offer.decision.secret for offer in offered)
        or all(fight[offer.who].hidden for offer in offered)
        or any(
            gives_away(fight, actor, each, vocabulary) for each in typed if isinstance(each, str)
        )
    )


def _given(fight: AnyFight, offer: Offer, intent: Act) -> Args:
    if intent.shortcut is None:
        return intent.args
    for shortcut in offers.shortcuts(fight, offer.who, offer.option):
        if shortcut.key == intent.shortcut:
            return shortcut.args
    raise blocking(fight, offer.option.blocked_by) or Stale()


def _queue(play: AnyPlay, intent: Act, who: Combatant) -> bool:
    """Keeps a move made before its turn, in play by post. Returns whether it did."""
    fight, context = play.fight, play.context
    if not fight.by_post or who.id not in context.actor.own:
        return False
    on_turn = {option.action: option for option in fight.system.flow.turn_options(fight, who)}
    reader = Reader(fight, context.actor, context.vocabulary, free=True)
    action = action_named(reader, intent, list(on_turn))
    if action is None:
        return False
    args = reader.fill(on_turn[action], intent.args)
    # Only what was typed is kept: the defaults are those of the moment when it is played.
    said = {name: args[name] for name in intent.args if name in args}
    play.change(who.id, queued=Move(action=action, args=said))
    play.private = True
    play.tell_privately("queued", who.id, who=who, action=Word(action))
    return True


def play_queued(play: AnyPlay, decision: Decision) -> bool:
    """Plays the move queued for this decision and returns True. An illegal one is dropped."""
    who = play[decision.who]
    if who.queued is None or decision.reactive or decision.for_gm:
        return False
    actions = [option.action for option in play.fight.system.flow.options(play.fight, decision)]
    if who.queued.action not in actions:
        return False
    play.change(who.id, queued=None)
    fight, told = play.fight, len(play.events)
    with suppress(Refusal):
        if answer := as_answer(fight, decision, who.queued):
            perform(play, *answer)
            return True
    play.fight, play.events[told:] = fight, []
    play.tell("queued.illegal", who=who, action=Word(who.queued.action))
    return False
