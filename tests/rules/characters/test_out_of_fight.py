import pytest

from rules.characters.character import Character
from rules.characters.out_of_fight import OutOfFight
from rules.dice.sources import SeededSource
from rules.fight.model.context import Context, PlainDice
from rules.fight.model.dice_sources import ScriptedDice
from rules.refusal import Refusal


def scratch(switches="", **faces):
    dice = ScriptedDice(PlainDice(SeededSource(0)))
    for purpose, queued in faces.items():
        dice.queue("Ada", purpose, queued)
    return OutOfFight(Context(dice, 1), switches)


def made(system, stats):
    blank = Character(name=" Ada ", system=system)
    return scratch().filled(blank, scratch().read(blank, stats))


def changed(character, stats):
    return scratch().changed(character, scratch().read(character, stats))


def test_points_are_the_full_figure_on_a_new_sheet_and_what_is_left_later():
    ada = made("plain", "hp=20")
    assert (ada.name, ada.stats, ada.harm) == ("Ada", (("max_hp", 20),), {})
    assert made("plain", "hp=15 max_hp=20") == changed(ada, "hp=15") == ada.but(harm={"hp": 5})
    assert changed(ada, "hp-=3 max_hp+=2").harm == {"hp": 3}


def test_initiative_is_the_sheets_own_outside_a_fight():
    assert changed(made("plain", ""), "initiative=+3").stats == (("initiative_roll", "1d20+3"),)


@pytest.mark.parametrize("stats", ["state=dead", "side=foes", "hidden=yes", "mod.initiative=2"])
def test_what_only_a_fight_holds_is_refused(stats):
    with pytest.raises(Refusal, match="belongs to a fight"):
        changed(made("plain", ""), stats)


def test_rm_6_a_rest_heals_by_the_systems_rule():
    # Co 90 gives +10, so three dice.
    ada = made("rolemaster", "co=90 max_hits=60 hits=20")
    assert scratch(rest=[4, 5, 6]).rest(ada).character.harm == {"hits": 25}
    assert scratch().rest(ada, fully=True).character.harm == {}


def test_the_dead_dont_sleep_it_off():
    ada = made("drd", "max_lives=10 lives=0")
    with pytest.raises(Refusal, match="is dead"):
        scratch().rest(ada)
    assert scratch().rest(ada, fully=True).character.harm == {}


def test_a_server_that_plays_by_post_can_rest():
    result = scratch("pace=post deadline=12h").rest(made("dod", "max_kp=12 kp=9"))
    assert [event.kind for event in result.events] == ["rested"]
