import pytest

from rules.fight import intents
from rules.fight.model.visibility import AS_GM, PUBLIC
from rules.fight.view import board
from rules.text import ENGLISH
from tests.rules.systems.dod.arena import fighting, gathered


def facts(bout, viewer, who):
    return ENGLISH.say(board.line(bout.fight, viewer, bout[who]).facts)


def test_the_partys_numbers_are_public_and_a_foes_are_for_the_gm_and_its_player():
    bout = gathered().set("all", "kp=7")
    assert "7/13" in facts(bout, PUBLIC, "Ulf")
    for viewer, sees in ((AS_GM, True), (bout.viewer("Vera"), True), (bout.viewer("Ulf"), False)):
        assert ("7/13" in facts(bout, viewer, "Vera")) == sees
        assert ("kp" in [t.name for t in board.figures(bout.fight, viewer, bout["Vera"])]) == sees


@pytest.mark.parametrize(
    ("kp", "word"),
    [
        (100, "unhurt"),
        (99, "scratched"),
        (75, "scratched"),
        (74, "wounded"),
        (40, "wounded"),
        (39, "badly wounded"),
        (0, "out"),
    ],
)
def test_a_foes_health_is_a_word(kp, word):
    assert facts(gathered(vera="kp=100").set("Vera", f"kp={kp}"), PUBLIC, "Vera") == word


def test_a_change_to_a_foe_shows_in_the_channel_without_its_numbers():
    bout = gathered().set("Vera", "kp=7")
    assert (bout.told_publicly(), bout.outcome.private) == ("The GM changes Vera.", True)
    assert "kp=7" in bout.told()
    assert "kp=7" in bout.set("Ulf", "kp=7").told_publicly()


@pytest.mark.parametrize(("side", "private"), [("foes", True), ("party", False)])
def test_a_foes_stats_are_not_for_the_channel(side, private):
    assert gathered().add("Cato", "smi=3", side=side).outcome.private == private


@pytest.mark.parametrize(
    "intent",
    [
        intents.Add(name="Lurker", count=2, hidden=True),
        intents.Set(who="Lurker", stats="kp=0"),
        intents.Damage(who="foes", amount="30", save="smi"),
        intents.Heal(who="all", amount="1"),
        intents.GiveEffect(who="all", name="Hex", until="Lurker"),
        intents.StartRound(force=True, surprised="foes"),
        intents.Act(action="cast", who="Lurker", args={"target": "Ulf"}, free=True),
        intents.Act(action="flee", who="Lurker", free=True),
        intents.Check(skill="smi", who="Lurker"),
        intents.Remove(who="Lurker"),
    ],
    ids=lambda intent: intent.kind,
)
def test_nothing_public_names_the_hidden(intent):
    bout = fighting(Lurker="hidden=yes").do(intent)
    public = ENGLISH.say(tuple((line.who, line.facts) for line in board.lines(bout.fight, PUBLIC)))
    assert "Lurker" not in bout.told_publicly() + public


def test_a_refusal_does_not_name_the_hidden_one_who_is_waited_for():
    bout = fighting(vera="hidden=yes", Cato="").act("pass")
    with bout.refused(saying="waiting for the GM"):
        bout.attack("Cato", by="Ulf")


def test_a_hidden_player_sees_himself():
    bout = fighting("hidden=yes").act("pass", by="Ulf")
    assert (bout.told(bout.viewer("Ulf")), bout.told_publicly()) == ("Ulf passes.", "")


def test_the_gm_reveals_him():
    assert (
        "Vera comes into view" in gathered(vera="hidden").set("Vera", "hidden=no").told_publicly()
    )
