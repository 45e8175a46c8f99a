"""The programs that some tests need. A missing one skips its tests loudly, and fails them in CI."""

import os
import shutil
from pathlib import Path

import pytest

MISSING = "NOT INSTALLED"

# Each program's Debian package, if it has one, and its other names.
PROGRAMS = {
    "caddy": ("caddy", ()),
    "chromium": ("chromium", ("chromium-browser", "google-chrome")),
    "curl": ("curl", ()),
    "docker-compose": ("docker-compose", ()),
    "firefox-esr": ("firefox-esr", ("firefox",)),
    "geckodriver": (None, ()),
    "git": ("git", ()),
    "initdb": ("postgresql", ()),
    "jq": ("jq", ()),
    "node": ("nodejs", ()),
    "npm": ("npm", ()),
    "openssl": ("openssl", ()),
    "pgbouncer": ("pgbouncer", ()),
    "redis-cli": ("redis-tools", ()),
    "redis-server": ("redis-server", ()),
    "systemd-analyze": ("systemd", ()),
    "WebKitWebDriver": ("webkit2gtk-driver", ()),
    "Xvfb": ("xvfb", ()),
}


def find(program):
    # Debian keeps PostgreSQL's server programs, and PgBouncer, off the PATH.
    folders = [
        os.environ["PATH"],
        "/usr/sbin",
        *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)),
    ]
    names = (program, *PROGRAMS[program][1])
    return next(filter(None, (shutil.which(name, path=os.pathsep.join(folders)) for name in names)), None)


def require(program):
    """The program's path."""
    if path := find(program):
        return path
    package = PROGRAMS[program][0]
    install = f"sudo apt-get install {package}" if package else f"micromamba install -c conda-forge {program}"
    why = f"{MISSING}: {program}. Get it with `{install}`."
    if os.environ.get("CI"):
        pytest.fail(why)
    pytest.skip(why)
