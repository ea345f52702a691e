"""The first button is a good move, and the order `defend` agrees with it."""

import pytest

from rules.fight.decisions import offers
from rules.fight.decisions.autopilot import best_answer, default_answer
from tests.rules.systems.dod.arena import BOW, SHIELD, asked, fighting, first_button, hit, miss


def leads(bout):
    return bout.offered(bout.asks[0])[0]


def answers(bout):
    """The actions of the first button, the default and the autopilot."""
    chosen = (answer(bout.fight, asked(bout)) for answer in (default_answer, best_answer))
    return {leads(bout), *(offer.option.action for offer, _ in chosen)}


@pytest.mark.parametrize(
    ("vera", "action"),
    [
        ("", "parry"),
        ("weapon.skill=0", "take"),
        ("weapon.skill=3", "take"),
        ("weapon.skill=4", "parry"),
        ("weapon.skill=0 skills.dodge=10", "dodge"),
        ("weapon.skill=4 skills.dodge=18", "dodge"),
        ("skills.dodge=12", "parry"),
        ("berserk=yes skills.dodge=0", "take"),
    ],
)
def test_a_defence_leads_only_if_it_is_worth_its_action(vera, action):
    assert answers(fighting(vera=vera).attack("Vera")) == {action}


@pytest.mark.parametrize(("fv", "action"), [(1, "take"), (3, "take"), (4, "parry")])
def test_a_reflex_parry_leads_unless_it_is_hopeless(fv, action):
    bout = fighting(vera=f"weapon.skill={fv}").set("Vera", "actions_left=0")
    assert answers(bout.attack("Vera")) == {action}


def test_no_action_is_spent_against_a_hopeless_attack():
    assert answers(fighting().attack("Vera", mod=-12)) == {"take"}


def test_a_compulsory_parry_is_made_whatever_its_chance():
    assert answers(fighting(vera="weapon.skill=0").attack("Vera", how="sweep")) == {"parry"}


@pytest.mark.parametrize(
    ("state", "aim", "sp", "action"),
    [
        ("sp=26", "chest", 1, "take"),
        ("sp=26", "chest", 6, "take"),
        ("sp.chest=6", "chest", 6, "roll-with"),
        ("sp.chest=3", "chest", 6, "take"),
        ("sp.left-arm=5", "left-arm", 6, "roll-with"),
        ("sp.left-arm=5 smi=2", "left-arm", 6, "take"),
        ("sp=10", "chest", 6, "roll-with"),
    ],
)
def test_rolling_with_a_blow_leads_only_when_more_than_sp_is_at_stake(state, aim, sp, action):
    assert answers(hit(fighting().set("Vera", state), aim, sp=sp)) == {action}


def test_passing_leads_when_every_attack_is_hopeless():
    assert leads(fighting("weapon.skill=0")) == "pass"


def test_a_hopeless_weapon_gives_way_to_the_other():
    assert first_button(fighting(f"weapon.skill=0 {SHIELD}")) == "Attack Vera, shield"


def test_again_doesnt_repeat_a_hopeless_aim():
    bout = miss(fighting("weapon.skill=4").dice("Ulf", opening=15), aim="head").act("pass")
    assert first_button(bout) == "Again: Attack Vera, chest 20%"


def test_again_doesnt_go_on_with_the_shield_that_dod_9_forced():
    bout = fighting(f"{SHIELD} actions=2")
    miss(miss(bout).act("pass")).act("pass").round()
    assert first_button(bout).startswith("Again: Attack Vera")
    assert "shield" not in first_button(bout)


def test_an_archer_who_has_shot_aims_until_it_gains_nothing():
    bout = miss(fighting(f"{BOW} actions=6"))
    for _ in range(3):
        if bout.asks == ["Vera"]:
            bout.act("pass")
        assert leads(bout) == "aim"
        bout.act("aim")
    assert (bout.asks, leads(bout)) == (["Ulf"], "pass")


def test_an_archer_is_offered_the_foe_he_aims_at_before_the_one_he_shot():
    bout = miss(fighting(BOW, Cato="")).act("pass").act("pass").act("aim", target="Cato")
    assert first_button(bout.round(force=True)).startswith("Attack Cato")


def test_all_who_have_struck_one_come_before_the_rest_on_buttons_and_in_the_picker():
    bout = fighting(Cato="", Dag="", Eir="").act("pass").act("pass").act("pass")
    miss(miss(bout, "Ulf"), "Ulf")
    assert bout.buttons("Ulf")[:3] == ["Attack Eir", "Attack Dag", "Attack Vera"]
    params = offers.options(bout.fight, asked(bout))[0].params
    given = {"weapon": "broadsword", "how": "normal"}
    targets = next(param for param in params(given) if param.name == "target")
    assert [choice.label.name for choice in targets.choices] == ["Eir", "Dag", "Vera", "Cato"]
