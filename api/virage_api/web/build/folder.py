"""A folder of files to serve, each beside its compressed forms."""

import gzip
import io
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import brotli

_COMPRESSED_ALREADY = (".png", ".woff2")
_BROTLI_QUALITY = 9
"""One step more would save a tenth, and make the first start of a server take a minute."""
_WORTH_A_STEP_MORE = ("python_stdlib.zip",)
"""It gains the most for the time that it takes."""


@contextmanager
def building(folder: Path) -> Iterator[Path]:
    """A draft that becomes `folder` whole or not at all. Of processes that race, the first wins."""
    draft = Path(tempfile.mkdtemp(prefix="draft-", dir=folder.parent))
    try:
        yield draft
        draft.chmod(0o755)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():
                raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    with ThreadPoolExecutor() as threads:
        list(threads.map(_write, (folder / name for name in files), files.values()))


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    if path.suffix not in _COMPRESSED_ALREADY:
        # Browsers accept Brotli only over HTTPS and on localhost.
        Path(f"{path}.gz").write_bytes(gzip.compress(content, 6, mtime=0))
        quality = _BROTLI_QUALITY + (path.name in _WORTH_A_STEP_MORE)
        Path(f"{path}.br").write_bytes(brotli.compress(content, quality=quality, lgwin=24))


def archive(files: Mapping[str, bytes]) -> bytes:
    """A zip to import from. It is stored flat: the browser unpacks HTTP's compression much faster."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped:
        for name, content in files.items():
            zipped.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()
