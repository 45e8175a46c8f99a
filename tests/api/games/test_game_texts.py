"""A game's texts, read as a chat bot would: from the API's JSON alone, by the rule in the API's guide."""

import re
from pathlib import Path
from random import Random
from typing import get_args

import msgspec
import pytest

from tests.support.api import MILLE_BORNES, SCRAP_RACER, ok, play_out, problem, seat_players
from tests.support.hosted import Hosted
from virage_api.domain.matches.events import MATCH_EVENTS, Reaction
from virage_api.domain.matches.stored import Status
from virage_api.lib.problems import Code
from virage_client.boards.registry import get_board
from virage_client.i18n.texts import LANGUAGES, Texts
from virage_client.ui.look import Look
from virage_engine import codec
from virage_engine.mille_bornes.events import Ending
from virage_engine.mille_bornes_classic.state import Ending as ClassicEnding
from virage_engine.mille_bornes_common.refusals import Refusal
from virage_engine.registry import GAME_IDS, get_game
from virage_engine.scrap_racer.moves import Refusal as RacerRefusal
from virage_engine.texts import Language, ids_of

CLASSIC = "mille-bornes-classic"
GUIDE = Path(__file__).parents[3] / "docs/api-guide.md"
[RULE] = re.findall(r"^```python\n(.*?)^```", GUIDE.read_text("utf-8"), re.MULTILINE | re.DOTALL)
exec(RULE, guide := {})

REASONS = {
    MILLE_BORNES: [*Refusal, *Ending],
    CLASSIC: [*Refusal, *ClassicEnding],
    SCRAP_RACER: [*RacerRefusal, "finish", "only_one_home", "second_racer"],
}
TABLES = [
    (MILLE_BORNES, 4, {"reshuffle": True}),
    (CLASSIC, 4, {"target_points": 1}),
    (CLASSIC, 3, {"target_points": 1}),
    (SCRAP_RACER, 5, {"laps": 2}),
]


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """No word depends on the store, so one set-up is enough."""
    with Hosted(tmp_path_factory.mktemp("hosted")) as running:
        yield running


def texts_of(api, game, lang="en"):
    return ok(api.get(f"/games/{game}/texts", lang=lang))


def told(api, match, texts):
    def player_name(player_id):
        answer = api.get(f"/players/{player_id}")
        return texts["names"]["deleted_player"] if answer.status_code == 404 else ok(answer)["name"]

    return [guide["say"](event, texts, match["seats"], player_name) for event in match["events"]]


def test_the_app_and_the_api_speak_the_same_languages():
    assert [*Language] == [*LANGUAGES]


@pytest.mark.parametrize("lang", Language)
@pytest.mark.parametrize("game", GAME_IDS)
def test_every_id_event_refusal_and_ending_has_words(api, game, lang):
    texts, rules, endings = texts_of(api, game, lang), get_game(game), [*Ending, *ClassicEnding]
    assert {game, *ids_of(rules), *Reaction, *Status} - {*texts["names"], *endings} == set()
    assert {*REASONS[game], "resignation", "not_your_turn", "stale_version"} - texts[
        "reasons"
    ].keys() == set()
    assert texts["reasons"].keys() - {*REASONS[game], *(code.text for code in Code)} == {
        "resignation",
        "abandoned",
    }
    assert not re.search("[{}_]", "".join([*texts["names"].values(), *texts["reasons"].values()]))
    fields = {
        codec.tag_of(kind): kind.__dataclass_fields__.keys() for kind in get_args(rules.types.event)
    } | {msgspec.inspect.type_info(kind).tag: kind.__struct_fields__ for kind in MATCH_EVENTS}
    assert texts["events"].keys() == fields.keys()
    for kind, template in texts["events"].items():
        variants = texts["variants"].get(kind, [])
        paths = re.findall(r"\{(.*?)\}", template + "".join(variant["template"] for variant in variants))
        paths += [path for variant in variants for path in variant["when"]]
        assert {path.partition(".")[0] for path in paths} <= set(fields[kind]), kind


@pytest.mark.parametrize("game", GAME_IDS)
def test_no_french_sentence_is_left_in_english(api, game):
    english, french = texts_of(api, game), texts_of(api, game, "fr")
    for part in ("events", "reasons"):
        assert [key for key, text in french[part].items() if text == english[part][key]] == []


@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
def test_a_whole_match_is_told_with_nothing_missing_and_as_the_app_tells_it(api, game, seats, options):
    players, match = seat_players(
        api, seats, game, bots=["rookie"] * (seats - 1), bot_delay_ms=0, options=options
    )
    play_out(players, match, Random(1).choice)
    match = players[0].read(match, after=0)
    kinds = get_game(game).types.event
    for lang in LANGUAGES:
        texts, board = texts_of(api, game, lang), get_board(game, Look(Texts(lang)))
        lines = told(api, match, texts)
        assert len(lines) > 40
        for sentences in (lines, told(api, match, texts | {"variants": {}})):
            assert [line for line in sentences if not line or re.search(r"[{}_]|None", line)] == []
        names = ["Player 0", *(f"{texts['names']['rookie']} {seat + 1}" for seat in range(1, seats))]
        for event, line in zip(match["events"], lines, strict=True):
            for own in codec.load_known(kinds, [event]):
                assert board.log_line(own, names) == (None if event["type"] in texts["minor"] else line)
        assert match["result"]["reason"] in texts["reasons"]


def test_a_seat_that_changed_hands_names_each_who_had_it_before_and_after_archiving(api):
    zoe, ana, max_, bob = map(api.new_player, ("Zoé", "Ana", "Max", "Bob"))
    match = zoe.create(seats=3, bots=["expert"], bot_seats=[1])
    ok(zoe.delete(f"/matches/{match['id']}/seats/1"))
    ana.join(match)
    ana.act(match, "reactions", reaction="hello")
    ok(ana.request("PATCH", "/players/me", json={"name": "Anna"}))
    ana.act(match, "leave")
    max_.join(match)
    ok(max_.delete("/players/me"), 204)
    bob.join(match)
    story = [
        "Zoé takes a seat.",
        "Expert bot takes a seat.",
        "The host frees the seat of Expert bot.",
        "Anna takes a seat.",
        "Anna: “Hello!”",
        "Name changed: Anna.",
        "Anna leaves their seat.",
        "Former player takes a seat.",
        "Name changed: Former player.",
        "Former player leaves their seat.",
        "Bob takes a seat.",
    ]
    texts = texts_of(api, MILLE_BORNES)
    assert told(api, zoe.read(match, after=0), texts) == story
    api.new_player("Sam").join(match)
    zoe.act(match, "resign")
    bob.act(match, "resign")
    ok(zoe.get(f"/history/{match['id']}"))
    assert told(api, zoe.read(match, after=0), texts)[: len(story)] == story


def test_english_is_the_default_and_what_does_not_exist_is_refused(api):
    assert ok(api.get(f"/games/{SCRAP_RACER}/texts", rules_version=1)) == texts_of(api, SCRAP_RACER, "en")
    assert (
        "lang" in problem(api.get(f"/games/{SCRAP_RACER}/texts", lang="de"), 400, "invalid_request")["detail"]
    )
    problem(api.get("/games/chess/texts"), 404, "not_found")
    problem(api.get(f"/games/{SCRAP_RACER}/texts", rules_version=2), 404, "not_found")
