"""A pytest plugin that keeps the garbage collector from walking the same objects again and again."""

import gc

import pytest

# On import, so that it covers the loading of the bot and of the tests too.
gc.set_threshold(50_000)


def _set_survivors_aside():
    gc.collect()
    gc.freeze()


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
