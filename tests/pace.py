"""A pytest plugin that keeps both cores at useful work: it orders the tests and tames the garbage collector."""

import gc

import pytest

# These wait on real clocks. Left to the end, they would have no other tests to fill the time. Longest first.
FIRST = ("tests/process/test_doctor.py", "tests/process/test_soak.py", "tests/process/")

# On import, so that it covers the loading of the bot and of the tests too.
gc.set_threshold(50_000)


def _set_survivors_aside():
    gc.collect()
    gc.freeze()


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(path) for path in FIRST])


def pytest_collection_finish():
    _set_survivors_aside()


@pytest.hookimpl(wrapper=True, trylast=True)
def pytest_runtest_call():
    """A task that failed unheard is logged only when it is freed, which must be while the test's log is kept."""
    result = yield
    gc.collect()
    return result


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol():
    result = yield
    _set_survivors_aside()
    return result
