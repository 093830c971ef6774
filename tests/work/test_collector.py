import signal

import pytest

from trackrecord.work import collector


def test_ctrl_c_is_not_lost_while_cycles_are_freed():
    class Cycle:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    cycle = Cycle()
    cycle.itself = cycle
    try:
        with pytest.raises(KeyboardInterrupt):
            del cycle
            collector.collect()
    finally:
        signal.signal(signal.SIGINT, handler)
