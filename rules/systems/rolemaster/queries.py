"""Asking the GM what his book says (RM-22)."""

from collections.abc import Callable, Iterator

from rules.fight.model.options import Args, Decision, Option, Param, Words
from rules.refusal import Refusal
from rules.systems.rolemaster import dictation, results, telling
from rules.systems.rolemaster.state import (
    QUERIES,
    AttackQuery,
    CriticalQuery,
    Fighter,
    Query,
    RmFight,
    RmPlay,
    Strike,
)
from rules.tables import Critical
from rules.text import Code, Text, msg


def decision(fight: RmFight) -> Decision:
    query = fight.queries[-1]
    who = query.strike.by or query.strike.target
    detail = f"{query.kind}.{len(fight.queries)}"
    return Decision(who, "result", _prompt(fight, query), ("pass",), detail, for_gm=True)


def options(query: Query) -> list[Option]:
    if isinstance(query, AttackQuery):
        return _for_attack(query)
    return _for_critical(query)


def is_moot(fight: RmFight, query: Query) -> bool:
    strike = query.strike
    return fight[strike.target].gone or (strike.by is not None and fight[strike.by].removed)


def inflict(who: Fighter) -> Option:
    """The GM's `free` way to give anyone a critical's effects."""

    def perform(play: RmPlay, args: Args) -> None:
        results.apply(play, Strike(by=None, target=who.id), _effects(args["text"]))

    return _result(perform, msg("Effects, such as +5H 2st 3bl (-15)"))


def _for_attack(query: AttackQuery) -> list[Option]:
    def enter(play: RmPlay, args: Args) -> None:
        result = dictation.attack(args["text"])
        if result.outcome == "unread":
            reason = msg(
                "{text} is no attack result. Give one such as `12BS`, `7`, `0` or `F`.",
                text=Code(args["text"][:40]),
            )
            raise Refusal(reason)
        results.land(play, query.strike, result, results.BOOK)

    return [
        _result(_closing(enter), msg("Result, such as 12BS")),
        Option("pass", _closing(lambda play, args: enter(play, {"text": "0"})), msg("Miss")),
        _ours(lambda play, args: results.read_ours(play, query)),
    ]


def _for_critical(query: CriticalQuery) -> list[Option]:
    strike, severity = query.strike, query.severity

    def enter(play: RmPlay, args: Args) -> None:
        results.apply(play, strike, _effects(args["text"]))

    found = [
        _result(_closing(enter), msg("Effects, such as +5H 2st 3bl (-15)")),
        Option("pass", _closing(lambda play, args: None), msg("Nothing to track")),
    ]
    if severity:
        found.append(
            _ours(lambda play, args: results.our_critical(play, strike, severity, query.roll))
        )
    return found


def _effects(text: str) -> Critical:
    cell = dictation.critical(text)
    if cell is None:
        reason = msg(
            "{text} wasn't wholly understood, so nothing was applied. "
            "Give effects such as `+5H 2st 1np 1p 3bl (-15)` or `dies in 3 rounds`.",
            text=Code(text[:60]),
        )
        raise Refusal(reason)
    return cell


def _result(perform: Callable[[RmPlay, Args], None], question: Text) -> Option:
    def params(args: Args) -> Iterator[Param]:
        yield Words("text", question, optional=False)

    return Option("result", perform, params=params)


def _ours(perform: Callable[[RmPlay, Args], None]) -> Option:
    return Option("builtin", _closing(perform), results.OURS)


def _closing(perform: Callable[[RmPlay, Args], None]) -> Callable[[RmPlay, Args], None]:
    def closing(play: RmPlay, args: Args) -> None:
        QUERIES.pop(play)
        perform(play, args)

    return closing


def _prompt(fight: RmFight, query: Query) -> Text:
    target = telling.victim(fight[query.strike.target], query.strike.at_mount)
    if isinstance(query, AttackQuery):
        return msg(
            "GM, what does **{total}** against AT {at} do to {target}?",
            total=query.total,
            at=query.armour_type,
            target=target,
        )
    if query.severity is None:
        return msg("GM, none of that was applied. What does it do to {target}?", target=target)
    return msg(
        "GM, what does **{roll}** on the critical {critical} do to {target}?",
        roll=query.roll,
        critical=results.critical_name(query.strike, query.severity),
        target=target,
    )
