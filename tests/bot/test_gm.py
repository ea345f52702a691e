from tests.bot.duel import ATTACKED, BEGUN, HIT, SET_UP
from tests.support.channel import open_channel


async def test_allow_anyway_overrules_a_refusal_once_and_in_the_open():
    async with open_channel() as channel:
        await channel.play(BEGUN)
        assert "[Allow anyway]" not in await channel.refused("anna: /attack target:Gorth")
        assert "[Allow anyway]" in await channel.refused("gm: /attack who:Tanwar target:Gorth")
        await channel.play('restart\ngm: click "Allow anyway"\nexpect asks Gorth')
        await channel.play("dice Tanwar attack 19\ngm: click Take\nexpect Tanwar actions_left 4")
        assert "free move" in channel.seen_by("anna")
        assert all(
            c.label != "Allow anyway" for c in channel.chat.controls(channel.table.user("gm"))
        )


async def test_a_spell_offers_the_gm_its_outcome_without_holding_up_play():
    async with open_channel() as channel:
        await channel.play(BEGUN + 'gm: choose Cast\ngm: fill text:"Eld" target:Tanwar')
        await channel.play("expect asks Tanwar")
        await channel.refused("anna: click Damage")
        await channel.play(
            "gm: click Damage\ngm: fill amount:4 location:head\nexpect Tanwar kp.head 1"
        )
        await channel.play("gm: click Effect\ngm: fill stats:attack_mod=-3 rounds:2")
        assert "Eld (2 rounds)" in channel.board
        await channel.play("gm: click Heal\ngm: fill amount:3\nexpect Tanwar kp 12")


async def test_a_fireball_on_four_orcs_is_one_command_and_one_undo():
    async with open_channel() as channel:
        await channel.play(SET_UP + "gm: /fight add name:Orc preset:orc count:4 side:horde")
        await channel.play("dice GM amount 2 3\ngm: /gm damage who:horde amount:2T6")
        assert [await channel.figure(f"Orc {n}", "kp") for n in (1, 4)] == ["8", "8"]
        await channel.play('gm: /fight undo\nexpect "Orc 1" kp 13\nexpect "Orc 4" kp 13')
        assert "200" in await channel.refused("gm: /fight add name:Rat count:195")


async def test_a_blow_is_cancelled_once_and_later_rolls_stand():
    async with open_channel() as channel:
        await channel.play(ATTACKED + HIT + "gm: /gm damage who:Tanwar amount:2")
        assert await channel.complete("gm", "gm cancel", "blow") == ["2", "1"]
        await channel.play('gm: click GM\ngm: click "Take back"\ngm: choose #1')
        await channel.play("expect Tanwar kp 11\nexpect Tanwar sp 26")
        assert "already" in await channel.refused("gm: /gm cancel blow:1")


async def test_a_hidden_foe_is_in_no_public_text_until_he_attacks():
    async with open_channel() as channel:
        await channel.play(SET_UP + "gm: /fight add name:Lurker hidden:true stats:smi=60")
        await channel.play("gm: /fight round\ngm: /fight next\nexpect asks Lurker")
        await channel.play("anna: /fight status\nanna: click Why\ngm: /fight undo\ngm: /fight redo")
        await channel.refused("anna: click Open")
        await channel.refused("anna: /check skill:smi who:Lurk")
        await channel.refused("anna: /attack target:Gorth")
        assert "Lurker" not in channel.seen_by("anna")
        await channel.play('gm: click Open\ngm: click "Attack Tanwar"')
        assert "Lurker comes into view" in channel.seen_by("anna")


async def test_a_command_that_holds_a_foes_numbers_is_answered_in_private():
    async with open_channel() as channel:
        await channel.play(SET_UP)
        assert channel.result.response.ephemeral
        await channel.play("gm: /gm set who:Gorth stats:kp=9")
        assert channel.result.response.ephemeral
        assert "The GM changes Gorth." in channel.seen_by("anna")
        assert "kp=9" not in channel.seen_by("anna")


async def test_a_co_gm_is_added_and_a_server_manager_takes_over():
    async with open_channel() as channel:
        channel.table.user("mod", manager=True)
        await channel.play(SET_UP + "gm: /gm share user:bob\nbob: /fight round\nbob: /fight undo")
        await channel.refused("mod: /fight round")
        await channel.play(
            "mod: /gm share\nmod: /fight round\nbob: /initiative\nexpect asks Tanwar"
        )


