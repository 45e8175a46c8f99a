import csv
import io
import json

import pytest

from tests.api.played import CLASSIC, NOON, as_json, finished, played
from virage_api.domain.history.browse import Selection

ANAS = Selection(viewer="ana", player="ana")


async def exported(history, *, as_csv):
    return b"".join([chunk async for chunk in history.export(ANAS, as_csv=as_csv)])


def rows_of(download, delimiter=","):
    return list(csv.reader(io.StringIO(download.decode("utf-8-sig"), newline=""), delimiter=delimiter))


@pytest.fixture
async def four_matches(archive, monkeypatch):
    monkeypatch.setattr("virage_api.domain.history.export._RECORDS_A_BATCH", 2)
    monkeypatch.setattr("virage_api.domain.history.export._ROWS_A_BATCH", 2)
    for number in range(4):
        await archive.store(*finished(f"m{number}", {"ana": 1, "ben": 2}, at=NOON + number))
    await archive.store(*finished("not-anas", {"cy": 1, "ben": 2}, public=True))


async def test_ndjson_has_the_record_of_each_of_the_callers_matches(four_matches, history):
    lines = (await exported(history, as_csv=False)).splitlines()
    assert [json.loads(line) for line in lines] == [
        as_json(await history.record(f"m{n}")) for n in (3, 2, 1, 0)
    ]


async def test_csv_has_a_row_a_seat_and_the_mark_that_tells_excel_of_its_accents(four_matches, history):
    download = await exported(history, as_csv=True)
    header, *rows = rows_of(download)
    last = dict(zip(header, rows[-1], strict=True))
    assert (download.startswith(b"\xef\xbb\xbfmatch_id,"), len(rows)) == (True, 8)
    assert (last["match_id"], last["ended_at"], last["name"]) == ("m0", "2026-01-01T12:00:00Z", "Benoît")
    assert (last["outcome"], last["rated"], last["rating_change"], last["bot"]) == ("loss", "true", "-73", "")
    assert (last["team"], last["score"]) == ("1", "")


async def test_csv_gives_partners_the_same_team_and_score(archive, history):
    table, log = played(CLASSIC, 4)
    await archive.store(table, log)
    download = b"".join(
        [chunk async for chunk in history.export(Selection(player="p0", viewer="p0"), as_csv=True)]
    )
    header, *rows = rows_of(download)
    first, second = map(str, table.result.scores[:2])
    assert [header[19:21], *(row[19:21] for row in rows)] == [
        ["team", "score"],
        *[["0", first], ["1", second]] * 2,
    ]


async def test_no_name_becomes_a_formula(archive, history, change_player):
    await archive.store(*finished("m", {"ana": 1, "ben": 2}))
    cells = {
        "=1+1": "'=1+1",
        "+33 6": "'+33 6",
        "-2": "'-2",
        "@SUM(A1)": "'@SUM(A1)",
        "＝1": "'＝1",
        "a;=1+1;": "a;'=1+1;",
        'Jean-Luc, "JL"': 'Jean-Luc, "JL"',
    }
    for name, cell in cells.items():
        await change_player("ben", name=name)
        download = await exported(history, as_csv=True)
        header, _, row = rows_of(download)
        assert row[header.index("name")] == cell
        assert not [cell for row in rows_of(download, ";") for cell in row if cell.startswith("=")]


async def test_a_player_with_no_match_gets_an_empty_export(history):
    assert await exported(history, as_csv=False) == b""
    assert len(rows_of(await exported(history, as_csv=True))) == 1


async def test_no_connection_is_held_between_batches(four_matches, history, database):
    held = [database.engine.pool.checkedout() async for _ in history.export(ANAS, as_csv=False)]
    assert held == [0, 0, 0]
