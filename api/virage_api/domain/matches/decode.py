"""Reading what the live store holds of a match. Each function raises `DamagedMatchError` unless it is whole."""

from collections.abc import Sequence

import msgspec

from virage_api.domain.matches.damage import decoding
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.domain.matches.stored import Entry, StoredMatch
from virage_api.storage.live.store import Stored

_decode_match = msgspec.json.Decoder(StoredMatch).decode
_decode_entry = msgspec.json.Decoder(Entry).decode


def decode_snapshot(match_id: str, stored: Stored) -> Snapshot:
    with decoding(match_id):
        if not (stored.body and stored.last_entry):
            raise LookupError("The live store has lost its state or its log.")
        match = _decode_match(stored.body)
        if (match.id, match.version) != (match_id, stored.version):
            raise LookupError("Its state doesn't go with its log.")
        return Snapshot(match, _decode_entry(stored.last_entry))


def decode_entries(match: StoredMatch, log: Sequence[bytes], after: int) -> list[Entry]:
    """`log` starts after that version, and may go on beyond the match's."""
    with decoding(match.id):
        entries = [_decode_entry(entry) for entry in log[: match.version - after]]
        if len(entries) != match.version - after or entries[-1].version != match.version:
            raise LookupError("Its log has a gap.")
        return entries
