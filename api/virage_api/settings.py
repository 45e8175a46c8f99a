import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self
from urllib.parse import quote

import msgspec
from platformdirs import user_cache_path

DEFAULT_DATA_DIR = Path("virage-data")
DEFAULT_SIGN_UPS_AN_HOUR = 300
MAX_MEMBERS_CODE = 64
_VARIABLE = "VIRAGE_WORKER_SETTINGS"


@dataclass(frozen=True, slots=True)
class Settings:
    data_dir: Path = DEFAULT_DATA_DIR
    redis_url: str | None = field(default=None, repr=False)
    database_url: str | None = field(default=None, repr=False)
    rate_limit: bool = True
    cors_origins: tuple[str, ...] = ("*",)
    """Any origin is safe by default: a token travels in a header that no browser adds by itself."""
    log_level: str = "info"
    serve_app: bool = True
    sign_ups_an_hour: int = DEFAULT_SIGN_UPS_AN_HOUR
    push_hosts: tuple[str, ...] = ()
    members_code: str | None = field(default=None, repr=False)
    """With one, the server is private."""
    public_url: str | None = None
    """An origin, with no slash at its end."""

    def to_environment(self) -> None:
        """For the worker processes that uvicorn starts, which call `from_environment`."""
        os.environ[_VARIABLE] = msgspec.json.encode(self, enc_hook=str).decode()

    @classmethod
    def from_environment(cls) -> Self:
        return msgspec.json.decode(os.environ[_VARIABLE], type=cls, dec_hook=lambda _, text: Path(text))

    @property
    def sqlite_file(self) -> Path:
        return self.data_dir / "virage.sqlite3"

    @property
    def moved_file(self) -> Path:
        """Left by `virage move-data`, so that nothing goes on using the folder by mistake."""
        return self.data_dir / "MOVED"

    @property
    def sql_url(self) -> str:
        return self.database_url or f"sqlite:///{quote(str(self.sqlite_file.resolve()))}"

    @property
    def cache_dir(self) -> Path:
        """Where the assembled app is kept. It can be deleted at any time that no server runs."""
        return user_cache_path("virage")
