from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from platformdirs import user_cache_path

DEFAULT_DATA_DIR = Path("virage-data")


@dataclass(frozen=True, slots=True)
class Settings:
    data_dir: Path = DEFAULT_DATA_DIR
    redis_url: str | None = None
    database_url: str | None = None
    rate_limit: bool = True
    cors_origins: tuple[str, ...] = ("*",)
    """Any origin is safe by default: a token travels in a header that no browser adds by itself."""
    log_level: str = "info"
    serve_app: bool = True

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
