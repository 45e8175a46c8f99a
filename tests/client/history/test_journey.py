"""Every history screen in Chromium, in one journey."""

import csv
import json
import re

from playwright.sync_api import expect

from tests.client.history.played import race_with_bots, walkover
from tests.support.api import MILLE_BORNES, SCRAP_RACER, Api, ok
from tests.support.servers import eventually
from virage_engine.verify import verify

PAGE = 20


def listed(phone, count):
    phone.until(lambda: len(phone.ids("past-")) == count)


def saved(phone, button):
    with phone.page.expect_download() as download:
        phone.tap(button)
    return download.value.path().read_text("utf-8-sig")


def browse(phone):
    phone.tap("History")
    listed(phone, PAGE)
    phone.button("Earlier matches").dispatch_event("click")
    listed(phone, PAGE + 3)
    phone.tap("Filters")
    phone.tap("Opponent: =1+1")
    phone.tap("Result: Lost")
    phone.fill("From", "31/02/2026")
    phone.tap("Show matches")
    phone.see("“31/02/2026” is not a date.")
    phone.tap("Date: 7 days")
    phone.tap("Show matches")
    listed(phone, 1)
    phone.tap("Remove the filter: Lost")
    listed(phone, 2)


def export(phone):
    phone.tap("Export my matches")
    rows = list(csv.reader(saved(phone, "Spreadsheet (CSV)").splitlines()))
    assert (len(rows), sum("Zoé" in row for row in rows)) == (5, 2)
    phone.tap("Export my matches")
    assert [
        verify(json.loads(line)).moves for line in saved(phone, "Full records (NDJSON)").splitlines()
    ] == [2, 2]


def statistics(phone, zoe, rival):
    phone.tap("Statistics")
    phone.see("Matches, 22")
    phone.see("=1+1: 1 ahead, 0 level, 1 behind")
    phone.see("Coups fourrés, ")
    (rating,) = [
        game["rating"]["rating"]
        for game in ok(zoe.get(f"/players/{zoe.id}/stats"))["games"]
        if game["rating"]
    ]
    phone.see(re.compile(f"Rating from 1000 on .* to {rating} on"))
    phone.tap("Rankings")
    phone.see(f"Zoé, {rating}, 21 rated matches")
    phone.button(re.compile(r"=1\+1, ")).dispatch_event("click")
    phone.see(re.compile(r"Matches, 2\b"))
    assert phone.route == f"/players/{rival.id}"


def replay(phone, record):
    last = len(record["moves"])
    phone.go(f"/history/{record['id']}")
    phone.see(f"Move 0 of {last}")
    phone.tap("Next move")
    phone.see(f"Move 1 of {last}")
    phone.tap("Speed: ×1")
    phone.tap("Play the replay")
    phone.see(re.compile(rf"Move ([3-9]|\d\d) of {last}"))
    phone.tap("Pause")

    chart = phone.box(phone.by_id("timeline"))
    x, y = chart["x"], chart["y"] + 20
    phone.page.mouse.click(x + chart["width"] - 4, y)
    phone.see(f"Move {last} of {last}")
    phone.page.mouse.move(x + 200, y)
    phone.page.mouse.down()
    phone.page.mouse.move(x + 2, y, steps=4)  # Quicker than the chart reports a drag: its end must count.
    phone.page.mouse.up()
    phone.see(f"Move 0 of {last}")
    phone.tap("Point of view: Zoé")
    phone.tap("All hands")
    phone.see("Point of view: All hands")


def prove(phone, record):
    phone.tap("Result and proof of fair play")
    phone.see(record["seed"][:32])
    phone.see(record["seed_commitment"][:32])
    phone.tap("Check it here")
    phone.see(f"all {len(record['moves'])} moves replay to the same result")
    assert json.loads(saved(phone, "Save the record")) == record
    phone.tap("Close")


def start_analysis(phone, record):
    phone.go(f"/history/{record['id']}")
    phone.tap("Analysis")
    phone.see("Analysing the match: ")
    phone.go("/")


def study_analysis(phone, zoe, record):
    path, last = f"/history/{record['id']}/analysis", len(record["moves"])
    eventually(lambda: zoe.get(path, wait=30).status_code == 200, 300)
    analysis = ok(zoe.get(path))
    # A costly decision is shown just before it, and a turning point just after.
    findings = [(f"turning-{point['index']}", point["index"]) for point in analysis["turning_points"]]
    findings += [(f"mistake-{slip['index']}", slip["index"] - 1) for slip in analysis["mistakes"]]
    for identifier, frame in (findings[0], findings[-1]):
        phone.tap("Analysis")
        phone.see("Costly decisions")
        phone.until(lambda: phone.ids("turning-") + phone.ids("mistake-") == [each for each, _ in findings])
        phone.by_id(identifier).dispatch_event("click")
        phone.see(f"Move {frame} of {last}")
        phone.see("Better: " if identifier.startswith("mistake") else "Chances of winning")

    phone.tap("Analysis")
    for chart in ("The race", "Chances of winning"):
        phone.tap(chart)
        phone.see_id("study")
        expect(phone.by_id("study")).to_have_accessible_name(chart)
    phone.tap("Close")
    phone.see_no("Costly decisions")


def test_a_player_browses_exports_replays_proves_and_analyses_their_matches(phone, server):
    api = Api.at(server.url)
    zoe, friend, rival = (
        Api(api.http, phone.player["token"], phone.player["id"]),
        api.new_player("Max"),
        api.new_player("=1+1"),
    )
    for winner, loser in [(zoe, friend)] * (PAGE - 1) + [(zoe, rival), (rival, zoe)]:
        walkover(winner, loser, rated=True)
    cards, dice = (
        ok(zoe.get(f"/history/{race_with_bots(zoe, game)['id']}")) for game in (MILLE_BORNES, SCRAP_RACER)
    )

    start_analysis(phone, cards)
    browse(phone)
    export(phone)
    statistics(phone, zoe, rival)
    replay(phone, dice)
    prove(phone, dice)
    replay(phone, cards)
    phone.see("holds ")
    study_analysis(phone, zoe, cards)

    phone.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.tap("Share")
    phone.see("Link copied")
    link = phone.page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(rf"{server.url}/history/{cards['id']}\?step=[1-9]\d*&seat=(\d|all)", link)
    phone.go(f"/history/{zoe.create()['id']}")
    phone.see("It may still be under way.")
