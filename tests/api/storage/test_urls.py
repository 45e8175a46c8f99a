import pytest

from tests.support.servers import RedisServer, free_port
from virage_api.settings import Settings
from virage_api.storage.stores import StartError, opened
from virage_api.storage.urls import read_url

PASSWORDS = ["Zk8wQ1vTn4/pE7s", "Zk8w#pE7s", "Zk8w?pE7s=x", "Zk8w@pE7s", "4821/pE7s", "Zk8w[pE7s]:%zz +'"]


@pytest.mark.parametrize(
    ("pasted", "url"),
    [
        (' "REDIS://:a/b@cache:6379/2"\r\n', "redis://:a%2Fb@cache:6379/2"),
        ("redis-cli -u redis://default:a%2Fb@cache", "redis://default:a%2Fb@cache"),
        ("psql 'postgresql://me:pw@db/v?sslmode=require'", "postgresql://me:pw@db/v?sslmode=require"),
        ("DATABASE_URL=postgresql+asyncpg://me@corp:pw@db/v", "postgresql://me%40corp:pw@db/v"),
        ("jdbc:postgresql://db/v?user=me@corp&password=a@b", "postgresql://db/v?user=me@corp&password=a@b"),
        ("postgres://a:5432,[::1]:5433/v", "postgres://a:5432,[::1]:5433/v"),
        ("postgresql:///v?host=/run/postgresql", "postgresql:///v?host=/run/postgresql"),
        ("unix://:pw@/run/redis.sock", "unix://:pw@/run/redis.sock"),
        ("sqlite:////data/me@home.db", "sqlite:////data/me@home.db"),
        ("redis://default:forgot-the-host", None),
        ("cache:6379", None),
    ],
)
def test_a_url_is_read_as_it_was_pasted(pasted, url):
    assert read_url(pasted) == url


@pytest.mark.parametrize("password", PASSWORDS)
async def test_a_password_needs_no_escaping(tmp_path, password):
    with RedisServer(
        tmp_path, "--user", "me", "on", f">{password.replace(' ', '')}", "~*", "&*", "+@all"
    ) as live:
        url = f"redis://me:{password.replace(' ', '')}@127.0.0.1:{live.port}"
        async with opened(Settings(tmp_path, url)) as stores:
            await stores.live.put("key", b"value", 60_000)
            assert await stores.live.get("key") == b"value"


@pytest.mark.parametrize(("setting", "scheme"), [("redis_url", "redis"), ("database_url", "postgresql")])
@pytest.mark.parametrize(
    "rest",
    [
        *(f"me:{password}@127.0.0.1:PORT" for password in PASSWORDS),
        "me:Zk8wQ1vTn4pE7s",
        "127.0.0.1:PORT?password=Zk8w&pE7s=x",
    ],
)
async def test_no_part_of_a_password_is_in_a_refusal(tmp_path, setting, scheme, rest):
    settings = Settings(tmp_path, **{setting: f"{scheme}://{rest.replace('PORT', str(free_port()))}"})
    with pytest.raises(StartError) as refusal:
        async with opened(settings):
            pass
    said = f"{refusal.value} {settings}".replace(str(tmp_path), "")
    assert not [part for part in ("Zk8w", "zk8w", "pE7s") if part in said]
