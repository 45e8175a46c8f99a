"""The files of the assembled app, each with its compressed forms."""

from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path

FOREVER = "public, max-age=31536000, immutable"
_ENCODINGS = {"br": ".br", "gzip": ".gz"}
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".woff2": "font/woff2",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}
"""Python's own table comes from the system, and browsers refuse a script or a module of the wrong type."""


@dataclass(frozen=True, slots=True)
class SiteFile:
    path: Path
    encodings: tuple[str, ...]
    caching: str
    tag: str
    """The name of its folder, which changes whenever anything in that does."""

    @property
    def media_type(self) -> str:
        return _TYPES.get(self.path.suffix, "application/octet-stream")

    def smallest_form(self, accepted: Container[str]) -> tuple[Path, str | None]:
        """The file to send, and its encoding."""
        encoding = next((encoding for encoding in self.encodings if encoding in accepted), None)
        return Path(f"{self.path}{_ENCODINGS[encoding]}") if encoding else self.path, encoding


def listing(folder: Path, prefix: str, caching: str) -> dict[str, SiteFile]:
    """A folder's files by address. Only these are ever served, so no address can lead out of the folder."""
    paths = {path for path in folder.rglob("*") if path.is_file()}

    def file(path: Path) -> SiteFile:
        encodings = tuple(name for name, ending in _ENCODINGS.items() if Path(f"{path}{ending}") in paths)
        return SiteFile(path, encodings, caching, folder.name)

    originals = (path for path in paths if path.suffix not in _ENCODINGS.values())
    return {f"{prefix}/{path.relative_to(folder).as_posix()}": file(path) for path in originals}
