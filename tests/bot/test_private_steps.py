"""Which commands are answered in public, and what is told all the same."""

import json

import pytest

from tests.support.channel import open_channel

AMBUSH = """
gm: /fight start system:plain
gm: /fight add name:Ada player:ada stats:"hp=10 initiative=9"
gm: /fight add name:Orc stats:"hp=10 initiative=5"
gm: /fight add name:Lurker hidden:true side:Cultists stats:"hp=10 initiative=1"
gm: /fight round
"""


@pytest.mark.parametrize(
    ("command", "private"),
    [
        ("/gm effect who:Orc name:Rage stats:max_hp=30", True),
        ("/gm effect who:Ada name:Rage stats:max_hp=30", False),
        ("/gm effect who:Orc name:Rage", False),
        ("/gm effect who:Ada name:Fear until:Lurker", True),
        ("/gm damage who:Ada,Lurker amount:1", True),
        ("/gm damage who:all amount:1", False),
        ("/gm heal who:Cultists amount:1", True),
        ("/fight next who:Ada,Lurker", True),
        ("/fight round force:true surprised:Cultists", True),
        ("/fight orders who:Cultists orders:auto", True),
    ],
)
async def test_the_options_decide_whether_a_command_is_answered_in_public(command, private):
    async with open_channel() as channel:
        await channel.play(f"{AMBUSH}gm: {command}")
        assert channel.result.response.ephemeral == private
        assert "Lurker" not in channel.seen_by("ada") and "Cultists" not in channel.seen_by("ada")


async def test_ending_an_effect_that_a_hidden_one_lacks_is_private_too():
    async with open_channel() as channel:
        await channel.play(f"{AMBUSH}gm: /gm effect who:Orc name:Hex")
        await channel.play("gm: /gm effect who:Orc,Lurker name:Hex rounds:0")
        assert channel.result.response.ephemeral and "“Hex” ends" in channel.seen_by("ada")


@pytest.mark.parametrize(
    ("command", "told"),
    [("/fight orders who:Ada,Lurker orders:auto", "auto"), ("/gm assign who:Ada,Lurker", "GM")],
)
async def test_what_concerns_a_player_is_told_although_someone_hidden_is_named(command, told):
    async with open_channel() as channel:
        await channel.play(AMBUSH)
        before = len(channel.seen_by("ada"))
        await channel.play(f"gm: {command}")
        news = channel.seen_by("ada")[before:]
        assert any("Ada" in line and told in line for line in news.splitlines()), news
        assert "Lurker" not in news


async def test_the_gm_alone_is_told_what_an_undo_of_a_hidden_step_removed():
    async with open_channel() as channel:
        await channel.play(f"{AMBUSH}gm: /gm damage who:Lurker amount:3")
        before = channel.seen_by("ada")
        assert "Lurker" in await channel.play("gm: /fight undo\nexpect Lurker hp 10")
        assert channel.seen_by("ada") == before


async def test_the_gm_panel_stays_open_for_another_undo():
    async with open_channel() as channel:
        await channel.play(AMBUSH + "gm: /gm damage who:Ada amount:1\n" * 2 + "gm: click GM")
        await channel.play("gm: click Undo\nexpect Ada hp 9\ngm: click Undo\nexpect Ada hp 10")


async def test_a_hidden_foes_spell_gives_the_gm_its_damage_button():
    async with open_channel() as channel:
        await channel.play(AMBUSH + "gm: /fight next\n" * 2)
        await channel.play("gm: /act action:cast who:Lurker text:Bolt target:Ada")
        await channel.play("gm: click Damage\ngm: fill amount:4\nexpect Ada hp 6")


async def test_a_logs_ids_leave_no_gap_where_someone_is_hidden():
    async with open_channel() as channel:
        await channel.play(f"{AMBUSH}gm: /fight add name:Wolf\nada: /fight log format:json")
        (log,) = channel.files().values()
        assert sorted(who["id"] for who in json.loads(log)["combatants"]) == [1, 2, 3]


async def test_surrender_from_the_menu_asks_first():
    async with open_channel() as channel:
        asked = await channel.play(f"{AMBUSH}ada: choose Surrender\nexpect Ada state fighting")
        assert "Does Ada surrender?" in asked
        await channel.play("ada: click Surrender\nexpect Ada state surrendered")


async def test_a_spell_at_a_player_is_told_although_it_has_a_hidden_target_too():
    async with open_channel() as channel:
        await channel.play(f"{AMBUSH}gm: /fight next")
        await channel.play("gm: /act action:cast text:Fog target:Ada,Lurker")
        assert "Orc casts “Fog” → Ada." in channel.seen_by("ada")
        assert "Lurker" not in channel.seen_by("ada")
        await channel.play("gm: click Damage\ngm: fill amount:4")
        assert [await channel.figure(name, "hp") for name in ("Ada", "Lurker")] == ["6", "6"]


async def test_a_players_abbreviation_is_read_as_if_nobody_were_hidden():
    async with open_channel() as channel:
        await channel.play(f"{AMBUSH}gm: /fight add name:Ogre hidden:true")
        await channel.play("ada: /act action:cast text:Fog target:O")
        assert not channel.result.response.ephemeral


@pytest.mark.parametrize(
    ("system", "secret"), [("rolemaster", "quads"), ("tros", "max pool"), ("drd", "capacity")]
)
async def test_why_tells_a_player_nothing_of_the_sheet_of_a_foe_who_is_up(system, secret):
    async with open_channel() as channel:
        await channel.play(f"""
            gm: /fight start system:{system}
            gm: /fight add name:Ada player:ada preset:bandit
            gm: /fight add name:Orc preset:orc
            gm: /fight round
        """)
        for _ in range(6):
            game = await channel.table.game()
            if game.fight.asked:
                told = await channel.play("ada: click Why")
                assert f"Orc, {secret}" not in told
            await channel.play("gm: /fight next" if game.fight.asked else "gm: /fight round")


async def test_a_group_word_in_another_language_that_begins_a_name_is_asked_about():
    async with open_channel() as channel:
        await channel.play(f"{AMBUSH}gm: /fight add name:Allan")
        assert "[Alla]" in await channel.refused("gm: /gm damage who:Alla amount:1")


async def test_a_players_typed_surrender_asks_first():
    async with open_channel() as channel:
        await channel.play(f"{AMBUSH}ada: /act action:surrender\nexpect Ada state fighting")
        await channel.play("ada: click Surrender\nexpect Ada state surrendered")


async def test_a_fight_looks_decided_when_the_last_foe_in_view_falls():
    async with open_channel() as channel:
        told = await channel.play(f"{AMBUSH}gm: /gm damage who:Orc amount:99")
        assert "The fight is decided. Still standing: Ada." in told
        await channel.play("ada: click Pass\nexpect asks Lurker")
