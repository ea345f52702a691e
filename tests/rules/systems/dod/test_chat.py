"""How a blow, and the rest of a round, reads in the chat."""

import pytest

from rules import snapshots
from rules.fight import intents
from rules.fight.model.events import Event
from rules.fight.model.visibility import AS_GM, PUBLIC
from rules.fight.view import board
from rules.fight.view.words import narrate
from rules.systems.dod import telling
from rules.text import ENGLISH, Word
from tests.rules.systems.dod.arena import asked, chat, fighting, gathered, hit, miss, notes, take

SWING = "🎲 Ulf, attack: [3] against 9, **success**."


def test_a_declared_attack_and_its_opening_are_left_to_the_prompt():
    bout = fighting().dice("Ulf", opening=15).attack("Vera")
    assert chat(bout) == []
    assert "Ulf attacks Vera (broadsword, chest)" in bout.told()


def test_a_hit_leads_with_its_damage_and_the_dice_follow_in_small_text():
    assert chat(take(hit(fighting(vera="armour=leather"), kp=3, sp=5))) == [
        "💥 Ulf hits Vera (broadsword, chest): **2 KP, 3 SP**.",
        f"-# {SWING} KP: [3] + 1 − 2 (armour) = 2. SP: [5] − 2 (armour) = 3.",
    ]


def test_a_hit_that_can_be_rolled_with_waits_on_the_card_even_over_a_restart():
    bout = hit(fighting(), kp=2, sp=5)
    assert chat(bout) == []
    assert "Ulf hits Vera (broadsword, chest) for **3 KP, 5 SP**" in str(asked(bout).prompt)
    assert SWING in notes(bout)
    bout.fight = snapshots.load(snapshots.dump(bout.fight))
    outcome, dice = chat(bout.dice("Vera", roll_with=2).act("roll-with"))[:2]
    assert outcome.endswith("Vera (broadsword, chest): **3 KP, 2 SP** after rolling with it.")
    assert dice.startswith(f"-# {SWING}")
    assert "Vera, roll with: [2] against 10" in dice


def test_a_hit_answered_by_a_standing_order_is_in_the_log_once():
    bout = fighting(vera="berserk=yes")
    bout.orders[bout["Vera"].id] = "defend"
    assert hit(bout).told().count(SWING) == 1
    assert chat(bout)[0].startswith("💥 Ulf hits Vera")


def test_a_forced_round_tells_the_pending_hit_or_that_the_attack_is_off():
    assert "💥 Ulf hits Vera" in " ".join(chat(hit(fighting()).round(force=True)))
    assert "The attack by Ulf comes to nothing." in chat(
        fighting().attack("Vera").round(force=True)
    )


def test_armour_that_stops_a_blow_says_so():
    bout = hit(fighting(vera="armour=plate"))
    assert chat(bout)[0] == "🛡️ Ulf hits Vera (broadsword, chest), but the armour stops it."
    bout.do(intents.Damage(who="Vera", amount="2", armour=True))
    assert chat(bout)[-1] == "🛡️ Vera: the armour stops it (body)."


def test_damage_of_one_kind_leaves_out_the_other():
    assert chat(hit(fighting(vera="armour=padded"), kp=4))[0].endswith(": **2 KP**.")
    assert "0 SP" not in fighting().do(intents.Damage(who="Vera", amount="2")).told()


def test_a_harmless_hit_on_the_unarmoured_is_not_put_down_to_armour():
    bout = hit(fighting().set("Ulf", "mod.kp=-9 mod.sp=-9"))
    assert chat(bout)[0].endswith(": no damage.")


def test_a_failed_parry_of_a_miss_is_only_in_the_log():
    bout = miss(fighting(), defence="parry", aim="head")
    assert chat(bout)[0] == "⚔️ Ulf misses Vera (broadsword, head)."
    assert "parry" not in chat(bout)[1]
    assert "Vera, parry" in bout.told()


