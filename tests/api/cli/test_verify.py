import codecs
import json

import pytest
import typer
from typer.testing import CliRunner

from tests.api.played import CLASSIC, as_json, played, played_with_a_cut
from tests.support.api import MILLE_BORNES
from virage_api import cli
from virage_api.cli.verify import verify
from virage_api.domain.history.packing import replay_inputs
from virage_api.domain.history.records import record_of
from virage_engine.mille_bornes_common.cards import Card
from virage_engine.registry import GAME_IDS, get_game
from virage_engine.rng import commitment, seed_from

every_game = pytest.mark.parametrize("game_id", GAME_IDS)


def record(*args, **kwargs):
    found = as_json(record_of(*played(*args, **kwargs)))
    found["seats"][0]["name"] = "Zoé\u2028"
    return found


@pytest.fixture
def run(tmp_path):
    app = typer.Typer()
    app.command()(verify)

    def run(content, *, piped=False):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        (tmp_path / "saved").write_bytes(data)
        return CliRunner().invoke(app, ["-" if piped else str(tmp_path / "saved")], input=data)

    return run


def fails(outcome, words, status=1):
    assert isinstance(outcome.exception, SystemExit), outcome.exception
    return outcome.exit_code == status and words in outcome.output


@every_game
@pytest.mark.parametrize(("seats", "resign_after"), [(2, None), (4, None), (2, 0), (2, 3), (3, 5)])
def test_a_true_record_holds(run, game_id, seats, resign_after):
    outcome = run(record(game_id, seats, resign_after=resign_after))
    assert (outcome.exit_code, " holds: " in outcome.stdout, "differ" in outcome.stdout) == (0, True, False)


def test_several_files_are_all_checked_and_one_that_cannot_be_is_named(tmp_path):
    files = [tmp_path / name for name in ("a.json", "empty.json", "b.json")]
    for file in files:
        file.write_text("" if file.stem == "empty" else json.dumps(record()))
    outcome = CliRunner().invoke(cli.app, ["verify", *map(str, files)])
    assert (outcome.exit_code, outcome.stdout.splitlines()[-1]) == (
        2,
        "2 matches: 2 hold, 0 fail, 0 not checked.",
    )
    assert "empty.json': The file holds no record." in outcome.stderr


def test_an_abandoned_match_holds_as_far_as_it_went(run):
    whole = record()
    outcome = run(whole | {"moves": whole["moves"][:9], "status": "abandoned", "result": None})
    assert (outcome.exit_code, "9 moves, abandoned" in outcome.stdout) == (0, True)


@every_game
def test_another_seed_fails_with_or_without_its_own_commitment(run, game_id):
    seed = seed_from("another")
    assert fails(run(record(game_id) | {"seed": seed}), "doesn't match its commitment")
    assert fails(run(record(game_id) | {"seed": seed, "seed_commitment": commitment(seed)}), "FAILS")


@every_game
def test_another_legal_move_fails_with_that_move_named(run, game_id):
    game, setup, moves = replay_inputs(*played(game_id))
    state, _ = game.start(setup)
    checked = 0
    for index, move in enumerate(moves[:12]):
        for other in [other for other in game.legal_moves(state) if other != move][:1]:
            forged = record(game_id)
            forged["moves"][index]["move"] = as_json(other)
            assert fails(run(forged), f"Move {index + 1} (moves[{index}])")
            checked += 1
        game.apply(state, move)
    assert checked > 3


FORGERIES = {
    "Move 8 (moves[7]) is given to seat": lambda r: r["moves"][7].update(seat=1 - r["moves"][7]["seat"]),
    "Move 8 (moves[7]) is malformed": lambda r: r["moves"][7].update(move={"type": "teleport"}),
    "Move 8 (moves[7]) leads to {": lambda r: r["moves"][7]["events"][0].update(seat=7),
    'They differ in "seat"': lambda r: r["moves"][7]["events"][0].update(seat=7),
    'They differ in "note"': lambda r: r["moves"][7]["events"][0].update(note=None),
    "but the record has no further event": lambda r: r["moves"][7]["events"].pop(),
    "Move 8 (moves[7]) leads to no further": lambda r: r["moves"][7]["events"].append({"type": "extra"}),
    "The start leads to": lambda r: r["start"]["events"].reverse(),
    "comes after the end": lambda r: r["moves"].append(r["moves"][-1]),
    "the match is not over": lambda r: r["moves"].pop(),
    "the result is": lambda r: r["result"]["places"].reverse(),
    "but the record has null": lambda r: r.update(result=None),
    "says that it was abandoned": lambda r: r.update(status="abandoned"),
    "resignations don't agree": lambda r: r["resignations"].append({"seat": 0, "after_moves": 1}),
    "picks are not those dealt": lambda r: r["seats"][0].update(picks=r["seats"][1]["picks"] or ["nobody"]),
    "pieces that can't be dealt": lambda r: r["start"].update(picks=[["nobody"], []]),
    "options is malformed: turbo": lambda r: r["options"].update(turbo=True),
    "seats, not 1": lambda r: r["seats"].pop(),
    "seed is not 64": lambda r: r.update(seed="xyz"),
    "malformed: moves: missing": lambda r: r.pop("moves"),
}


