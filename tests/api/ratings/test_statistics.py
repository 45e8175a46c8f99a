from collections import Counter

import pytest

from tests.api.played import NOON, finished, played
from virage_api.domain.history.packing import replay_inputs
from virage_engine.registry import GAME_IDS

ANA_PLACES = {"W": {"ana": 1, "ben": 2}, "L": {"ana": 2, "ben": 1}, "D": {"ana": 1, "ben": 1}}


@pytest.mark.parametrize("order", [range(8), [7, 0, 1, 2, 4, 5, 6, 3]], ids=["in order", "late"])
async def test_streaks_follow_the_order_of_play_whatever_the_order_of_archiving(archive, ratings, order):
    for index in order:
        await archive.store(*finished(f"m{index}", ANA_PLACES["WWWLWDWW"[index]], at=NOON + index))
    stats, other_game = (await ratings.statistics("ana", None)).games[:2]
    assert (stats.matches, stats.wins, stats.draws, stats.losses) == (8, 6, 1, 1)
    assert (stats.streak, stats.best_streak) == (2, 3)
    assert [(pick.matches, pick.wins) for pick in stats.picks] == [(8, 6)]
    assert (other_game.matches, other_game.rating, other_game.head_to_head) == (0, None, [])


async def test_head_to_head_compares_places_with_each_player_and_level_of_bot(archive, ratings):
    await archive.store(*finished("a", {"ana": 2, "ben": 3, "cy": 1, "rookie": 3}))
    await archive.store(*finished("b", {"ana": 1, "ben": 1, "expert": 3, "rookie": 4}))

    async def head_to_head(opponent):
        stats = (await ratings.statistics("ana", opponent)).games[0]
        return [
            (rival.name or rival.bot, rival.ahead, rival.level, rival.behind) for rival in stats.head_to_head
        ]

    assert await head_to_head(None) == [
        ("Benoît", 1, 1, 0),
        ("Cy", 0, 0, 1),
        ("rookie", 2, 0, 0),
        ("expert", 1, 0, 0),
    ]
    assert await head_to_head("cy") == [("Cy", 0, 0, 1)]
    assert (await ratings.statistics("ana", None)).games[0].wins == 1


@pytest.mark.parametrize("game_id", GAME_IDS)
async def test_the_games_own_figures_add_up_over_matches(archive, ratings, game_id):
    expected = Counter()
    for seats in (2, 4):
        await archive.store(*played(game_id, seats))
        game, setup, moves = replay_inputs(*played(game_id, seats))
        state, events = game.start(setup)
        events += [event for move in moves for event in game.apply(state, move)]
        expected.update(game.figures(state, events)[1])
    stats = (await ratings.statistics("p1", None)).games[GAME_IDS.index(game_id)]
    assert stats.figures == expected
    assert stats.rates
    assert stats.rates == {
        name: expected[top] / expected[bottom] for name, (top, bottom) in game.rates.items()
    }
