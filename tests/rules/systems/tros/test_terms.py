"""The Russian house rules' own words are read as typed, without any catalogue."""

import pytest

from rules.fight import intents
from tests.rules.systems.tros.duels import duel, ivan_leads
from tests.support.bout import Bout


@pytest.mark.parametrize(
    ("russian", "english"),
    [
        ("уровень навыка=11 рефлекс=5", "proficiency=11 reflex=5"),
        ("боевой пул=14 стоимость активации=2", "pool=14 activation=2"),
        ("уровень кровотечения=6 боль=2", "bleeding=6 pain=2"),
        ("длина оружия=очень длинное", "weapon.length=very-long"),
        ("оружие.длина=короткий", "weapon.length=short"),
        ("экстремально длинное=yes", "weapon.length=extreme"),
        ("сложность атаки=8", "weapon.cut_tn=8 weapon.thrust_tn=8"),
        ("броня.кираса=6 оружие=двуручный меч", "armour.chest=6 weapon=greatsword"),
    ],
)
def test_fields_and_values(russian, english):
    expected = Bout("tros", Ivan=english)["Ivan"]
    for bout in (Bout("tros", Ivan=russian), Bout("tros", Ivan="").set("Ivan", russian)):
        assert (bout["Ivan"].sheet, bout["Ivan"].harm) == (expected.sheet, expected.harm)


@pytest.mark.parametrize(
    ("word", "action"),
    [
        *((word, "press") for word in ("атака", "атаковать", "напасть")),
        *((word, "wait") for word in ("подождать", "ожидание", "уйти в защиту", "защита")),
    ],
)
def test_the_secret_choice(word, action):
    assert duel().act(word, "Ivan").fight.sealed[1].action == action


@pytest.mark.parametrize("word", ["атака", "атаковать", "удар", "бить"])
@pytest.mark.parametrize(
    ("how", "aim", "meant"),
    [
        ("колющий удар", "стопа", ("thrust", "legs")),
        ("ткнуть", "грудь", ("thrust", "body")),
        ("рубануть", "шея", ("cut", "head")),
    ],
)
def test_attacks(word, how, aim, meant):
    (attack,) = ivan_leads().act(word, "Ivan", how=how, aim=aim).fight.attacks
    assert (attack.how, attack.aim) == meant


@pytest.mark.parametrize(
    ("word", "told"),
    [("защита", "parry"), ("защищаться", "parry"), ("выкупать инициативу", "seize")],
)
def test_answers(word, told):
    assert told in ivan_leads().attack("Boris").act(word, "Boris").told()


def test_the_reflex_test():
    bout = Bout("tros", Ivan="reflex=7").do(intents.Check(skill="тест рефлексов"))
    assert bout.figure("Ivan", "check_dice") == 7
