"""The stops that open a file of records."""

import json

from tests.api.played import CLASSIC, as_json, played
from tests.client.legibility.matches import NAMES
from tests.client.legibility.stop import Stop
from virage_api.domain.history.records import record_of


def _file(*changes):
    """A record for each of `changes`."""
    record = as_json(record_of(*played(CLASSIC, 4)))
    for seat, name in zip(record["seats"], NAMES, strict=False):
        seat["name"] = name
    return "\n".join(json.dumps(record | change) for change in changes).encode()


# The app keeps the last file, so the stops that have none come first.
STOPS = {
    "record": Stop("/record", "record.how"),
    "record-reloaded": Stop("/record/1", "record.again"),
    "record-other": Stop("/record", "record.other", file=lambda: b"match_id,game"),
    "record-list": Stop("/record", "#filed-3", file=lambda: _file({}, {}, {"format": 2}, {})[:-99]),
    "record-altered": Stop("/record", "record.altered", file=lambda: _file({"seed": "0" * 64})),
    "record-replay": Stop("/record", "details.button", file=lambda: _file({})),
}
