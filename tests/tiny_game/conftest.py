import pytest

from tests.tiny_game.registration import registered


@pytest.fixture
def tiny_race():
    """Both versions of Tiny Race are in this process's registry, for one test."""
    with registered():
        yield
