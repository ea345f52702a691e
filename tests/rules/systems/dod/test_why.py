"""The terms behind the numbers on a card, and what a button's label shows."""

from rules.fight import intents
from rules.fight.decisions import offers
from rules.fight.model.visibility import AS_GM
from rules.fight.view import board
from tests.rules.systems.dod.arena import BOW, SHIELD, fighting, gathered, hit, miss, take


def terms(tally):
    assert sum(term.value for term in tally.terms) == tally.value
    return [(term.rule, term.value) for term in tally.terms]


def standing(bout, who, name):
    return terms(next(t for t in board.figures(bout.fight, AS_GM, bout[who]) if t.name == name))


def told(bout, kind):
    return terms(next(e for e in bout.outcome.events if e.kind == kind).tallies[-1])


def buttons(bout, who):
    id = bout[who].id
    attack = offers.options(bout.fight, offers.decision_of(bout.fight, id))[0]
    return offers.shortcuts(bout.fight, id, attack)


def test_actions_left_say_where_the_others_went():
    bout = fighting("actions=6").act("wait", amount=2).dice("Vera", attack=19)
    bout.dice("Ulf", parry=20, confirm=20).attack("Ulf", aim="head").act("parry")
    gone = [("DOD-10", -1), ("DOD-12", -2), ("DOD-6", -1)]
    assert standing(bout, "Ulf", "actions_left") == [("DOD-1", 6), *gone]
    assert standing(bout.set("Ulf", "actions_left=5"), "Ulf", "actions_left")[-1] == ("GM", 3)


def test_an_action_that_lapsed_is_accounted_for():
    bout = fighting().act("pass").act("pass")
    assert standing(bout, "Ulf", "actions_left") == [("DOD-1", 2), ("DOD-6", -1), ("DOD-6", 0)]


def test_the_initiative_keeps_its_terms():
    bout = gathered().round().initiative(Ulf=7, Vera=1).set("Ulf", "initiative=19")
    assert standing(bout, "Ulf", "initiative") == [("DOD-5", 7), ("DOD-5", 10), ("GM", 2)]


def test_bleeding_and_its_next_loss_have_terms():
    bout = fighting().set("Ulf", "kp.left-leg=0 kp.left-arm=0").set("Ulf", "bleeding=1")
    assert standing(bout, "Ulf", "bleeding") == [("DOD-32", 2), ("DOD-32", -1)]
    assert standing(bout, "Ulf", "next_loss") == [("DOD-32", 1), ("DOD-32", 6)]


def test_a_forced_shield_attack_names_the_shield_and_its_rule():
    bout = miss(fighting(f"{SHIELD} actions=2", Cato=""))
    fresh = buttons(bout.act("pass").act("pass"), "Ulf")[-1]
    assert str(fresh.label) == "Attack Cato, shield"
    assert terms(fresh.why[0]) == [("DOD-13", 14), ("DOD-9", 0)]


def test_a_halved_wound_and_the_gms_damage_have_terms():
    bout = hit(fighting(), sp=5).dice("Vera", roll_with=1).act("roll-with")
    assert told(bout, "dod.halved") == [("DOD-31", 5), ("DOD-27", -3)]
    bout = fighting("armour=leather").do(intents.Damage(who="Ulf", amount="5", armour=True))
    assert told(bout, "dod.damaged") == [("GM", 5), ("DOD-31", -2)]


def test_pain_that_becomes_kp_has_terms():
    bout = take(hit(fighting().set("Vera", "sp.chest=2"), sp=5))
    assert told(bout, "dod.excess") == [("DOD-31", 5), ("DOD-31", -2)]


def test_aim_the_stance_and_wear_have_terms():
    assert told(fighting(BOW).act("aim").act("pass").act("aim"), "dod.aim") == [("DOD-18", 1)] * 2
    assert told(fighting("actions=4").act("wait"), "dod.wait") == [("DOD-12", 4)]
    bout = fighting(vera="weapon.bv=3").dice("Ulf", attack=3, kp=8).dice("Vera", parry=3)
    assert told(bout.attack("Vera").act("parry"), "dod.worn") == [("DOD-26", 3), ("DOD-26", -1)]


def test_again_shows_all_that_it_repeats():
    bout = miss(fighting(), aim="head", position="rear").act("pass")
    assert bout.buttons("Ulf")[0] == "Again: Attack Vera, head 75% (position: rear)"
    bout = miss(fighting(BOW), range="medium").round(force=True)
    assert bout.buttons("Ulf")[0] == "Again: Attack Vera 35% (range: beyond half range)"
