"""What the board shows."""

from collections.abc import Iterator

from rules.fight.model.tally import Tally
from rules.fight.view.words import out_of
from rules.systems.tros import body, health, pool, seize
from rules.systems.tros.state import Bout, Fighter, TrosFight
from rules.text import Text, Value, Word, msg


def figures(fight: TrosFight, who: Fighter) -> Iterator[Tally]:
    full = pool.full(fight, who)
    left = full.then("TROS-1", pool.left(fight, who), msg("pain, shock and dice spent"))
    yield left._replace(name="pool", private=True)
    yield full
    yield health.strength_tally(fight, who)
    for counter in ("pain", "bleeding"):
        yield Tally(who.id, counter, who.harmed(counter), private=True)
    yield Tally(who.id, "shock", who.shock, private=True)
    yield Tally(who.id, "wound", who.wound, private=True)
    yield seize.cost(fight, who)


def summary(fight: TrosFight, who: Fighter, numbers: bool) -> Iterator[Value]:
    sheet = who.sheet
    yield sheet.weapon.label
    if sheet.shield:
        yield Word("shield")
    if who.harmed("pinned"):
        yield Word("pinned")
    if not numbers:
        return
    yield out_of("pool", pool.left(fight, who), sheet.max_pool)
    amounts = {"shock": who.shock, "pain": who.harmed("pain"), "bleeding": who.harmed("bleeding")}
    for name, amount in amounts.items():
        if amount:
            yield msg("{what} {amount}", what=Word(name), amount=amount)
    yield out_of("strength", health.strength(who), sheet.max_strength)
    for part, level in health.wounds(who).items():
        yield msg("{location}, level {level}", location=body.label(part), level=level)


def notes(fight: TrosFight) -> Iterator[Text]:
    for bout in fight.bouts.values():
        one, other = (fight[who].ref for who in bout.pair)
        distance = msg("close distance") if bout.closed else msg("open distance")
        facts = (_initiative(fight, bout), distance)
        yield msg("{who} and {target}: {facts}", who=one, target=other, facts=facts)


def _initiative(fight: TrosFight, bout: Bout) -> Text:
    if len(bout.leads) == 1:
        return msg("{who} has the initiative", who=fight[bout.leads[0]].ref)
    return msg("both attack") if bout.leads else msg("paused")


def stage(fight: TrosFight) -> Value | None:
    return msg("exchange {number}", number=fight.exchange)
