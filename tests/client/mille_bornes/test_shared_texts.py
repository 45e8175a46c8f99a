"""What the shared table says must be in both games' catalogues."""

import re
from pathlib import Path

import pytest

from tests.client.mille_bornes.races import NAMES, board, race
from virage_client.boards import mille_bornes_common
from virage_client.boards.mille_bornes_common.choices import offer
from virage_engine.mille_bornes.game import GAME
from virage_engine.mille_bornes_classic.game import GAME as CLASSIC

pytestmark = pytest.mark.parametrize("game", [GAME, CLASSIC], ids=lambda game: game.id)


def test_every_key_that_the_shared_table_names_exists(game):
    source = "".join(
        path.read_text("utf-8") for path in Path(mille_bornes_common.__file__).parent.glob("*.py")
    )
    keys = set(re.findall(r'"([a-z]+\.[a-z_.]+)"', source))
    assert len(keys) > 40
    assert [key for key in keys if key not in board(game=game).t] == []


def test_every_card_has_a_note_at_every_decision(game):
    drawer = board("fr", game)
    for state, _ in race(3, 2, game):
        if (seat := game.to_act(state)) is not None:
            table, moves = drawer.table(game.view(state, seat)), game.legal_moves(state)
            notes = [offer(card, table, moves, NAMES, drawer.t).note for card in table.hand]
            assert not {"", drawer.t("why.other")} & set(notes)
