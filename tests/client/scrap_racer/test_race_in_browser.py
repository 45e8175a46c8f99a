import re
import time
from random import Random

import pytest

from tests.client.scrap_racer.races import board
from tests.support.api import SCRAP_RACER, Api
from tests.support.servers import eventually
from virage_client.boards.scrap_racer.queries import deciding_racer, is_double
from virage_client.features.table.automatic_moves import automatic_move
from virage_client.features.table.playback import DOUBLE_TAP_SECONDS
from virage_client.ui.hooks import TAP_GUARD_SECONDS
from virage_engine import codec
from virage_engine.scrap_racer import moves as mv
from virage_engine.scrap_racer.game import GAME
from virage_engine.scrap_racer.view import Phase


@pytest.fixture
def api(phone, server):
    return Api(Api.at(server.url).http, phone.player["token"], phone.player["id"])


def taps_for(move, view):
    """The identifiers of the controls that make a move, in order."""
    match move:
        case mv.Stop() if len(view.stops) > 1:
            return [f"stop-{move.route}{'-ability' if move.ability else ''}"]
        case mv.UseBoost():
            offer = f"{move.boost}{move.delta:+d}" if move.delta else str(move.boost)
            return [offer] if view.phase is Phase.DOUBLE and not view.stops else ["boosts", offer]
        case mv.Crash(soften=True):
            return ["soften"]
        case mv.PlayBonus():
            return ["hand", f"card-{move.card}"]
        case mv.TakeAbility():
            return [f"tile-{move.ability}"]
        case mv.DropScrap():
            return [f"drop-{move.value}"]
    return [move.type]


def signs_of(view, moves):
    """What a screen reader hears at this decision. No two decisions in a row sound the same."""
    t, racer = board().t, deciding_racer(view)
    listed = t.join_list([str(die) for die in view.dice])
    return [
        board().prompt(view, moves),
        t("dice.double" if is_double(view.dice) else "dice.sum", dice=listed, total=view.total)
        if view.dice
        else t("dice.none"),
        t("kit.boosts", count=len(racer.boosts)),
        t("kit.cards", count=racer.cards),
        'button "Hint"\n',  # with no [disabled] after it, so a move would be taken
    ]


def tap_if_there(control):
    control.evaluate_all("buttons => buttons.forEach(button => button.click())")


def wait_for_the_first_die(phone, api, match):
    def rolled():
        tap_if_there(phone.button("Skip ahead"))
        tap_if_there(phone.button(re.compile("^Tip: ")))
        return api.read(match)["version"] > match["version"] or phone.pause(100)

    phone.until(rolled, 60)


def skip_until(phone, signs):
    def settled():
        tree = phone.tree().replace("\N{NO-BREAK SPACE}", " ")
        if all(sign.replace("\N{NO-BREAK SPACE}", " ") in tree for sign in signs):
            return True
        if "Skip ahead" in tree:
            tap_if_there(phone.button("Skip ahead"))
        return phone.pause(100)

    try:
        eventually(settled, 60)
    except AssertionError as error:
        error.add_note(f"Waiting for {signs} in:\n{phone.tree()}")
        raise


def test_eight_racers_finish_a_race_with_every_section_and_the_pit_stop(phone, api):
    match = api.create(SCRAP_RACER, 8, bots=["standard"] * 7, options={"laps": 1}, bot_delay_ms=0)
    assert (len(match["options"]["sections"]), match["options"]["pit_stop"]) == (3, True)
    api.my_turn(match)
    phone.go(f"/match/{match['id']}")

    phone.see("under the yellow arrow")  # The first die waits for as long as a tip shows.
    phone.tap_id("racer-brawler")  # Before any message, which would lie over the standings for seconds.
    phone.see("to its die in a duel")
    phone.tap("Close")
    phone.tap_id("stop")
    phone.see("Roll a die first")
    phone.button("Mud").dispatch_event("click")  # A pawn may be standing on it.
    phone.see("the dice slide you back or forward")

    moved_at = 0
    while (match := api.my_turn(match))["status"] == "playing":
        view = codec.load(GAME.types.view, match["view"])
        moves = [codec.load(GAME.types.move, move) for move in match["legal_moves"]]
        if automatic_move(board(), moves):
            wait_for_the_first_die(phone, api, match)
            continue
        move = GAME.levels["standard"].bot.choose(view, moves, (), Random(0))
        skip_until(phone, signs_of(view, moves))
        assert len(phone.ids("pawn-")) == 8
        assert len(phone.ids("stop-")) == len(view.stops)
        guard = TAP_GUARD_SECONDS if len(view.dice) == 1 else moved_at + DOUBLE_TAP_SECONDS - time.monotonic()
        phone.pause(max(0, guard) * 1000)
        for identifier in taps_for(move, view):
            phone.tap_id(identifier)
        assert api.read(match, after=match["version"], wait=15)["version"] > match["version"], phone.tree()
        moved_at = time.monotonic()

    skip_until(phone, ['button "Rematch"'])
    assert match["status"] == "finished"
    phone.see(re.compile(r"Finish \+\d+"))


def test_the_set_up_screen_picks_the_track_sections_pit_stop_laps_and_racer(phone, api):
    phone.resize(390, 2400)
    phone.go(f"/new/{SCRAP_RACER}")
    phone.tap(re.compile("^Brawler"))
    phone.tap_id("track-serpent")
    phone.tap("Laps: fewer")
    for part in ("Mud", "Pit stop"):
        phone.page.get_by_role("switch", name=re.compile(f"^{part}")).click()
    phone.tap("Player 2: Standard bot")
    phone.tap("Start the race")
    phone.see_id("pawn-brawler")
    assert len(phone.ids("pawn-")) == 4
    phone.resize(390, 844)

    match = api.read({"id": phone.route.rpartition("/")[2]})
    assert match["options"] == {
        "track": "serpent",
        "sections": ["construction", "scrapyard"],
        "pit_stop": False,
        "laps": 2,
    }
    assert "brawler" in match["seats"][0]["picks"]
