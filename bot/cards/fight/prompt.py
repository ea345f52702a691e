"""What the fight asks now, with a button for each legal option."""

from collections.abc import Iterable, Iterator, Sequence

from bot.gateway.components import MOST_ITEMS, Block, Button, Menu, MenuItem, Style, control_id
from bot.i18n.translator import Translator, mention, shorten
from rules.fight.decisions import offers
from rules.fight.model.options import ATTACK, TURN, Decision, Option, legal
from rules.fight.model.state import FOES
from rules.fight.model.visibility import PUBLIC, Viewer
from rules.fight.view import board
from rules.text import Value, Word, msg
from storage.games import Game

# With the card's own buttons and rows, these stay within Discord's 40 components.
_MOST_BUTTONS = 15
_MOST_ANYTIME = 4
_MOST_SIDE_BY_SIDE = 4
_MOST_NAMES = 12
_MOST_AWAITED = 8


def users_for(game: Game, decision: Decision) -> Sequence[int]:
    player = None if decision.for_gm else game.seats.players.get(decision.who)
    return (player,) if player else game.seats.gms


def asked_users(game: Game, since: int = 0) -> list[int]:
    """Returns who must answer the decisions that opened after step `since`."""
    fight = game.fight
    # The GM hasn't been called for hidden foes that were left off a shared card.
    new = (d for d in _awaited(game) if fight.asked[d.who].step > since or _is_left_off(game, d))
    return list(dict.fromkeys(user for decision in new for user in users_for(game, decision)))


def _awaited(game: Game) -> Sequence[Decision]:
    """Returns the decisions that the channel is told of. The GM's hidden foes come last."""
    asked = offers.decisions(game.fight)
    return [decision for decision in asked if not _is_left_off(game, decision)] or asked


def _is_left_off(game: Game, decision: Decision) -> bool:
    hidden = game.fight[decision.who].hidden and decision.who not in game.seats.players
    return decision.together and hidden


def waiting_line(translator: Translator, users: Iterable[int]) -> str:
    names = tuple(map(mention, users))[:_MOST_AWAITED] or (msg("GM"),)
    return translator.say(msg("Waiting for {names}.", names=names))


def public_prompt(translator: Translator, game: Game) -> list[Block]:
    asked = _awaited(game)
    if not asked:
        blocks = _between_rounds(translator, game)
    elif _is_left_off(game, asked[0]):
        blocks = _hidden_only(translator, game, asked[0])
    elif asked[0].together:
        blocks = _shared(translator, game, asked)
    elif len(asked) == 1 and _is_public(game, asked[0]):
        blocks = decision_blocks(translator, game, PUBLIC, asked[0])
    else:
        return _side_by_side(translator, game, asked)
    unasked = list(_anytime_buttons(translator, game, PUBLIC))[:_MOST_ANYTIME]
    if asked and game.fight.decided:
        unasked.append(_end_button(translator, game))
    return [*blocks, unasked]


def unasked_blocks(translator: Translator, game: Game, viewer: Viewer) -> list[Block]:
    """Returns buttons for what the viewer's combatants may do although nobody asks them."""
    buttons = list(_anytime_buttons(translator, game, viewer))[:_MOST_BUTTONS]
    return [buttons] if buttons else []


def _is_public(game: Game, decision: Decision) -> bool:
    return PUBLIC.sees(game.fight[decision.who]) and PUBLIC.may_read(decision.prompt)


def _side_by_side(translator: Translator, game: Game, asked: Sequence[Decision]) -> list[Block]:
    """Shows separate decisions, each with its first buttons. The rest are opened in private."""
    shown = [decision for decision in asked if _is_public(game, decision)][:_MOST_SIDE_BY_SIDE]
    blocks: list[Block] = []
    for decision in shown:
        options = offers.options(game.fight, decision)
        buttons = list(_option_buttons(translator, game, decision.who, options))
        more = Button.to(translator, msg("More…"), "open", game.id, decision.who)
        text = _asking(translator, game, PUBLIC, decision, 160)
        blocks += [text, [*_highlight_first(buttons[:3]), more]]
    others = dict.fromkeys(u for d in asked if d not in shown for u in users_for(game, d))
    if others:
        blocks.append(waiting_line(translator, others))
        blocks.append(_highlight_first([_open_button(translator, game, msg("Open"))]))
    return blocks


