"""Who is asked now. Bouts that share no fighter go on side by side."""

from collections import Counter
from collections.abc import Iterator

from rules.systems.tros import bouts, pool
from rules.systems.tros.state import Agenda, Attack, Bout, Fighter, TrosFight


def draw_up(fight: TrosFight) -> Agenda:
    waiting = choosers(fight)
    defending = tuple(place for place, _ in next_attacks(fight))
    busy = {who for a in fight.attacks if not fight.race_of(a) for who in (a.by, a.target)}
    claimed = set(waiting)
    declaring, early = [], []
    for who, led in leaders(fight):
        involved = {each for bout in led for each in bout.pair}
        if not involved & claimed:
            seizes = led[0].seized_by == who.id
            if not involved & busy and (seizes or not fight.choosing):
                declaring.append(who.id)
            elif who.id not in busy:
                early.append(who.id)
        claimed |= involved
    return Agenda(
        choosing=tuple(waiting), defending=defending, declaring=tuple(declaring), early=tuple(early)
    )


def declaring_order(who: Fighter) -> tuple[int, int]:
    """Returns the sort key: the lower reflex first, and then who joined first (TROS-3)."""
    return who.sheet.reflex, who.id


def leaders(fight: TrosFight) -> list[tuple[Fighter, list[Bout]]]:
    """Returns those with an attack to declare, in order, each with the bouts that they lead."""
    if not fight.playing:
        return []
    own = bouts.by_fighter(fight)
    found = [(fight[id], led) for id in own if (led := bouts.led_by(fight[id], own[id]))]
    return sorted(found, key=lambda f: (f[1][0].seized_by != f[0].id, declaring_order(f[0])))


def choosers(fight: TrosFight) -> list[int]:
    """Returns those with a paused bout, or with none but a foe to start one with (TROS-2)."""
    if not fight.choosing:
        return []
    own = bouts.by_fighter(fight)
    seen = Counter(c.side for c in fight.standing if not c.hidden)
    everyone = seen.total()
    brawl = len({c.side for c in fight.present}) == 1

    def chooses(who: Fighter) -> bool:
        known = [bout for bout in own[who.id] if not fight[bout.other(who.id)].hidden]
        if known:
            return any(bout.paused for bout in known)
        return everyone > (int(not who.hidden) if brawl else seen[who.side])

    able = (c for c in fight.standing if c.can_act and not c.spent and pool.left(fight, c))
    return [who.id for who in able if chooses(who)]


def next_attacks(fight: TrosFight) -> Iterator[tuple[int, Attack]]:
    """The attacks that wait for nothing but a defence or the dice, with their places."""
    busy: set[int] = set()
    for place, attack in enumerate(fight.attacks):
        if not _waits_for_rival(fight, attack):
            if not busy & {attack.by, attack.target}:
                yield place, attack
            busy |= {attack.by, attack.target}


def _waits_for_rival(fight: TrosFight, attack: Attack) -> bool:
    race = fight.race_of(attack)
    return bool(race and attack.target in race.leads and not fight[attack.target].spent)
