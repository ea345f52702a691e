"""How a blow, the secret choices and the wounds read."""

import pytest

from rules.fight import intents
from rules.fight.flavour.telling import Moment
from rules.systems.tros import display, telling
from tests.rules.systems.tros.duels import both_press, duel, exchange, faces, ivan_leads, race
from tests.support.bout import Bout
from tests.support.chat_and_notes import chat, decision

TOUGH = "pool=40 will=20 health=20"


@pytest.fixture
def moments(monkeypatch):
    told = []
    monkeypatch.setattr(telling, "tell_flavour", lambda play, moment, *_: told.append(moment))
    return told


def wounds(bout, who):
    return [str(fact) for fact in display.summary(bout.fight, bout[who], True)][3:]


def test_a_hit_leads_with_its_outcome_and_the_dice_share_a_small_line():
    bout = exchange(ivan_leads(), "Ivan", "Boris", (3, 2), "parry", (2, 1), part=1)
    assert chat(bout)[:2] == [
        "💥 Ivan hits Boris (cut, chest): **wound level 2**.",
        "-# Ivan, attack: [10, 10, 2] at TN 6, 2 successes. "
        "Boris, parry: [10, 2] at TN 6, 1 success. "
        "Boris: shock takes 6 dice, pain +4, bleeding +6.",
    ]


@pytest.mark.parametrize(
    ("kind", "verb"),
    [("parry", "parries"), ("block", "blocks"), ("evade", "evades"), ("sidestep", "sidesteps")],
)
def test_a_defence_that_holds_is_the_outcome(kind, verb):
    bout = exchange(ivan_leads(boris="shield=yes"), "Ivan", "Boris", (3, 1), kind, (2, 2))
    outcome, dice, following = chat(bout)
    assert outcome == f"🛡️ Ivan attacks (cut), and Boris {verb}."
    assert (dice[:3], following) == ("-# ", "**Second exchange**")


def test_a_failed_parry_of_a_miss_is_only_in_the_log():
    bout = exchange(ivan_leads(), "Ivan", "Boris", (2, 0), "parry", (2, 0))
    assert chat(bout)[:2] == [
        "⚔️ Ivan misses Boris (cut).",
        "-# Ivan, attack: [2, 2] at TN 6, 0 successes.",
    ]
    assert "Boris, parry" in bout.told()


@pytest.mark.parametrize(
    ("boris", "ending"),
    [("armour=2", "but the armour stops it."), ("armour=2 toughness=6", "too lightly to wound.")],
)
def test_armour_is_credited_only_if_it_stopped_the_blow(boris, ending):
    bout = exchange(ivan_leads(boris=boris), "Ivan", "Boris", (2, 1), part=1)
    assert chat(bout)[0].endswith(f"Ivan hits Boris (cut, chest), {ending}")


def test_armour_that_stops_the_gms_damage_says_so():
    bout = duel(boris="armour=3").do(intents.Damage(who="Boris", amount="2", armour=True))
    assert chat(bout)[-1] == "🛡️ Boris is hit (chest), but the armour stops it."


def test_the_defenders_card_tells_the_declaration():
    bout = ivan_leads().attack("Boris", dice=4, how="thrust", aim="head")
    assert chat(bout) == []
    assert "Ivan (thrust, head), who rolls 4 dice" in str(decision(bout, "Boris").prompt)


def test_a_declaration_that_must_wait_stays_in_the_chat():
    assert chat(both_press().attack("Boris", dice=4)) == ["⚔️ Ivan attacks Boris (cut, 4 dice)."]


def test_blows_that_land_together_each_have_their_own_dice():
    ivan, boris = (faces(4, 1), faces(2, 1), 2), (faces(4, 1), faces(3, 0), 3)
    lines = chat(race(both_press().dice("Ivan", part=1), ivan, boris))
    assert lines[0].startswith("💥 Ivan hits Boris")
    assert "together. Ivan, attack" in lines[1] and "Boris, attack" not in lines[1]
    assert lines[2] == "⚔️ Boris misses Ivan (cut)."
    assert lines[3].startswith("-# Boris, attack")


