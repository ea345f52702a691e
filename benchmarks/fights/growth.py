"""What a step costs as a fight grows longer, or larger."""

from dataclasses import dataclass

from benchmarks.fights.rig import TAKING_TURNS, Cost, Rig, open_rig
from tests.support.standin.campaign import STURDY, Campaign

_TURNS = 10


@dataclass
class Pair:
    small: Cost
    large: Cost
    # What the large fight keeps for undo.
    snapshots: int
    snapshot_bytes: int


async def journal(short: int, steps: int) -> Pair:
    """Two fights of four, one `short` steps old and the other ten times that."""
    async with open_rig(constants=TAKING_TURNS) as rig:
        young, old = (Campaign(rig.standin, **STURDY) for _ in range(2))
        await rig.play([young], short)
        await rig.play([old], 10 * (short + steps // 2) - steps // 2)
        return await _in_turns(rig, young, old, steps)


async def combatants(steps: int) -> Pair:
    """Fights of 20 and 200, from the first round's beginning."""
    async with open_rig(constants=TAKING_TURNS) as rig:
        few, many = (Campaign(rig.standin, **STURDY | {"count": n}) for n in (10, 100))
        await rig.play([few, many], 3)
        return await _in_turns(rig, few, many, steps)


async def _in_turns(rig: Rig, small: Campaign, large: Campaign, steps: int) -> Pair:
    costs = Cost(), Cost()
    for _ in range(_TURNS):
        for table, cost in zip((small, large), costs, strict=True):
            cost.add(await rig.play([table], steps // _TURNS))
    sql = (
        "SELECT count(DISTINCT id), count(*), sum(length(body)) FROM fights"
        " JOIN snapshots ON fight_id = id WHERE channel_id = ?"
    )
    ((fights, *kept),) = rig.bot.rows(sql, large.channel.id)
    assert fights == 1, "the fight ended"
    return Pair(*costs, *kept)
