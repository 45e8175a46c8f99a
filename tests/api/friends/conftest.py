import pytest

from tests.support.hosted import Hosted
from tests.support.servers import RedisServer


@pytest.fixture(scope="module", params=["embedded", "deployed"])
def hosted(request, tmp_path_factory):
    """This domain is mostly SQL, so the second server is on PostgreSQL too."""
    folder = tmp_path_factory.mktemp("hosted")
    if request.param == "embedded":
        with Hosted(folder) as running:
            yield running
    else:
        database_url = request.getfixturevalue("postgres_server").new_database()
        with (
            RedisServer(folder) as redis,
            Hosted(folder, redis_url=redis.url, database_url=database_url) as running,
        ):
            yield running
