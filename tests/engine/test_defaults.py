"""What `Game` gives a game that has only the required parts."""

import pytest

from virage_engine import arena
from virage_engine.game import NO_PIECES, Game, Result, Setup, places_by
from virage_engine.outcome import outcome
from virage_engine.rng import seed_from

SETUP = Setup(3, None, seed_from(0))


class HighestNumber(Game):
    """Each seat names a number in turn."""

    name = "Highest Number"
    seat_counts = (3, 5)

    def start(self, setup):
        return {"seats": setup.seats, "numbers": []}, []

    def to_act(self, state):
        return len(state["numbers"]) if len(state["numbers"]) < state["seats"] else None

    def legal_moves(self, state):
        return [] if self.to_act(state) is None else [1, 2, 3]

    def apply(self, state, move):
        state["numbers"].append(move)
        return []

    def view(self, state, seat):
        return tuple(state["numbers"])

    def standings(self, state):
        return places_by(state["numbers"] + [0] * (state["seats"] - len(state["numbers"])))

    def result(self, state):
        return None if self.legal_moves(state) else Result.of(self.standings(state), "all_named")


GAME = HighestNumber()


def test_a_game_without_a_required_part_cant_be_made():
    with pytest.raises(TypeError, match="apply"):
        type("Empty", (Game,), {})()


def test_each_seat_plays_alone_with_no_pieces_no_secrets_and_no_score():
    state, _ = GAME.start(SETUP)
    assert (GAME.min_seats, GAME.max_seats, GAME.teams(3)) == (3, 5, [0, 1, 2])
    assert (GAME.pieces, GAME.pieces_per_seat(3), GAME.picks(state)) == (NO_PIECES, 0, [[], [], []])
    assert (GAME.seat_fields(state, 0), GAME.interrupt(state), GAME.box()) == ({}, None, None)
    assert outcome(GAME, state, [0, 1], {0, 1}) == Result([2], [3, 2, 1], "resignation", scores=None)


def test_history_gets_an_empty_entry_for_each_seat_and_no_analysis():
    state, events = GAME.start(SETUP)
    assert (GAME.progress(state), GAME.figures(state, events)) == ([0, 0, 0], [{}, {}, {}])
    assert (GAME.highlights(events), dict(GAME.rates), GAME.has_analysis) == ([], {}, False)


def test_a_copy_shares_nothing_with_its_original():
    state, _ = GAME.start(SETUP)
    GAME.apply(GAME.copy(state), 2)
    assert GAME.view(state, None) == ()


def test_the_only_bot_is_a_standard_one_that_plays_a_match_to_its_end():
    assert list(GAME.levels) == ["standard"]
    *_, (_, state) = arena.play(GAME, SETUP, [arena.enter(GAME, "standard")] * 3)
    assert GAME.result(state).reason == "all_named"
