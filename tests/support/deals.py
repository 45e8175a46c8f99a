"""Seeds for the matches that tests make, so that a test meets the same cards and dice on every run.

They follow from the test's name and from `--deals`. As a program, this is `virage` with such seeds.
"""

import hashlib
import os
import secrets
from pathlib import Path

LEDGER = "VIRAGE_TEST_DEALS"
"""Names a file that a test shares with its servers: the test's name, then a dot for each seed drawn."""


def begin(name):
    Path(os.environ[LEDGER]).write_text(name, "utf-8")


def next_seed(size):
    with Path(os.environ[LEDGER]).open("a+b", buffering=0) as ledger:
        ledger.write(b".")
        end = ledger.tell()
        ledger.seek(0)
        return hashlib.shake_256(ledger.read(end)).hexdigest(size)


def take_over():
    secrets.token_hex = next_seed


if __name__ == "__main__":
    from virage_api.cli import app

    take_over()
    app(prog_name="virage")
