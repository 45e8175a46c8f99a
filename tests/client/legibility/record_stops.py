"""The stops that open a file of records."""

import json

from tests.api.played import CLASSIC, as_json, played
from tests.client.legibility.matches import NAMES
from tests.client.legibility.stop import Stop
from virage_api.domain.history.records import record_of


def _export():
    """A match that holds, one that was altered, one from a later release, and the start of a fourth."""
    record = as_json(record_of(*played(CLASSIC, 4)))
    for seat, name in zip(record["seats"], NAMES, strict=False):
        seat["name"] = name
    altered = record | {"moves": record["moves"][1:]}
    return "\n".join(map(json.dumps, [record, altered, record | {"format": 2}, record])).encode()[:-99]


STOPS = {
    "record": Stop("/record/999", "record.again"),
    "record-other": Stop("/record", "record.other", file=lambda: b"match_id,game"),
    "record-list": Stop("/record", "#filed-3", file=_export),
    "record-altered": Stop("/record", "record.altered.at_move", ("#filed-2",), file=_export),
    "record-replay": Stop("/record", "details.button", ("#filed-1",), file=_export),
}
