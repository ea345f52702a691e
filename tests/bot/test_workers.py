import time

import pytest

from bot.background.workers import TooSlow, run_bounded


def test_returns_the_result_or_raises_the_error():
    assert run_bounded(30, pow, 2, 10) == 1024
    with pytest.raises(ZeroDivisionError):
        run_bounded(30, divmod, 1, 0)


def test_work_past_its_limit_is_ended():
    with pytest.raises(TooSlow):
        run_bounded(0.05, time.sleep, 600)
