import pytest

from tests.bot.duel import ATTACKED, BEGUN, SET_UP
from tests.support.channel import open_channel


async def test_an_illegal_move_says_why_and_what_is_possible():
    async with open_channel() as channel:
        assert "`/fight start`".strip("`") in await channel.refused("anna: /attack target:Orc")
        await channel.play(ATTACKED)
        assert "already" in await channel.refused("bob: /fight start system:dod")
        assert "parry, take" in await channel.refused("anna: /attack target:Gorth", "DOD-6")
        assert "can now: parry, take" in await channel.refused("anna: /act action:dodge", "DOD-28")
        assert "waiting for Tanwar" in await channel.refused("gm: /attack target:Tanwar")
        assert "Nearest: Tanwar" in await channel.refused("gm: /gm set who:Tanwr stats:smi=3")
        assert "Nearest: smi" in await channel.refused("gm: /gm set who:Tanwar stats:smii=3")
        assert "dice" in await channel.refused("anna: /parry dice:3")


async def test_a_player_is_refused_every_power_of_the_gm():
    async with open_channel() as channel:
        await channel.play(ATTACKED)
        for line in (
            *(f"/fight {c}" for c in ("round force:true", "next", "undo", "redo", "end")),
            *(f"/fight {c}" for c in ("add name:X", "remove who:Gorth", "rules rules:duel=yes")),
            *(f"/gm {c} who:Gorth amount:3" for c in ("damage", "heal")),
            *("/gm set who:Tanwar stats:smi=30", "/gm effect who:Gorth name:Hex", "/gm cancel"),
            *("/gm share", "/parry free:true", "click GM"),
        ):
            assert "Only the GM" in await channel.refused(f"anna: {line}")
        assert "don't play" in await channel.refused("anna: /fight orders who:Gorth orders:auto")


async def test_someone_elses_button_and_a_stale_one_change_nothing():
    async with open_channel() as channel:
        await channel.play(ATTACKED)
        assert "You don't play Tanwar" in await channel.refused("bob: click Parry")

        anna, backend = channel.table.user("anna"), channel.table.env.backend
        parry = channel.control(anna, "Parry")
        card = backend.get_message(channel.table.channel.id, parry.message.id)
        as_she_saw_it = card.components
        await channel.play("dice Gorth attack 10\ndice Tanwar parry 5\nanna: click Parry")
        await channel.play("gm: /attack target:Tanwar")
        step = (await channel.table.game()).step

        card.components = as_she_saw_it
        reply = (await parry.use(anna)).response
        assert reply.ephemeral and (await channel.table.game()).step == step
        text = channel.chat.text(channel.chat.messages()[-1])
        assert "earlier moment" in text and "[Parry 75%]" in text


async def test_a_button_works_twenty_minutes_and_a_restart_later():
    async with open_channel() as channel:
        await channel.play(ATTACKED + "wait 20m\nrestart\nanna: click Parry")
        assert await channel.figure("Tanwar", "actions_left") in ("3", "2")
        assert await channel.figure("Gorth", "attack_chance") == "41"


@pytest.mark.parametrize("name", ["@everyone", "**x**", "[a](b)", "=1+1", "<@1> `||_`", "# {who}"])
async def test_a_name_shows_as_typed_and_pings_nobody(name):
    async with open_channel() as channel:
        shown = await channel.play(f'gm: /fight start system:dod\ngm: /fight add name:"{name}"')
        assert f"Joining the fight (foes): {name}." in shown
        assert f"{name} · unhurt" in channel.board
        assert not channel.pings and not any(m.mention_everyone for m in channel.public)
        assert "**x**" not in channel.chat.text(channel.public[-1])


async def test_autocomplete_offers_what_is_legal_and_visible():
    async with open_channel() as channel:
        assert await channel.complete("gm", "attack", "target") == []
        await channel.play(SET_UP + "gm: /fight add name:Lurker hidden:true stats:initiative=1")
        await channel.play(BEGUN.removeprefix(SET_UP))
        assert await channel.complete("gm", "attack", "target") == ["Tanwar", "Lurker"]
        assert await channel.complete("gm", "attack", "aim", "he", target="Tanwar") == [
            "head",
            "chest",
        ]
        assert "double" not in await channel.complete("gm", "attack", "how")
        assert {"attack", "wait", "pass"} <= {*await channel.complete("gm", "act", "action")}
        assert await channel.complete("anna", "gm set", "who", "Tanwar,") == [
            f"Tanwar,{name}" for name in ("party", "foes", "Tanwar", "Gorth")
        ]
        assert await channel.complete("gm", "gm set", "stats", "smi=3 weapon=bro") == [
            "smi=3 weapon=broadsword"
        ]
        await channel.play("gm: /attack target:Tanwar")
        assert await channel.complete("anna", "parry", "weapon") == ["shield", "short-sword"]