def test_a_blow_that_shock_has_emptied_says_so():
    ivan, boris = (faces(4, 2), faces(2, 1), 2), (faces(4, 0), None, 3)
    lines = chat(race(both_press().dice("Ivan", part=1), ivan, boris))
    assert "Ivan is faster" in lines[1]
    assert lines[2] == "⚔️ Boris has no dice left for the attack on Ivan."


def test_flavour_stands_between_the_outcome_and_the_dice_and_death_comes_last():
    lines = chat(exchange(ivan_leads(), "Ivan", "Boris", (4, 4), part=1))
    assert [lines[1], lines[2][:3], lines[3]] == ["(flavour)", "-# ", "**Boris dies.**"]


@pytest.mark.parametrize(
    ("stats", "successes", "how", "told"),
    [
        ("", 1, {"aim": "arms"}, []),
        ("", 2, {"aim": "arms"}, [Moment("heavy", "edge", "arm")]),
        ("weapon=mace", 2, {"aim": "head"}, [Moment("out", "blunt", "head")]),
        ("", 4, {"how": "thrust"}, [Moment("death", "point", "torso")]),
        ("attacks.bite.length=medium", 3, {"aim": "legs"}, [Moment("heavy", "natural", "leg")]),
    ],
)
def test_flavour_goes_by_weapon_place_and_severity(moments, stats, successes, how, told):
    bout = ivan_leads(stats, "weapon=mace")
    exchange(bout, "Ivan", "Boris", (4, successes), part=1, **how)
    assert moments == told


def test_a_fumble_leads_and_gets_flavour():
    bout = ivan_leads().dice("Ivan", attack=[1, 1]).attack("Boris", dice=2).act("take")
    assert chat(bout)[:2] == ["⚔️ Ivan **fumbles** the attack on Boris (cut).", "(flavour)"]


def test_lost_strength_comes_before_the_bleeding_roll():
    bout = Bout("tros", Ivan="", Boris="").set("Boris", "bleeding=9")
    lines = chat(bout.dice("Boris", bleeding=faces(4, 0)).round())
    assert [lines[1], lines[2][:18]] == ["🩸 Boris loses 1 strength.", "-# Boris, bleeding"]


def test_the_secret_choices_share_lines_without_the_hidden():
    bout = duel(Oleg="", Petr="", Spy="hidden=yes").act("press", "Ivan", target="Boris")
    bout.act("press", "Boris").act("wait", "Oleg").act("wait", "Petr").act("wait", "Spy")
    assert chat(bout) == ["Ivan goes for Boris, Boris goes for Ivan.", "Waiting: Oleg, Petr."]
    assert "Spy waits." in bout.told()


def test_a_line_holds_twelve_choices():
    bout = Bout("tros", Ivan="").add("Orc", count=13).round().next()
    assert [line.count(",") for line in chat(bout)[1:3]] == [11, 1]


def test_holding_back_is_one_line():
    assert chat(ivan_leads().act("pass")) == ["Ivan passes.", "**Second exchange**"]


def hurt(*levels):
    bout = Bout("tros", Ivan="", Boris=TOUGH)
    for level in levels:
        bout.do(intents.Damage(who="Boris", amount=str(level), location="hand"))
    return bout


def listed(bout):
    return [fact for fact in wounds(bout, "Boris") if "hand" in fact or "wound" in fact]


def test_wounds_to_one_part_stay_separate_as_they_heal():
    bout = hurt(4, 4)
    assert listed(bout) == ["hand, level 4", "hand, level 4"]
    bout.do(intents.Heal(who="Boris", amount="1"))
    assert listed(bout) == ["hand, level 4", "hand, level 3"]


def test_forgotten_wounds_never_add_up_to_a_level_that_doesnt_exist():
    bout = hurt(4, 4, 2)
    bout.fight = bout.fight.but(blows=bout.fight.blows[2:])
    assert listed(bout) == ["hand, several older wounds", "hand, level 2"]


def test_six_wounds_are_listed():
    assert listed(hurt(*[1] * 8))[5:] == ["hand, level 1", "2 more wounds"]
