import pytest

from rules.systems import system_named
from rules.systems.plain.turn import TURNS
from tests.support.random_play import RandomPlay

SHEETS = ["", "group=a", "group=a initiative=7", "group=b hp=3", "initiative=2d6 counters.ammo=3"]
SHEETS += system_named("plain").ruleset.foes.values()
CHANGES = ["initiative=25", "initiative=1d4", "initiative_roll=3", "initiative_roll=default"]
CHANGES += ["group=a", "group=b", "group=none", "hp=0", "hp=5", "max_hp=1", "mod.initiative=4"]
RULES = ["reroll=yes", "reroll=no"]


def everyone_gets_one_turn(before, play):
    """PLAIN-4: no turn starts twice, and a round ends only when all have had theirs."""
    fight = play.bout.fight
    assert len(set(fight.acted)) == len(fight.acted)
    if fight.round == before.round:
        assert not (set(fight.turn) - set(before.turn)) & set(before.acted)
    if before.playing and not fight.playing:
        in_it = {c.id for c in before.standing} & {c.id for c in fight.standing}
        assert in_it <= set(fight.acted)
    for group in "ab":
        ranks = TURNS.ranks(fight)
        assert len({ranks.get(c.id) for c in fight.present if c.group == group}) <= 1


@pytest.mark.parametrize(
    "seed", [*range(8), *(pytest.param(n, marks=pytest.mark.long) for n in range(8, 200))]
)
def test_plain_4_whatever_is_changed(seed):
    play = RandomPlay("plain", seed, SHEETS, CHANGES, RULES, check=everyone_gets_one_turn)
    assert play.run(150).bout.fight.round > 0
