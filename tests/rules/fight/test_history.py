"""Undo, redo and snapshots."""

import json

import pytest

from rules import snapshots
from rules.fight import intents
from rules.fight.handlers.history import restore
from rules.fight.model.state import Sealed
from tests.rules.systems.dod.arena import fighting, gathered, hit, points


def go_to(bout, stored, redo=False):
    bout.steps += 1
    bout.fight = restore(bout.fight, snapshots.load(snapshots.dump(stored)), bout.steps, redo)
    return bout


def test_undo_and_redo_restore_all_but_the_decisions_identities():
    bout = hit(fighting(), sp=4)
    before, after = bout.fight, bout.act("take").fight
    assert go_to(bout, before).fight.but(asked=before.asked) == before
    assert go_to(bout, after, redo=True).fight.but(asked=after.asked) == after


def test_a_reopened_decision_has_new_buttons_and_its_old_ones_stay_stale():
    bout = hit(fighting(), sp=4)
    before, old = bout.fight, intents.Act(action="take", who=bout["Vera"].id, seen=bout.steps)
    go_to(bout.do(old), before)
    with bout.refused(saying="earlier moment"):
        bout.do(old)
    assert points(bout.do(old.but(seen=bout.steps))) == (11, 22)


def test_a_decision_that_stayed_open_keeps_its_buttons():
    bout = gathered(Cato="").round()
    before, press = bout.fight, intents.Act(action="initiative", who=1, seen=bout.steps)
    go_to(bout.act("initiative", "Vera"), before)
    assert bout.do(press).asks == ["Vera", "Cato"]


def test_an_undone_newcomers_id_is_never_given_again():
    bout = gathered()
    before, undone = bout.fight, bout.add("Cato")["Cato"].id
    assert go_to(bout, before).add("Dag")["Dag"].id > undone


def test_undoing_a_reveal_reopens_the_secret_choices_and_redo_keeps_them():
    revealed = gathered().fight
    sealed = revealed.but(sealed={1: Sealed(action="attack", step=3)})
    assert restore(revealed, sealed, 9).sealed == {}
    assert restore(sealed, sealed, 9).sealed == sealed.sealed
    assert restore(revealed, sealed, 9, redo=True).sealed == sealed.sealed


def test_a_snapshot_keeps_every_kind_of_value_and_plays_on():
    bout = fighting("bf=12.5 berserk=no skills.åka=1", Cato="").set("Cato", 'name="12"')
    bout.do(intents.GiveEffect(who="Ulf", name="Hex", stats="smi+=1", rounds=2))
    bout.attack("foes", how="sweep")
    loaded = snapshots.load(snapshots.dump(bout.fight).encode())
    assert repr(loaded) == repr(bout.fight)
    bout.fight = loaded
    assert "Ulf, attack" in bout.act("parry").told()


def altered(**changes):
    return json.dumps(json.loads(snapshots.dump(gathered().fight)) | changes)


@pytest.mark.parametrize(
    "text",
    ["", "[]", "{}", altered()[:-9], altered(fight={"round": "x"}), altered(fight={"new": 1})],
    ids=range(6),
)
def test_a_damaged_snapshot_has_an_error_of_its_own(text):
    with pytest.raises(snapshots.UnreadableSnapshot):
        snapshots.load(text)


@pytest.mark.parametrize("change", [{"format": snapshots.FORMAT + 1}, {"system": "chess"}])
def test_a_newer_versions_snapshot_says_so(change):
    with pytest.raises(snapshots.UnreadableSnapshot, match="newer version"):
        snapshots.load(altered(**change))


def test_an_older_format_is_migrated_before_it_is_validated(monkeypatch):
    old = snapshots.FORMAT - 1
    migration = {old: lambda data: data | {"fight": {"round": data["fight"]["turn_number"]}}}
    monkeypatch.setattr(snapshots, "MIGRATIONS", migration)
    assert snapshots.load(altered(format=old, fight={"turn_number": 4})).round == 4