def _asking(
    translator: Translator, game: Game, viewer: Viewer, decision: Decision, room: int
) -> str:
    users = " ".join(f"<@{user}>" for user in users_for(game, decision))
    status = facts_line(translator, board.line(game.fight, viewer, game.fight[decision.who]))
    notes = " ".join(translator.say(note) for note in decision.notes if viewer.may_read(note))
    small = (f"-# {shorten(text, room)}" for text in (notes, status) if text)
    return "\n".join([f"{users} {shorten(translator.say(decision.prompt), room)}", *small])


def own_decisions(game: Game, viewer: Viewer) -> list[Decision]:
    return [d for d in offers.decisions(game.fight) if offers.answers(viewer, d)]


def prompt_for(translator: Translator, game: Game, viewer: Viewer) -> list[Block]:
    """Returns the viewer's first decision, or else what everyone sees."""
    if own := own_decisions(game, viewer):
        return decision_blocks(translator, game, viewer, own[0])
    return public_prompt(translator, game)


def decision_blocks(
    translator: Translator, game: Game, viewer: Viewer, decision: Decision
) -> list[Block]:
    fight = game.fight
    who = fight[decision.who]
    where: list[Value] = [board.heading(fight)]
    if following := board.up_next(fight, viewer):
        where.append(msg("next: {who}", who=following))
    text = f"{_asking(translator, game, viewer, decision, 600)}\n{translator.subtext(*where)}"
    options = offers.options(fight, decision)
    buttons = list(_option_buttons(translator, game, who.id, options))
    # Passing stays within reach however many targets there are.
    buttons = buttons[: _MOST_BUTTONS - 1] + buttons[_MOST_BUTTONS - 1 :][-1:]
    more = [o for o in options if o.params or o.in_menu or (o.takes_mod and not decision.together)]
    if decision.kind == TURN or decision.together:
        more += legal(fight, offers.unasked_options(fight, who, decision))
    if len(more) != 1:
        items = _more_items(translator, more)
        menu = Menu.to(translator, msg("More…"), items, "more", game.id, game.step, who.id)
        return [text, _highlight_first(buttons), *([menu] if items else [])]
    # A menu of one is a button.
    id = control_id("pick", game.id, game.step, who.id, more[0].action)
    if all(button.id != id for button in buttons):
        buttons.append(Button(translator.label(msg("More…")), id))
    return [text, _highlight_first(buttons)]


def facts_line(translator: Translator, line: board.BoardLine) -> str:
    return " · ".join([f"**{translator.say(line.who)}**", *map(translator.say, line.facts)])


def _option_buttons(
    translator: Translator, game: Game, who: int, options: Iterable[Option]
) -> Iterator[Button]:
    for option in (option for option in options if not option.in_menu):
        args = game.id, game.step, who, option.action
        shortcuts = offers.shortcuts(game.fight, who, option)
        yield from (Button.to(translator, s.label, "act", *args, s.key) for s in shortcuts)
        # With no enemy in sight, a habitual tap must not lead to a friend.
        aimless = option.action == ATTACK and not game.fight.foes(game.fight[who])
        if not aimless and all(shortcut.key == offers.AGAIN for shortcut in shortcuts):
            yield Button(translator.label(option.shown) + "…", control_id("pick", *args))


def _highlight_first(buttons: list[Button]) -> list[Button]:
    return [button._replace(style=Style.PRIMARY) for button in buttons[:1]] + buttons[1:]


def _more_items(translator: Translator, options: Sequence[Option]) -> list[MenuItem]:
    labels = {}
    for option in options:
        dots = "…" if option.params or option.takes_mod else ""
        labels[option.action] = translator.label(option.shown) + dots
    return [MenuItem(label, action) for action, label in labels.items()][:MOST_ITEMS]


