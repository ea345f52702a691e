"""`/gm effect`: giving an effect, and ending one."""

from rules.fight.decisions import offers
from rules.fight.handlers.naming import clean_name
from rules.fight.handlers.roster import check_sheet, holds_foes_numbers
from rules.fight.intents import GiveEffect
from rules.fight.model.core_fields import EFFECT_FIELDS
from rules.fight.model.effects import described, last_round, turn_to_come
from rules.fight.model.lookup import find_one
from rules.fight.model.play import AnyPlay
from rules.fight.model.state import SURPRISED, Combatant, Effect
from rules.fight.model.visibility import PUBLIC
from rules.names import fold
from rules.refusal import Refusal
from rules.sheets.fields import Flag
from rules.sheets.parsing import FieldSet
from rules.text import Keywords, msg
from rules.vocabulary import recognise

# For one combatant.
MOST_EFFECTS = 20
MOST_CHANGES = 40


def give_effect(play: AnyPlay, intent: GiveEffect) -> None:
    """Gives an effect, in place of any of the same name, or ends it if `rounds` is 0."""
    name, named = clean_name(intent.name), play.named(intent.who)
    if intent.rounds is not None and intent.until is not None:
        raise Refusal(msg("Give either `rounds` or `until`, not both."))
    known = _known_effect(play, name)
    if intent.rounds == 0:
        _end(play, named, name, known)
        return
    effect = known or Effect(name=name)
    if intent.stats.strip():
        # A condition such as stun stays one, but typed changes replace those of the name.
        is_condition = effect.builtin and not effect.changes
        effect = _from_stats(play, effect if is_condition else Effect(name=name), intent.stats)
        _refuse_idle_moves(play, named, effect)
        play.private |= holds_foes_numbers(named)
    if intent.until is not None:
        anchor = find_one(play.fight, play.context.actor, intent.until)
        effect = effect.but(anchor=anchor.id, edge=intent.edge)
        play.private |= anchor.hidden
    for combatant in named:
        ends = last_round(play.fight, combatant.id, intent.rounds) if intent.rounds else None
        waits = bool(intent.rounds and effect.skip_turn and _is_in_mid_turn(play, combatant))
        _give(play, combatant, effect.but(last_round=ends, spares_this_turn=waits))
    if not (known or intent.stats.strip()):
        play.tell_privately("effect.label", None, effect=name)


def _refuse_idle_moves(play: AnyPlay, named: list[Combatant], effect: Effect) -> None:
    sheets = play.fight.system.sheets
    stated = {change.field for change in effect.changes if not change.relative}
    for change in (change for change in effect.changes if change.field not in stated):
        if not any(sheets.resolved(who.stats, change) for who in named):
            reason = msg(
                "{field} has no number to change. Set it, or give `attack_mod` or `defence_mod`.",
                field=Keywords(change.field),
            )
            raise Refusal(reason)


def _is_in_mid_turn(play: AnyPlay, who: Combatant) -> bool:
    decision = offers.decision_of(play.fight, who.id)
    return bool(decision and decision.is_turn and not decision.is_ahead) and not turn_to_come(
        play.fight, who.id
    )


def _give(play: AnyPlay, who: Combatant, effect: Effect) -> None:
    others = tuple(each for each in who.effects if fold(each.name) != fold(effect.name))
    if len(others) >= MOST_EFFECTS:
        raise Refusal(msg("A combatant has at most {most} effects.", most=MOST_EFFECTS))
    if sum(len(each.changes) for each in (*others, effect)) > MOST_CHANGES:
        raise Refusal(
            msg("A combatant's effects change at most {most} fields in all.", most=MOST_CHANGES)
        )
    play.change(who.id, effects=(*others, effect))
    check_sheet(play.fight, play[who.id].sheet)
    play.tell("effect.given", who=who, effect=described(play.fight, PUBLIC, who.id, effect))


def _end(play: AnyPlay, named: list[Combatant], name: str, known: Effect | None) -> None:
    def meant(who: Combatant) -> list[Effect]:
        """Returns the effects of that name, or else those that another name for it gave."""
        vocabulary = play.context.vocabulary
        by_name = [each for each in who.effects if recognise(name, [each.name], vocabulary)]
        alike = (each for each in who.effects if known and _known_effect(play, each.name))
        return by_name or [each for each in alike if known and _does_the_same(each, known)]

    bearers = [(who, gone) for who in named if (gone := meant(who))]
    if not bearers:
        raise Refusal(msg("There is no effect “{name}” to end.", name=name))
    for who, gone in bearers:
        play.change(who.id, effects=tuple(each for each in who.effects if each not in gone))
        play.tell("effect.ended", who=who, effect=gone[0].label)


def _does_the_same(one: Effect, other: Effect) -> bool:
    return one.name == other.name or (bool(one.changes) and one.changes == other.changes)


def _known_effect(play: AnyPlay, name: str) -> Effect | None:
    """Returns what a name gives by itself: one of the system's effects, or a yes-or-no field.

    The word "spell" in it makes no difference.
    """
    system, vocabulary = play.fight.system, play.context.vocabulary
    listed: dict[str, Effect] = {SURPRISED: system.flow.surprise, **system.named_effects}
    bare = " ".join(word for word in name.split() if not recognise(word, ("spell",), vocabulary))
    for typed in dict.fromkeys((name, bare)):
        if key := recognise(typed, listed, vocabulary):
            return listed[key] if listed[key].builtin else listed[key].but(name=name)
        found = _fields(play).find(typed, vocabulary)
        if found and isinstance(found[0].kind, Flag):
            return _from_stats(play, Effect(name=name), f"{found[1]}=yes")
    return None


def _from_stats(play: AnyPlay, base: Effect, stats: str) -> Effect:
    entries = _fields(play).read(stats, play.context.vocabulary, signed_moves=True)
    own = dict(base)
    for field, change in entries:
        if field in EFFECT_FIELDS:
            earlier = own[field.path] if change.relative else 0
            own[field.path] = earlier + int(change.value or 0)
        else:
            own["changes"] += (change.but(field=field.starts_as or change.field),)
    return Effect.model_validate(own)


def _fields(play: AnyPlay) -> FieldSet:
    on_sheet = (f for f in play.fight.system.sheets.fields.all if not f.live or f.starts_as)
    return FieldSet((*on_sheet, *EFFECT_FIELDS))