@every_game
@pytest.mark.parametrize("words", FORGERIES)
def test_a_forgery_fails_with_its_fault_named(run, game_id, words):
    forged = record(game_id)
    FORGERIES[words](forged)
    assert fails(run(forged), words)


def deals(found):
    """The index of each move that ends a hand and deals the next."""
    moves = enumerate(found["moves"])
    return [index for index, move in moves if any(event["type"] == "dealt" for event in move["events"])]


def test_the_verdict_counts_the_hands_of_a_game_that_has_them(run):
    whole = record(CLASSIC, 4, target_points=5000)
    winners = " and ".join(map(str, whole["result"]["winners"]))
    assert deals(whole)
    assert (
        f"moves, {len(deals(whole)) + 1} hands dealt and checked, won by seats {winners} ("
        in run(whole).stdout
    )
    assert "moves, 1 hand dealt and checked, won by seat " in run(record(CLASSIC, target_points=1)).stdout
    assert "hand" not in run(record()).stdout


def test_a_card_forged_in_a_later_hand_fails_with_that_hand_named(run):
    forged = record(CLASSIC, 4, target_points=5000)
    index = deals(forged)[1] + 1
    game, setup, moves = replay_inputs(*played(CLASSIC, 4, target_points=5000))
    state, _ = game.start(setup)
    for move in moves[:index]:
        game.apply(state, move)
    held = game.view(state, game.to_act(state)).hand
    card = next(card for card in Card if card not in held).value
    made = forged["moves"][index]
    made["move"] = {"type": "discard", "card": card}
    made["events"][0] = {"type": "discarded", "seat": made["seat"], "card": card}
    outcome = run(forged)
    assert fails(outcome, f"Move {index + 1} (moves[{index}]), ")
    assert fails(outcome, "is illegal: ")
    assert fails(outcome, "That move is in hand 3.")


def test_a_match_whose_later_hand_was_dealt_from_another_shuffle_fails_in_that_hand(run):
    rigged = as_json(record_of(*played_with_a_cut(2, CLASSIC, 4, target_points=5000)))
    assert fails(run(rigged), "That move is in hand 2.")


def test_a_shoe_that_was_reshuffled_holds_unless_it_was_then_cut(run):
    honest = record(MILLE_BORNES, 4, reshuffle=True)
    assert ('"reshuffled"' in json.dumps(honest["moves"]), run(honest).exit_code) == (True, 0)
    rigged = as_json(record_of(*played_with_a_cut(2, MILLE_BORNES, 4, reshuffle=True)))
    assert fails(run(rigged), "is illegal: ")


def test_a_forged_score_is_a_fault_of_the_hand_that_it_ends(run):
    forged = record(CLASSIC, 4, target_points=5000)
    (scored,) = (
        each for each in forged["moves"][deals(forged)[0]]["events"] if each["type"] == "hand_scored"
    )
    scored["sides"][0]["total"] += 100
    assert fails(run(forged), 'They differ in "sides". That move is in hand 1.')


def test_a_resignation_can_be_neither_hidden_nor_moved(run):
    hidden = record(resign_after=3)
    hidden["resignations"], hidden["seats"][0]["resigned"] = [], False
    assert fails(run(hidden), "After move 3 the match is not over")
    earlier = record(resign_after=3) | {"resignations": [{"seat": 0, "after_moves": 2}]}
    assert fails(run(earlier), "Move 3 (moves[2]) comes after the end")