def _shared(translator: Translator, game: Game, asked: Sequence[Decision]) -> list[Block]:
    """Shows one card for everyone. A button answers all of the presser's own decisions."""
    fight = game.fight
    by_user: dict[Sequence[int], list[Decision]] = {}
    for decision in asked:
        by_user.setdefault(users_for(game, decision), []).append(decision)
    text = [f"**{translator.say(asked[0].prompt)}**"] if PUBLIC.may_read(asked[0].prompt) else []
    seen = [[d for d in own if PUBLIC.sees(fight[d.who])] for own in by_user.values()]
    for users, own in zip(by_user, seen, strict=True):
        names: list[Value] = [fight[d.who].ref for d in own[:_MOST_NAMES]]
        names += [f"+{len(own) - _MOST_NAMES}"][: len(own) > _MOST_NAMES]
        mentions = " ".join(f"<@{user}>" for user in users)
        text.append(
            f"{mentions} {translator.say(tuple(names))}"
            if names
            else waiting_line(translator, users)
        )
    text.append(translator.subtext(board.heading(fight)))
    sample = [decision for own in seen for decision in own[:3]] or asked[:1]
    options: dict[str, tuple[int, Option]] = {}
    for decision in sample[:_MOST_NAMES]:
        for option in offers.options(fight, decision):
            if option.action not in options or options[option.action][1].in_menu:
                options[option.action] = decision.who, option
    buttons = []
    for who, option in options.values():
        if not option.in_menu:
            dots = "" if offers.needs_no_details(fight, who, option) else "…"
            id = control_id("all", game.id, game.step, option.action)
            buttons.append(Button(translator.label(option.shown) + dots, id))
    if len(options) > 1 or any(option.params for _, option in options.values()):
        several = any(len(own) > 1 for own in seen)
        if several:
            text.append(translator.subtext(msg("A button is the same for all of yours.")))
        label = msg("One by one…") if several else msg("More…")
        buttons.append(_open_button(translator, game, label))
    return [shorten("\n".join(text), 1200), _highlight_first(buttons[-_MOST_BUTTONS:])]


def _hidden_only(translator: Translator, game: Game, decision: Decision) -> list[Block]:
    """Asks the GM for hidden foes, with only their default, which is the same for any foe."""
    default = decision.defaults[0]
    button = Button.to(translator, Word(default), "all", game.id, game.step, default)
    open_own = _open_button(translator, game, msg("Open"))
    return [waiting_line(translator, game.seats.gms), _highlight_first([open_own, button])]


def _end_button(translator: Translator, game: Game) -> Button:
    return Button.to(translator, msg("End the fight…"), "end", game.id)


def _open_button(translator: Translator, game: Game, label: Value) -> Button:
    return Button.to(translator, label, "open", game.id, None)


def _anytime_buttons(translator: Translator, game: Game, viewer: Viewer) -> Iterator[Button]:
    """Yields the anytime options: in public those not `in_menu`, in private all the viewer's."""
    fight = game.fight
    for who in fight.standing:
        if who.id not in viewer.own and (viewer is not PUBLIC or who.hidden):
            continue
        for option in legal(fight, fight.system.flow.anytime(fight, who)):
            named = msg("{name}: {value}", name=who.ref, value=option.shown)
            label = named if option.in_menu else option.shown
            if viewer is not PUBLIC or not option.in_menu:
                yield Button.to(translator, label, "pick", game.id, None, who.id, option.action)


def _between_rounds(translator: Translator, game: Game) -> list[Block]:
    fight = game.fight
    gms = " ".join(f"<@{user}>" for user in game.seats.gms)
    begin = msg("Next round") if fight.round else msg("Start round 1")
    buttons = [Button.to(translator, begin, "round", game.id, fight.round)]
    if fight.round:
        anytime = (legal(fight, fight.system.flow.anytime(fight, who)) for who in fight.standing)
        if any(option.in_menu for options in anytime for option in options):
            buttons.append(_open_button(translator, game, msg("More…")))
        if fight.decided:
            buttons.insert(0, _end_button(translator, game))
        return [f"{gms} {translator.say(board.heading(fight))}.", _highlight_first(buttons)]
    buttons.append(Button.to(translator, msg("Join"), "join", game.id, style=Style.GO))
    defends = game.seats.side_orders.get(FOES) == "defend"
    label = msg("Ask me for foes' defences") if defends else msg("Defend for all foes")
    if fight.system.flow.has_attacks:
        buttons.append(Button.to(translator, label, "foes", game.id, int(not defends)))
    hint = msg("Add fighters with `/fight add`. Players with a saved character can join.")
    return [f"{gms} {translator.say(hint)}", _highlight_first(buttons)]
