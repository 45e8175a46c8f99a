import re

import pytest

from tests.support.api import everyone_moves, ok, seat_players
from virage_api.domain.accounts.lookalikes import lookalike_of


@pytest.mark.parametrize(
    "names",
    [
        ["Ana", "ANA", "ana", "Аnа", "Αna", "Ａｎａ", "𝐀𝐧𝐚", "Aña", "A na", "Ana."],
        ["Alex", "AIex", "A1ex", "A|ex"],
        ["Ian", "ian", "lan"],
        ["Tom", "T0m", "Torn", "TOM", "Тоm"],
        ["Анна", "Aннa", "АННА"],
        ["Вера", "вера", "Bepa"],
        ["Мария", "мария", "МАРИЯ"],
        ["Наташа", "наташа"],
        ["力", "カ"],
    ],
)
def test_names_that_look_alike(names):
    assert {name: lookalike_of(name) for name in names} == dict.fromkeys(names, lookalike_of(names[0]))


def test_names_that_dont():
    names = ["Ana", "Anna", "Ana 2", "Ena", "Анна", "马丁", "马克", "محمد", "أحمد", "🦊", "🐺", "Zoé", "Joe"]
    assert len(set(map(lookalike_of, names))) == len(names)


def named(value):
    """Every object in an answer that has a player's name."""
    if isinstance(value, dict) and value.get("name"):
        yield value
    for member in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from named(member)


def test_a_player_has_one_tag_wherever_their_name_is_even_after_a_rename(api):
    (zoe, sam), match = seat_players(api, visibility="public")
    tags = {player.id: ok(player.get("/players/me"))["tag"] for player in (zoe, sam)}
    assert all(re.fullmatch(r"[A-Z2-9]{4}", tag) for tag in tags.values())
    ok(zoe.request("PATCH", "/players/me", json={"name": "Zed"}))
    everyone_moves([zoe, sam], zoe.read(match))
    live = [
        zoe.get(path) for path in ("/matches", f"/matches/{match['id']}", f"/invites/{match['invite_code']}")
    ]
    sam.act(match, "resign")
    after = ("/history", f"/history/{match['id']}", f"/players/{sam.id}", f"/players/{zoe.id}/stats")
    answers = [
        *live,
        *map(zoe.get, (*after, "/players/me/opponents")),
        zoe.put(f"/players/me/friends/{sam.id}"),
    ]
    for answer in (*answers, zoe.get(f"/leaderboards/{match['game']}", limit=100)):
        ours = [
            (each, tags[key])
            for each in named(ok(answer))
            if (key := each.get("player_id") or each["id"]) in tags
        ]
        assert ours, answer.url
        assert all(
            (each["tag"], each["lookalike"]) == (tag, lookalike_of(each["name"])) for each, tag in ours
        )
