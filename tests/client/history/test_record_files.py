"""Opening a file of records on the device."""

import codecs
import json
from copy import deepcopy
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tests.api.played import CLASSIC, as_json, played
from virage_api.domain.history.packing import pack
from virage_api.domain.history.records import record_of, replay_of
from virage_client.api import wire
from virage_client.api.history_models import Replay
from virage_client.features.history.records.file import read_file
from virage_client.features.history.records.replay import replay_match
from virage_client.features.history.records.wording import file_problem, match_problem, record_texts
from virage_client.features.history.wording import moment_text
from virage_client.i18n.names import seat_names
from virage_client.i18n.results import winners_text
from virage_client.i18n.texts import Texts
from virage_engine.registry import GAME_IDS
from virage_engine.verify import RecordError

EN, FR = record_texts(Texts("en")), record_texts(Texts("fr"))


@cache
def _record():
    return as_json(record_of(*played(resign_after=6)))


def record(**changes):
    found = deepcopy(_record()) | changes
    found["seats"][0]["name"] = "Zoé"
    return found


def lines(*records):
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in records)


async def opened(data):
    [match] = (await read_file("match.json", json.dumps(data).encode())).matches
    return await replay_match(match, lambda share: None)


@pytest.mark.parametrize(
    ("game", "seats", "resign_after"),
    [*((game, 4, None) for game in GAME_IDS), (CLASSIC, 3, 9), (GAME_IDS[1], 3, 9)],
)
async def test_the_device_s_replay_is_the_server_s(game, seats, resign_after):
    match, log = played(game, seats, resign_after=resign_after)
    theirs = wire.read(Replay, as_json(replay_of(match, log, (await pack(match, log)).frames)))
    _, ours = await opened(as_json(record_of(match, log)))
    for index, (own, served) in enumerate(zip(ours.items, theirs.items, strict=True)):
        assert own.progress == pytest.approx(served.progress, abs=0.001)
        assert own == replace(
            served, progress=own.progress, events=theirs.events(index), view=None, seat_views=None
        )
        for seat in (None, *range(seats)) if index % 5 == 0 else ():
            assert ours.view(index, seat) == theirs.view(index, seat)


SAVED = {
    "ndjson": lambda records: lines(*records).encode(),
    "Notepad": lambda records: lines(*records).replace("\n", "\r\n").encode("utf-8-sig"),
    "PowerShell": lambda records: lines(*records).encode("utf-16"),
    "big-endian": lambda records: codecs.BOM_UTF16_BE + lines(*records).encode("utf-16-be"),
    "indented array": lambda records: json.dumps(records, indent=2).encode(),
    "two files joined": lambda records: b"".join(lines(each).encode("utf-8-sig") for each in records),
}


@pytest.mark.parametrize("way", SAVED)
async def test_a_file_is_read_as_people_save_it(way):
    records = [record(id="a"), record(id="b")]
    file = await read_file("export", SAVED[way](records))
    assert [json.loads(match.text) for match in file.matches] == records
    assert ([match.heading.seats[0].name for match in file.matches], file_problem(file, EN)) == (
        ["Zoé"] * 2,
        "",
    )


@pytest.mark.parametrize(
    ("content", "matches", "english", "french"),
    [
        (lambda: b"", 0, "holds no match", "aucune partie"),
        (lambda: b"match_id,game\r\n", 0, "a CSV export has no moves", "un export CSV"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0", 0, "isn’t a match’s record", "ne contient pas de partie"),
        (lambda: b'{"items": []}', 0, "isn’t a match’s record", "ne contient pas de partie"),
        (lambda: lines(record()).encode()[:900], 0, "cut short, at line 1", "incomplet, à la ligne 1"),
        (lambda: b'{"format":' + b"[" * 100_000, 0, "damaged", "abîmé"),
        (lambda: lines(*[record()] * 3).encode()[:-50], 2, "line 3 on. Here are the 2", "les 2 parties"),
        (lambda: lines(record()).encode("cp1252"), 1, "isn’t in UTF-8", "pas en UTF-8"),
    ],
)
async def test_what_is_wrong_with_a_file_is_named(content, matches, english, french):
    file = await read_file("file", content())
    assert len(file.matches) == matches
    assert english in file_problem(file, EN)
    assert french in file_problem(file, FR)


def with_third_move(**changes):
    found = record()
    found["moves"][2] |= changes
    return found


@pytest.mark.parametrize(
    ("data", "key"),
    [
        (lambda: record(format=2), "later"),
        (lambda: record(rules_version=2), "later"),
        (lambda: record(game="chess"), "later"),
        (lambda: record(moves=None), "damaged"),
        (lambda: record(ended_at="yesterday"), "damaged"),
        (lambda: record(ended_at="0001-01-01T00:00:00+23:00"), "damaged"),
        (lambda: record(result=_record()["result"] | {"winners": [7]}), "damaged"),
        (lambda: with_third_move(move=3), "damaged.at_move"),
        (lambda: with_third_move(events=[]), "altered.at_move"),
        (lambda: record(seed="0" * 64), "altered"),
        (lambda: record(result=_record()["result"] | {"winners": [0, 1]}), "altered"),
    ],
)
async def test_what_is_wrong_with_a_match_is_named(data, key):
    with pytest.raises(RecordError) as refusal:
        await opened(data())
    for t in (EN, FR):
        assert match_problem(refusal.value, t) == t(f"record.{key}", move=3)


async def test_what_no_check_covers_is_tidied_or_left_out():
    data = record(id="../a b", rated=True)
    data["seats"][0] |= {"name": "\u202eA\nna\ud800" + "a" * 500, "team": 1, "tag": "TOO LONG"}
    shown, _ = await opened(data)
    assert (shown.id, shown.rated) == ("ab", None)
    assert (shown.seats[0].name, shown.seats[0].team, shown.seats[0].tag) == ("A na?" + "a" * 27, 0, "TOO ")


async def test_any_changed_field_is_shown_or_refused():
    random, oddities = Random(1), [None, -1, 10**30, 1.5, "", "\ud800", [], {}, [0], True]
    refused = 0
    for _ in range(300):
        data = holder = record()
        while isinstance(
            holder[key := random.choice([*holder] if isinstance(holder, dict) else range(len(holder)))],
            dict | list,
        ):
            if not holder[key] or random.random() < 0.2:
                break
            holder = holder[key]
        holder[key] = random.choice(oddities)
        for match in (await read_file("file", json.dumps(data).encode())).matches:
            if listed := match.heading:
                t = EN.with_catalogue("virage_client.features.history.locales")
                names = seat_names(listed.seats, t)
                "".join(
                    [
                        winners_text(listed.result, listed.seats, names, t),
                        moment_text(listed.ended_at, t),
                        *names,
                    ]
                ).encode()
            try:
                await replay_match(match, lambda share: None)
            except RecordError as error:
                refused += bool(str(error).encode())
    assert 150 < refused < 300
