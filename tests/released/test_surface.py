from tools.surface import recorded, surface


def test_nothing_released_has_gone_or_changed():
    assert recorded() - surface() == set()


def test_everything_new_is_recorded():
    assert surface() - recorded() == set(), "run: python -m tools.surface"