@every_game
@pytest.mark.parametrize("resign_after", [None, 3])
def test_the_winner_cannot_be_made_to_resign_after_the_end(run, game_id, resign_after):
    forged = record(game_id, resign_after=resign_after)
    (winner,) = forged["result"]["winners"]
    forged["seats"][winner]["resigned"] = True
    forged["resignations"].append({"seat": winner, "after_moves": len(forged["moves"])})
    if resign_after is None:
        forged["result"] |= {"winners": [1 - winner], "places": forged["result"]["places"][::-1]}
    assert fails(run(forged), f"the match is over, but seat {winner} then resigns")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"rules_version": 99}, "lacks rules version 99"),
        ({"game": "go"}, "no game 'go'"),
        ({"format": 2}, "format 1, not 2"),
    ],
)
def test_what_this_release_lacks_is_said_to_be_so(run, change, words):
    assert fails(run(record() | change), words, status=2)


@pytest.mark.parametrize("game_id", [game_id for game_id in GAME_IDS if get_game(game_id).box()])
def test_other_components_than_those_shipped_are_said_to_be_so(run, game_id, monkeypatch):
    old = record(game_id)
    monkeypatch.setattr(type(get_game(game_id)), "box", lambda _: {"corrected": "since"})
    outcome = run(old)
    assert (outcome.exit_code, "components (start.box) differ" in outcome.stdout) == (0, True)
    assert fails(run(old | {"start": old["start"] | {"box": {}}}), "can't be set up")


LAYOUTS = {
    "ndjson": lambda records: "".join(json.dumps(r, ensure_ascii=False) + "\n" for r in records),
    "crlf and blank lines": lambda records: "\r\n\r\n".join(
        json.dumps(r, ensure_ascii=False) for r in records
    ),
    "through jq": lambda records: "\n".join(json.dumps(r, indent=2, ensure_ascii=False) for r in records),
    "an array": lambda records: json.dumps(records, indent="\t", sort_keys=True).replace("\n", "\r\n"),
    "joined files": lambda records: "\ufeff".join(json.dumps(r) for r in records),
}
ENCODINGS = {
    "utf-8": str.encode,
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "powershell's >": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252", "ignore"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_file_is_read_as_people_save_it(run, layout, encoding, monkeypatch):
    monkeypatch.setattr("virage_engine.record_files._CHUNK", 500)
    records = [record(game_id, resign_after=3) for game_id in GAME_IDS[:2]]
    outcome = run(ENCODINGS[encoding](LAYOUTS[layout](records)), piped=layout == "through jq")
    assert (outcome.exit_code, outcome.stdout.splitlines()[-1]) == (
        0,
        "2 matches: 2 hold, 0 fail, 0 not checked.",
    )


def test_whole_numbers_may_be_written_with_a_point(run):
    assert run(json.loads(json.dumps(record()), parse_int=float)).exit_code == 0


def test_one_forgery_in_an_export_fails_it_and_the_rest_are_still_checked(run):
    outcome = run(
        LAYOUTS["ndjson"]([record(), record() | {"id": "odd\x1b[2J", "result": None}, record()]).encode()
    )
    assert fails(outcome, "Match odd?[2J (line 2) FAILS")
    assert "2 hold, 1 fail" in outcome.stdout


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "holds no record"),
        (b"[]", "holds no record"),
        (b"\xef\xbb\xbfmatch_id,game\r\n", "a CSV export has no moves"),
        (b'\n\n{"moves": [\n', "stops in the middle of the record that starts at line 3"),
        (b'{\n"moves": [\n"cut', "cut short at line 3"),
        (b'{"status": 404, "detail": "No match"}', "server's error instead of a record: 'No match'"),
        (b'{"items": [], "next_cursor": null}', "not a match's record"),
        (b'{"id": "a", "game": "mille-bornes", "seed": "00", "view": {}}', "not a match's record"),
        (b'{"a":' * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_that_is_no_record_is_explained(run, content, words):
    assert fails(run(content), words, status=2)


def test_a_long_file_gets_a_progress_bar_on_standard_error(run, monkeypatch):
    assert run(record()).stderr == ""
    monkeypatch.setattr("virage_api.cli.verify._SLOW_BYTES", 1000)
    outcome = run(record())
    assert ("100%" in outcome.stderr, len(outcome.stdout.splitlines())) == (True, 1)
