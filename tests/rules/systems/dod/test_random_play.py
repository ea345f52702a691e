import pytest

from rules.systems.dod.foes import DUEL, FOES
from tests.support.random_play import RandomPlay

SHEETS = [
    "",
    *DUEL.values(),
    *FOES.values(),
    "sty=20 smi=20 weapon=halberd weapon.skill=45 bonus_actions=3 armour=padded+plate",
    "weapon=long-spear weapon.skill=14 hand=left skills.dodge=12 skills.breakfall=10",
    "sty=18 weapon=battle-axe berserk=yes skills.double_strike=12 weapon.bv=2",
    "weapon=dagger weapon.kind=thrown offhand=shield shield_wall=yes initiative=14",
    "sty=16 weapon=broadsword offhand=shield offhand.bv=1 shield_wall=yes fys=30 sto=4",
]
CHANGES = ["smi=20", "kp=1", "kp.right-arm=0", "sp=3", "initiative=30", "actions_left=4"]
CHANGES += ["actions=2", "weapon=dagger", "offhand=none", "berserk=yes", "mod.attack=3"]
RULES = ["duel=yes", "wound_penalties=yes"]


def nobody_overspends(before, play):
    for fighter in play.bout.fight.present:
        budget = fighter.budget
        assert min(budget.extras, budget.surplus, budget.debt) >= 0
        assert budget.spent_in_slot <= 2
        if not play.powers:
            assert budget.spent + budget.left <= budget.total


def played(seed, powers):
    return RandomPlay("dod", seed, SHEETS, CHANGES, RULES, powers, nobody_overspends).run(150)


def test_random_legal_play_holds_and_reaches_every_action():
    taken = set().union(*(played(seed, powers=False).actions for seed in range(8)))
    assert taken >= {"attack", "parry", "take", "roll-with", "dodge", "wait", "aim", "ready"}


@pytest.mark.parametrize(
    "seed", [*range(8), *(pytest.param(n, marks=pytest.mark.long) for n in range(8, 200))]
)
def test_the_gm_can_step_in_at_any_moment(seed):
    assert played(seed, powers=True).bout.fight.round > 0
