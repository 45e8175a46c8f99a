"""Running other people's tools, none of which may call home."""

import os
import subprocess
from pathlib import Path

from tests.support.requirements import require

HERE = Path(__file__).parent
CONTRACT = HERE.parents[1] / "openapi/openapi.json"

_QUIET = {"REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true", "NO_COLOR": "1"}


def node_tool(name):
    """One that package.json lists."""
    require("npm")
    tool = HERE / "node_modules/.bin" / name
    assert tool.exists(), f"{name} is missing. `make test` installs it."
    return tool


def run(*command, env=None, **options):
    """All that it printed, once it has succeeded."""
    done = subprocess.run(
        command,
        env=(env or os.environ) | _QUIET,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=600,
        **options,
    )
    assert done.returncode == 0, done.stdout
    return done.stdout
