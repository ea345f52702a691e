import pytest

from tests.support.buttons import four_against_six

# `plain` has no attacks to count.
SYSTEMS = ("dod", "drd", "rolemaster", "tros")


@pytest.mark.parametrize("system", SYSTEMS)
async def test_with_foes_defending_the_gm_taps_at_most_one_and_a_half_times_an_action(system):
    count = await four_against_six(system, "defend")
    assert count.gm_actions >= 6
    assert count.gm_taps <= 1.5 * count.gm_actions


@pytest.mark.parametrize("system", SYSTEMS)
async def test_with_foes_on_auto_the_gm_taps_at_most_twice_a_round(system):
    assert (await four_against_six(system, "auto")).gm_taps <= 2 * 2
