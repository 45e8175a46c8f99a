"""The share of Scrap Racer's decisions that the app makes unasked, in races between standard bots.

python -m tests.benchmarks.automatic_moves [RACES_FOR_EACH_TABLE_SIZE]
"""

import json
import sys
from random import Random

from virage_client.boards.registry import get_board
from virage_client.features.table.automatic_moves import automatic_move
from virage_client.i18n.texts import Texts
from virage_client.ui.look import Look
from virage_engine.game import Setup
from virage_engine.rng import seed_from
from virage_engine.scrap_racer.game import GAME
from virage_engine.scrap_racer.moves import Roll
from virage_engine.scrap_racer.options import Options
from virage_engine.scrap_racer.view import Phase

BOARD = get_board(GAME.id, Look(Texts("en")))


def measure(seats, races):
    random, bot = Random(0), GAME.levels["standard"].bot
    decisions = first_rolls = automatic = 0
    for number in range(races):
        race, _ = GAME.start(Setup(seats, Options(), seed_from(f"automatic moves {number}")))
        while (seat := GAME.to_act(race)) is not None:
            moves = list(GAME.legal_moves(race))
            decisions += 1
            automatic += automatic_move(BOARD, moves) is not None
            view = GAME.view(race, seat)
            move = bot.choose(view, moves, (), random)
            first_rolls += view.phase is Phase.START and move == Roll()
            GAME.apply(race, move)
    return {
        "seats": seats,
        "decisions": decisions,
        "share_of_decisions": round(automatic / decisions, 3),
        "share_of_first_rolls": round(automatic / first_rolls, 3),
    }


if __name__ == "__main__":
    for size in (2, 4, 8):
        print(json.dumps(measure(size, int(sys.argv[1]) if len(sys.argv) > 1 else 100)))
