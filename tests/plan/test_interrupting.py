"""Ctrl+C reaches Python while HiGHS is at work."""

import _thread
import signal
import threading
from random import Random

import pytest
from rulewright.solve.linear import LinearProgram, combine


@pytest.fixture
def interruptible():
    """A shell starts a background job with SIGINT ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("interruptible")
def test_an_interrupt_ends_the_call_and_then_the_solver():
    """A market split problem, which branch and bound does not finish in hours."""
    program, random = LinearProgram(1, closed=True), Random(0)
    bits = [program.variable() for _ in range(70)]
    for _ in range(8):
        weights = [random.randrange(100) for _ in bits]
        split = combine(zip(bits, weights, strict=True), -(sum(weights) // 2))
        program.require_equal(split, split * 0)

    def running():
        return [thread for thread in threading.enumerate() if thread.name == "highs"]

    def interrupt():
        while not running():
            threading.Event().wait(0.01)
        threading.Event().wait(0.2)
        _thread.interrupt_main()

    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        program.solve(bits[0], (), 10**6)
    for thread in running():
        thread.join(60)
    assert not running()


def test_python_waits_for_the_solver_as_it_exits(monkeypatch):
    """A daemon thread that is cut off inside HiGHS aborts the process."""
    started, start = [], threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda it: started.append(it) or start(it))
    program = LinearProgram(1, closed=True)
    program.solve(program.variable(), (), 1)
    assert [thread.daemon for thread in started] == [False]