def test_a_parry_names_both_and_wear_follows_the_dice():
    bout = fighting(vera="weapon.bv=3").dice("Ulf", attack=3, kp=8).dice("Vera", parry=5)
    outcome, dice, wear = chat(bout.attack("Vera", aim="chest").act("parry"))
    assert outcome == "🛡️ Vera parries a blow from Ulf (broadsword, chest)."
    assert dice.startswith("-# ")
    assert "down to BV 2" in wear


@pytest.mark.parametrize(("face", "outcome"), [(8, "Vera dodges"), (15, "Ulf misses")])
def test_a_dodge_is_credited_only_with_a_blow_that_would_have_hit(face, outcome):
    bout = fighting(vera="skills.dodge=12").dice("Ulf", attack=face).dice("Vera", dodge=2)
    first, dice = chat(bout.attack("Vera", aim="chest").act("dodge"))
    assert outcome in first
    assert dice.index("dodge") < dice.index("attack")


def test_a_first_strike_names_the_attack_that_it_forestalls():
    bout = fighting(vera="weapon=long-spear").attack("Vera").act("strike-first")
    assert chat(bout) == ["Ulf attacks, but Vera has the longer weapon and strikes first."]


def test_initiative_is_one_small_line_of_sums_without_the_rerolled_tie():
    bout = gathered().round().initiative(Ulf=[4, 9], Vera=[4, 1])
    assert chat(bout) == ["-# Ulf, initiative: 10 + [4] = 14. Vera, initiative: 10 + [4] = 14."]


def test_a_check_stays_a_full_line():
    assert chat(fighting().do(intents.Check(skill="smi", who="Ulf")))[0].startswith("🎲 Ulf")


@pytest.mark.parametrize(("face", "outcome"), [(2, "stops bleeding"), (19, "still bleeds")])
def test_first_aid_leads_with_its_outcome(face, outcome):
    bout = fighting().set("Ulf", "kp.left-leg=0").dice("Ulf", first_aid=face).act("first-aid")
    first, dice = chat(bout)
    assert f"{outcome} (left leg)" in first
    assert dice.startswith("-# 🎲")


def test_dice_that_do_more_than_add_show_only_their_total():
    assert "KP: 4. SP: [1]." in chat(take(hit(fighting("weapon.kp=1d8*2"), kp=2)))[1]


@pytest.mark.parametrize(
    ("vera", "aim", "kp", "moment"),
    [
        ("", "chest", 1, None),
        ("", "chest", 4, ("heavy", "edge", "torso")),
        ("", "left-arm", 3, ("heavy", "edge", "arm")),
        ("", "head", 5, ("out", "edge", "head")),
        ("max_kp=7", "head", 8, ("death", "edge", "head")),
    ],
)
def test_flavour_goes_by_what_the_rules_decided(monkeypatch, vera, aim, kp, moment):
    told = []
    monkeypatch.setattr(telling.flavour, "tell_flavour", lambda play, m, *_: told.append(m))
    take(hit(fighting(vera=vera), aim, kp))
    assert told == ([moment] if moment else [])


@pytest.mark.parametrize(("attack", "confirm"), [(1, 2), (20, 19)])
def test_flavour_of_a_perfect_hit_or_a_fumble_comes_between_outcome_and_dice(attack, confirm):
    bout = fighting(vera="max_kp=90").dice("Ulf", attack=attack, confirm=confirm).attack("Vera")
    kinds = [event.kind for event in take(bout).outcome.events if event.in_chat != "none"]
    assert kinds[1:3] == ["flavour", "dod.roll"]
    assert kinds.count("flavour") == 1


def test_the_board_says_what_is_left_of_a_location_but_not_of_a_foes():
    bout = take(hit(fighting(), "left-arm", kp=2, sp=3))
    gms, public = (board.line(bout.fight, v, bout["Vera"]).facts for v in (AS_GM, PUBLIC))
    assert "left arm 1/4 KP, 4/7 SP" in ENGLISH.say(gms)
    assert "KP" not in ENGLISH.say(public)


def test_a_stored_hit_still_reads():
    stored = Event("dod.hit", {"target": "Vera", "location": Word("head"), "kp": 1, "sp": 2})
    assert str(narrate(fighting().fight, stored)) == "💥 Vera is hit (head): **1 KP, 2 SP**."
