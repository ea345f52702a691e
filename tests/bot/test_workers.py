import sys
import time

import pytest

from bot.background.workers import OutOfMemory, TooSlow, run_bounded


def test_returns_the_result_or_raises_the_error():
    assert run_bounded(30, pow, 2, 10) == 1024
    with pytest.raises(ZeroDivisionError):
        run_bounded(30, divmod, 1, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize("work", ["bytearray(600 << 20)", "[bytes(1 << 20) for _ in range(600)]"])
def test_work_that_needs_too_much_memory_is_refused_with_the_limit(work):
    with pytest.raises(OutOfMemory, match="512 MB"):
        run_bounded(60, exec, work)


def test_work_past_its_limit_is_ended():
    with pytest.raises(TooSlow):
        run_bounded(0.05, time.sleep, 600)
