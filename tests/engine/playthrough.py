"""Whole matches as text, so that any change to the rules shows as a diff.

After a deliberate change, raise the game's rules version and run `python -m tests.engine.playthrough`.
"""

import json
from pathlib import Path
from random import Random

from tests.engine.kit import kit_of
from virage_engine.codec import dump
from virage_engine.game import Setup
from virage_engine.registry import GAME_IDS, get_game
from virage_engine.rng import seed_from

FOLDER = Path(__file__).with_name("playthroughs")
RECORDED = [(game_id, name) for game_id in GAME_IDS for name in kit_of(game_id).playthroughs]


def path_of(game_id, name):
    return FOLDER / f"{game_id}.{name}.txt"


def words(value):
    """A move or an event on one line: its tag, then its fields."""
    fields = dump(value)
    tag = fields.pop("type")
    return " ".join([tag, *(f"{key}={_short(item)}" for key, item in fields.items())])


def _short(item):
    return json.dumps(item, separators=(",", ":")).replace('"', "")


def transcript(game_id, name, choose):
    """`choose(state, moves)` gives each move."""
    game, (seats, options) = get_game(game_id), kit_of(game_id).playthroughs[name]
    seed = seed_from(f"playthrough {name}")
    state, events = game.start(Setup(seats, options, seed))
    yield f"{game.name}, rules version {game.rules_version}, {seats} seats"
    yield f"options {_short(dump(options))}"
    yield f"seed {seed}"
    yield from (f"    {words(event)}" for event in events)
    while (seat := game.to_act(state)) is not None:
        moves = game.legal_moves(state)
        move = choose(state, moves)
        yield f"seat {seat}, {len(moves)} legal: {words(move)}"
        yield from (f"    {words(event)}" for event in game.apply(state, move))
    result = {key: value for key, value in dump(game.result(state)).items() if value is not None}
    yield f"result {_short(result)}"


def following(lines):
    """Choose the moves of a recording, so that it doesn't depend on how today's bots play."""
    script = (line.partition(" legal: ")[2] for line in lines if line.startswith("seat "))

    def choose(state, moves):
        wanted = next(script, None)
        by_words = {words(move): move for move in moves}
        assert wanted in by_words, f"the recording plays {wanted}, but the legal moves are {list(by_words)}"
        return by_words[wanted]

    return choose


def record(game_id, name):
    """Mostly sensible play, with enough random moves to wander into the corners."""
    game, random = get_game(game_id), Random(name)

    def choose(state, moves):
        if random.random() < 0.15:
            return random.choice(moves)
        return game.levels["standard"].bot.choose(game.view(state, game.to_act(state)), moves, (), random)

    path_of(game_id, name).write_text("\n".join(transcript(game_id, name, choose)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    for recorded in RECORDED:
        record(*recorded)