async def test_defend_for_all_foes_is_remembered_and_undo_goes_back_to_a_person():
    async with open_channel() as channel:
        await channel.play('gm: /fight start system:dod\ngm: click "Defend for all foes"')
        await channel.play('gm: /fight end\ngm: click "End the fight"' + BEGUN)
        await channel.play("gm: click Pass\ndice Tanwar attack 10\ndice Gorth parry 10")
        await channel.play("anna: /attack target:Gorth\nexpect Gorth parry_chance 41")
        await channel.play("gm: /fight undo\nexpect asks Tanwar\nexpect Gorth actions_left 6")


async def test_the_autopilots_moves_are_gathered_into_one_message():
    async with open_channel() as channel:
        await channel.play(SET_UP + "gm: /fight orders who:foes orders:auto")
        await channel.play("anna: /fight orders orders:auto")
        messages = len(channel.public)
        shown = await channel.play("gm: /fight round\nexpect asks nobody")
        assert len(channel.public) == messages + 1
        assert "initiative" in shown and "attack:" in shown and "Round 1 is over" in shown


async def test_a_player_enters_his_own_dice_and_those_rolls_are_marked():
    async with open_channel() as channel:
        await channel.play(ATTACKED)
        assert "physical_dice" in await channel.refused("anna: /fight dice")
        await channel.play("gm: /fight rules rules:physical_dice=yes\nanna: /fight dice")
        await channel.play("dice Gorth attack 10\nanna: click Parry\nexpect asks Tanwar\nrestart")
        shown = await channel.play("anna: choose 15\nexpect asks Gorth")
        assert "[10] against 41, success. 🎲" in shown and "[15] against 15, success. ✋" in shown

        await channel.play("gm: click Pass")
        await channel.play("gm: /gm set who:Tanwar stats:weapon.kp=2d6")
        await channel.play("anna: /attack target:Gorth weapon:weapon\nanna: choose 19")
        await channel.play("gm: click Take")
        await channel.refused("bob: choose 9")
        await channel.play('anna: choose 9\nanna: click "Enter the faces"')
        assert "can't show “7”" in await channel.refused('anna: fill faces:"1 7"')
        await channel.play('anna: click "Enter the faces"\nanna: fill faces:"1, 2"')
        assert "head) for 3 KP" in await channel.play('anna: click "Roll for me"')


async def test_the_gm_hands_a_combatant_to_a_player_and_takes_him_back():
    async with open_channel() as channel:
        await channel.play(BEGUN)
        await channel.refused("bob: /gm assign who:Gorth player:bob")
        await channel.play(
            "gm: /gm assign who:Gorth player:bob\nbob: click Pass\nexpect asks Tanwar"
        )
        await channel.play("gm: /gm assign who:Tanwar")
        await channel.refused("anna: click Pass")
        await channel.play("gm: /act action:pass\nexpect asks Gorth")


async def test_nothing_in_public_hints_at_a_hidden_foe_being_hurt_or_next():
    async with open_channel() as channel:
        await channel.play(SET_UP + "gm: /fight add name:Lurker hidden:true stats:initiative=20")
        assert "next: Tanwar" in await channel.play(BEGUN.removeprefix(SET_UP))
        await channel.play("gm: /gm damage who:Lurker amount:1d2\ngm: /gm heal who:Lurker amount:1")
        assert "deals damage" in channel.seen_by("gm")
        assert "The GM" not in channel.seen_by("anna")


async def test_the_last_foes_fall_is_announced_and_no_button_leads_to_a_friend():
    async with open_channel() as channel:
        await channel.play(BEGUN + "gm: /fight add name:Friend side:party stats:initiative=1")
        shown = await channel.play("gm: /gm damage who:foes amount:20\nexpect asks Tanwar")
        assert "Still standing: Tanwar, Friend." in shown
        assert "[Attack" not in shown and "[End the fight…]" in shown
        shown = await channel.play("gm: /fight orders who:party orders:auto")
        assert "passes" not in shown and "[End the fight…] [Next round]" in shown


async def test_several_are_named_by_a_range_a_star_or_the_forms_menu():
    async with open_channel() as channel:
        await channel.play(SET_UP + "gm: /fight add name:Orc count:4")
        await channel.play(
            'gm: /gm damage who:"orc 1–3" amount:1\ngm: /gm damage who:Orc* amount:2'
        )
        await channel.play('gm: click GM\ngm: click Damage\ngm: fill who:"Orc 1,Orc 4" amount:4')
        assert [await channel.figure(f"Orc {n}", "kp") for n in range(1, 5)] == ["3", "7", "7", "4"]
        await channel.refused('gm: /gm damage who:"Orc 3-5" amount:1')
