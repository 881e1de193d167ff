import numpy  # noqa: F401  (BLAS must be loaded before it can be limited)
import pytest
from threadpoolctl import threadpool_limits


@pytest.fixture(autouse=True, scope="module")
def one_blas_thread():
    """As in the bot. On a busy machine, more threads make the solver's small products many times slower."""
    with threadpool_limits(1):
        yield
