"""The `virage` command with Tiny Race registered. `registration.program` gives its command line."""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.support import deals
from tests.tiny_game.registration import NEWEST, NEWEST_VARIABLE, register

# At the top level, because the server's worker processes import this script again and need the game too.
register(int(os.environ.get(NEWEST_VARIABLE, NEWEST)))

if __name__ == "__main__":
    from virage_api.cli import app

    if deals.LEDGER in os.environ:
        deals.take_over()
    app(prog_name="virage")
