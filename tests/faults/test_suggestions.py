"""Autocomplete as Discord really sends it: trimmed, and with labels in place of values."""

import pytest

from tests.support.standin.suggestions import suggested
from tests.support.standin.table import was_refused

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_the_next_field_is_suggested_although_the_space_is_trimmed(duel):
    first, *rest = await suggested(duel, duel.gm, "gm set", "stats", "hp=14 ", who="all")
    assert first == "hp=14"
    assert "hp=14 defence=" in rest and "hp=14 hp=" not in rest


async def test_half_a_value_is_completed_before_the_next_field(duel):
    found = await suggested(duel, duel.gm, "gm set", "stats", "state=sur", who="all")
    assert next(iter(found)) == "state=surrendered"


async def test_a_label_sent_in_place_of_its_value_is_understood(duel):
    await duel.do(duel.command(duel.gm, "gm damage", who="all", amount="1"))
    for label, value in (await suggested(duel, duel.gm, "gm cancel", "blow", "")).items():
        assert label != value
        assert not was_refused(await duel.do(duel.command(duel.gm, "gm cancel", blow=label)))
    assert await suggested(duel, duel.gm, "gm cancel", "blow", "") == {}
