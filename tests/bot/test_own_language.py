"""A table's or a user's language reaches the start card, autocomplete, refusals and `/privacy`."""

import json

from tests.support.channel import open_channel


async def test_a_servers_first_start_card_offers_the_language():
    async with open_channel() as channel:
        assert "Svenska" in await channel.play("gm: /fight start system:plain")
        await channel.refused("anna: choose Dansk")
        reply = await channel.play("gm: choose Svenska")
        assert "Starta runda 1" in reply and "Svenska" not in reply
        await channel.play(
            "gm: /settings language:default\ngm: /fight end\ngm: click End the fight"
        )
        assert "Svenska" not in await channel.play("gm: /fight start system:plain")


async def test_suggestions_and_refusals_follow_the_table_and_options_the_readers_discord():
    async with open_channel() as channel:
        table = channel.table
        await channel.play("""
            gm: /fight start system:dod
            gm: /settings language:sv
            gm: /fight add name:Ylva
        """)
        choices = await table.user("gm").autocomplete(table.channel, "gm set", "stats", "styr")
        assert choices[0]["name"] == "styrka="
        assert "styrka" in await channel.refused("gm: /gm set who:Ylva stats:styrak=3")
        assert "styrka" in await channel.refused("gm: /gm set who:Ylva stats:strength=x")
        assert "location" in await channel.refused("gm: /gm damage who:Ylva amount:1 location:x")


async def test_privacy_covers_a_users_own_language():
    async with open_channel() as channel:
        await channel.play("anna: /settings my_language:sv\nanna: /privacy export")
        (data,) = channel.files().values()
        assert json.loads(data)["preferences"] == [{"name": "language", "value": "sv"}]
        await channel.play("anna: /privacy delete\nanna: click Delete my data")
        assert "Your own language: Same as the table" in await channel.play("anna: /settings")


async def test_saving_a_macro_has_a_name_of_its_own():
    async with open_channel() as channel:
        (sync,) = [r for r in channel.table.env.http_requests if r.path.endswith("/commands")]
        (macro,) = [command for command in sync.json if command["name"] == "macro"]
        (save,) = [command for command in macro["options"] if command["name"] == "save"]
        assert save["name_localizations"]["sv-SE"] == "spara"
