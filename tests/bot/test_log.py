import io
import json
import random
import zipfile

import pytest

from bot.cards.fight.log import record
from bot.cards.fight.log.files import FORMATS, files
from bot.i18n.catalogue import catalogue
from rules.fight.model.events import Event
from rules.fight.model.visibility import PUBLIC
from rules.text import ExplainedError, Who
from storage.journal import JournalEntry
from tests.support.bout import Bout
from tests.support.channel import open_channel


async def log(channel, line):
    await channel.play(line)
    assert channel.chat.messages()[-1].is_ephemeral
    ((name, data),) = channel.files().items()
    return json.loads(data) if name.endswith(".json") else data.decode()


async def test_each_viewer_gets_what_he_may_see_also_after_the_end():
    async with open_channel() as channel:
        assert "no fight here" in await channel.refused("gm: /fight log")
        await channel.play("""
            gm: /fight start system:drd
            gm: /fight add name:Ulf preset:bandit player:anna
            gm: /fight add name:Orc stats:"lives=7351"
            gm: /fight add name:Lurker hidden:true
            gm: /gm set who:Orc stats:"lives=6473"
            gm: /gm damage who:Ulf amount:3
            gm: /fight undo
            gm: /gm share user:carl
            gm: /fight round
        """)
        for user, secrets in (("gm", True), ("anna", False), ("bo", False)):
            for format in FORMATS:
                text = str(await log(channel, f"{user}: /fight log format:{format}"))
                assert [s in text for s in ("Lurker", "6473")] == [secrets] * 2
                assert "@carl is now a GM" in text.replace("\\", "")
        text = await log(channel, "anna: /fight log")
        assert "- ~~The GM deals damage: **3**.~~ (undone)" in text
        assert "\n## Round 1\n" in text

        await channel.play(
            "gm: /fight redo\nexpect refused\ngm: /fight end\ngm: click End\nrestart"
        )
        assert "The fight is over" in await log(channel, "anna: /fight log")
        await channel.play("gm: /fight start system:dod")
        assert "Ulf" not in await log(channel, "anna: /fight log")
        assert "Ulf" in await log(channel, "anna: click Log")
        data = await log(channel, "anna: click JSON")
    assert (data["format"], data["system"], data["ended"]) == (1, "drd", True)
    assert {who["name"] for who in data["combatants"]} == {"Ulf", "Orc"}
    assert [step["number"] for step in data["steps"]] == list(range(1, len(data["steps"]) + 1))
    (undone,) = (step for step in data["steps"] if step["undone"])
    assert undone["events"][0]["values"] == {"amount": 3}


async def test_a_secret_choice_is_in_nobodys_log():
    logs = []
    for choice in ("press", "wait"):
        async with open_channel() as channel:
            await channel.play(f"""
                gm: /fight start system:tros
                gm: /fight add name:Ivan player:anna
                gm: /fight add name:Boris
                gm: /fight round
                anna: /act action:{choice}
            """)
            found = [
                await log(channel, f"{user}: /fight log format:json") for user in ("gm", "anna")
            ]
        logs.append([(each["combatants"], [s["events"] for s in each["steps"]]) for each in found])
    assert "Chosen in secret" in str(logs[0])
    assert logs[0] == logs[1]


async def test_a_long_fight_is_whole_and_fits_the_servers_limit(monkeypatch):
    monkeypatch.setattr("bot.cogs.fight.log._STEPS_A_READ", 2)
    async with open_channel() as channel:
        await channel.play("gm: /fight start system:drd")
        for name in "ABCD":
            await channel.play(f"gm: /fight add name:{name}")
        whole = await log(channel, "gm: /fight log format:json")
        assert len(whole["steps"]) == 5
        payload = channel.table._payload

        def with_small_limit(*args, **kwargs):
            stored, sent = payload(*args, **kwargs)
            return stored, sent | {"attachment_size_limit": 1200}

        monkeypatch.setattr(channel.table, "_payload", with_small_limit)
        await channel.play("gm: /fight log format:json")
        ((name, data),) = channel.files().items()
    assert len(data) <= 1200
    assert json.loads(unzipped(name, data)) == whole


def unzipped(name, data):
    if not name.endswith(".zip"):
        return data.decode()
    return zipfile.ZipFile(io.BytesIO(data)).read(name.removesuffix(".zip")).decode()


def record_of(*events):
    fight = Bout("drd", Ulf="").fight
    entries = [JournalEntry(number, [event]) for number, event in enumerate(events, 1)]
    steps = record.visible_steps(fight, PUBLIC, entries)
    standing = record.standing(fight, PUBLIC)
    return record.Record(fight, False, standing, steps, catalogue("en"), {}, PUBLIC)


def deed(text, name="Ulf"):
    return Event("deed.other", {"who": Who(1, name), "text": text})


def test_users_text_stays_text():
    text = '<b>&lt;</b>\n# [x](http://a.b) www.a.b *{y}* "z" \\ <@1>'
    told = record_of(deed(text, name="1) Ulf"))
    assert (
        r"- 1\) Ulf: “\<b\>\&lt;\</b\> \# \[x\](http\://a.b) www\.a.b \*{y}\* "
        r'"z" \\ \<\@1\>”.'
    ) in FORMATS["markdown"].write(told).splitlines()
    (event,) = json.loads(FORMATS["json"].write(told))["steps"][0]["events"]
    assert event["values"] == {"who": {"id": 1, "name": "1) Ulf"}, "text": text}


def test_a_value_that_was_never_shown_stays_out_and_an_unknown_event_still_shows():
    told = record_of(Event("passed", {"who": Who(1, "Ulf"), "left": 7351}), Event("old", {"n": 42}))
    for format in FORMATS.values():
        assert "7351" not in format.write(told)
        assert "old: 42" in format.write(told)


@pytest.mark.parametrize("name", FORMATS)
def test_a_log_too_large_even_when_zipped_comes_in_parts(name):
    noise = random.Random(1)
    texts = [noise.randbytes(100).hex() for _ in range(100)]
    told = record_of(*map(deed, texts))
    parts = files(told, FORMATS[name], 3000)
    assert len({part.name for part in parts}) == len(parts) > 1
    assert max(len(part.data) for part in parts) <= 3000
    whole = "".join(unzipped(*part) for part in parts)
    assert sorted(texts, key=whole.index) == texts
    if name == "json":
        assert sum(len(json.loads(unzipped(*part))["steps"]) for part in parts) == 100
    with pytest.raises(ExplainedError, match="doesn't fit"):
        files(told, FORMATS[name], 100)
