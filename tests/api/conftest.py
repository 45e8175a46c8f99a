from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.hosted import Hosted
from tests.support.servers import RedisServer


@pytest.fixture(scope="module", params=["embedded", "redis"])
def hosted(request, tmp_path_factory):
    """A server on each live store in turn."""
    folder = tmp_path_factory.mktemp("hosted")
    if request.param == "embedded":
        with Hosted(folder) as running:
            yield running
    else:
        with RedisServer(folder) as redis, Hosted(folder, redis_url=redis.url) as running:
            yield running


@pytest.fixture
def api(hosted):
    return hosted.api


@pytest.fixture
def pool():
    with ThreadPoolExecutor(20) as threads:
        yield threads
