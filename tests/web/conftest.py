import pytest

from tests.serving import serving


@pytest.fixture(scope="session")
def address():
    pytest.importorskip("starlette", reason="the extra `web` is not installed")
    with serving() as served:
        yield served
