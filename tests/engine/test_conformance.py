"""What every game must do under every version of its rules, checked over matches of random moves."""

import json
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Any

import msgspec
import pytest

from tests.engine.kit import kit_of
from tests.tiny_game import v1, v2
from tests.tiny_game.kit import kit_for
from virage_engine.codec import dump, load
from virage_engine.game import Game, IllegalMoveError, Setup, SetupError
from virage_engine.outcome import outcome
from virage_engine.registry import all_versions
from virage_engine.rng import seed_from
from virage_engine.seating import sides_of

MOST_MOVES = 20_000
POSITIONS_A_MATCH = 6
KITS = {game: kit_of(game.id, game.rules_version) for game in all_versions()}
KITS |= {game: kit_for(game) for game in (v1.GAME, v2.GAME)}


@dataclass
class Position:
    state: Any
    events: list


@dataclass
class Match:
    setup: Setup
    moves: list
    events: list
    positions: list[Position]
    """A few from along the way."""
    end: Any


def label(game):
    return f"{game.id}-{game.rules_version}"


@pytest.fixture(params=KITS, ids=label)
def game(request):
    return request.param


# These replace the fixture, for the parts that a game may leave out.
with_analysis = pytest.mark.parametrize("game", [game for game in KITS if game.has_analysis], ids=label)
with_pieces = pytest.mark.parametrize("game", [game for game in KITS if game.pieces.names], ids=label)
with_secret_partners = pytest.mark.parametrize(
    "game",
    [
        game
        for game in KITS
        if type(game).seat_fields is not Game.seat_fields
        and len(sides_of(game, game.max_seats)) < game.max_seats
    ],
    ids=label,
)


def setups(game):
    mixes, sizes = KITS[game].option_mixes, game.seat_counts
    for number in range(max(len(mixes), 2 * len(sizes))):
        yield Setup(sizes[number % len(sizes)], mixes[number % len(mixes)], seed_from(number))


@cache
def matches(game):
    played = []
    for setup in setups(game):
        random, moves, positions = Random(setup.seed), [], []
        state, events = game.start(setup)
        while game.to_act(state) is not None and len(moves) < MOST_MOVES:
            # Reservoir sampling: the match's length isn't known yet.
            if (slot := random.randrange(len(moves) + 1)) < POSITIONS_A_MATCH:
                positions.insert(slot, Position(game.copy(state), events.copy()))
                if len(positions) > POSITIONS_A_MATCH:
                    del positions[slot + 1]
            moves.append(random.choice(game.legal_moves(state)))
            events += game.apply(state, moves[-1])
        played.append(Match(setup, moves, events, positions, state))
    return played


def positions(game, every=1):
    return [position for match in matches(game) for position in match.positions][::every]


def viewers(game, state):
    return [None, *range(len(game.standings(state)))]


def through_json(kind, value):
    return load(kind, json.loads(json.dumps(dump(value))), strict=True)


def reshuffled(game, state, seat, random):
    other = game.copy(state)
    KITS[game].reshuffle(other, seat, random)
    return other


def refusal(game, state, move):
    with pytest.raises(IllegalMoveError) as refused:
        game.apply(state, move)
    return refused.value.reason, refused.value.detail


def test_every_match_ends_with_a_place_for_each_seat(game):
    for match in matches(game):
        result = game.result(match.end)
        assert game.to_act(match.end) is None
        assert not game.legal_moves(match.end)
        assert game.interrupt(match.end) is None
        assert len(result.places) == match.setup.seats
        assert result.places == [1 + sum(other < place for other in result.places) for place in result.places]
        assert result.winners == [seat for seat, place in enumerate(result.places) if place == 1]


def test_every_table_size_has_two_sides_or_more_numbered_from_0(game):
    assert list(game.seat_counts) == sorted(set(game.seat_counts))
    for seats in game.seat_counts:
        teams = game.teams(seats)
        assert len(teams) == seats
        assert set(teams) == set(range(max(teams) + 1))
        assert max(teams) > 0


def test_partners_share_a_place_and_a_score(game):
    for match in matches(game):
        seats = match.setup.seats
        assert game.result(match.end).scores == game.scores(match.end)
        by_seat = [game.result(match.end).places]
        for state in [*(position.state for position in match.positions), match.end]:
            by_seat += [game.standings(state), game.scores(state) or [0] * seats]
        for values in by_seat:
            assert len(values) == seats
            assert all(len({values[seat] for seat in side}) == 1 for side in sides_of(game, seats))


def test_the_last_side_not_to_resign_wins_and_the_scores_stand(game):
    for match in matches(game):
        state, people = match.positions[0].state, range(match.setup.seats)
        *others, last = sides_of(game, match.setup.seats)
        resigned = [seat for side in others for seat in side]
        assert outcome(game, state, resigned[:-1], people) is None
        result = outcome(game, state, resigned, people)
        assert (result.winners, result.scores) == (last, game.scores(state))


def test_a_seed_and_the_moves_replay_exactly_and_conserve_the_components(game):
    census = KITS[game].census
    for match in matches(game):
        state, events = game.start(match.setup)
        components = census(state)
        for move in match.moves:
            assert game.result(state) is None
            events += game.apply(state, move)
            assert census(state) == components
        assert (state, events) == (match.end, match.events)


def test_another_seed_gives_another_match(game):
    setup = next(setups(game))
    assert game.start(setup)[0] != game.start(replace(setup, seed=seed_from("another")))[0]


def test_a_match_goes_on_the_same_after_serialising(game):
    for match in matches(game):
        state, events = game.start(replace(match.setup, box=json.loads(json.dumps(game.box()))))
        stops = Random(0).sample(range(len(match.moves)), min(3, len(match.moves)))
        for number, move in enumerate(match.moves):
            if number in stops:
                state = through_json(game.types.state, state)
                move = through_json(game.types.move, move)
            events += game.apply(state, move)
        assert (state, events) == (match.end, match.events)


def test_both_codecs_write_the_same_and_it_reads_back(game):
    types = game.types
    values = [(list[types.event], match.events[:60] + match.events[-20:]) for match in matches(game)]
    values += [(types.options, match.setup.options) for match in matches(game)]
    for state in [position.state for position in positions(game, every=5)] + [matches(game)[0].end]:
        values += [(types.state, state), (types.view, game.view(state, game.to_act(state)))]
    for kind, value in values:
        assert json.loads(msgspec.json.encode(value)) == dump(value)
        assert through_json(kind, value) == value


def test_legal_moves_are_distinct_and_each_can_be_made(game):
    for position in positions(game):
        moves = game.legal_moves(position.state)
        assert len(set(moves)) == len(moves) > 0
        for move in moves:
            game.apply(game.copy(position.state), move)
        if interrupt := game.interrupt(position.state):
            assert interrupt.default in moves


def test_any_other_move_is_refused_with_a_reason_and_changes_nothing(game):
    for original in [position.state for position in positions(game, every=3)] + [matches(game)[0].end]:
        state, legal = game.copy(original), game.legal_moves(original)
        for move in KITS[game].all_moves:
            if move not in legal:
                reason, detail = refusal(game, state, move)
                assert reason.isidentifier()
                assert detail.endswith(".")
        assert state == original


def test_copies_and_views_share_nothing_that_changes(game):
    random = Random(0)
    for position in positions(game, every=6):
        state = game.copy(position.state)
        held = [position.state, *(game.view(state, seat) for seat in viewers(game, state))]
        before = dump(held)
        for _ in range(40):
            if moves := game.legal_moves(state):
                game.apply(state, random.choice(moves))
        assert dump(held) == before


def test_a_view_is_the_same_bytes_whatever_is_hidden(game):
    random, changed = Random(0), 0
    for position in positions(game):
        for seat in viewers(game, position.state):
            other = reshuffled(game, position.state, seat, random)
            changed += other != position.state
            assert msgspec.json.encode(game.view(other, seat)) == msgspec.json.encode(
                game.view(position.state, seat)
            )
    assert changed > len(positions(game))


@with_secret_partners
def test_what_is_hidden_from_a_seat_includes_its_partners_secrets(game):
    """Or the test above would pass for a game that shows a seat its partner's cards."""
    random, changed = Random(0), []
    for position in positions(game):
        state = position.state
        for seat, *partners in sides_of(game, len(game.standings(state))):
            other = reshuffled(game, state, seat, random)
            changed += [game.view(other, partner) != game.view(state, partner) for partner in partners]
    assert sum(changed) > len(changed) / 2


def test_who_is_asked_out_of_turn_and_for_how_long_is_the_same_whatever_is_hidden(game):
    def question(state):
        interrupt = game.interrupt(state)
        return interrupt and (game.to_act(state), interrupt.seconds)

    random = Random(0)
    for match in matches(game)[: 2 * len(game.seat_counts)]:
        state, _ = game.start(match.setup)
        for move in match.moves:
            before = game.copy(state)
            game.apply(state, move)
            if question(state):
                other = reshuffled(game, before, game.to_act(before), random)
                game.apply(other, move)
                assert question(other) == question(state)


def test_a_seats_view_is_a_spectators_with_its_own_fields(game):
    for position in positions(game, every=3):
        public = game.view(position.state, None)
        for seat in viewers(game, position.state):
            assert replace(public, **game.seat_fields(position.state, seat)) == game.view(
                position.state, seat
            )


def test_moves_and_refusals_are_the_same_whatever_is_hidden(game):
    random = Random(0)
    for position in positions(game, every=3):
        state, legal = position.state, game.legal_moves(position.state)
        other = reshuffled(game, state, game.to_act(state), random)
        assert game.legal_moves(other) == legal
        assert game.interrupt(other) == game.interrupt(state)
        illegal = [move for move in KITS[game].all_moves if move not in legal]
        for move in random.sample(illegal, min(len(illegal), 20)):
            assert refusal(game, other, move) == refusal(game, state, move)


def test_events_tell_a_spectator_no_more_than_the_table_shows(game):
    """Where a move leaves two states that look the same, as when no die falls differently, so are its events."""
    random, compared = Random(0), 0
    for position in positions(game):
        state = game.copy(position.state)
        other = reshuffled(game, state, game.to_act(state), random)
        move = random.choice(game.legal_moves(state))
        events, other_events = game.apply(state, move), game.apply(other, move)
        if game.view(state, None) == game.view(other, None):
            compared += 1
            assert events == other_events
    assert compared > len(positions(game)) / 10


@with_analysis
def test_an_imagined_state_agrees_with_the_view_it_came_from(game):
    random, census = Random(0), KITS[game].census
    for position in positions(game, every=2):
        for seat in (None, game.to_act(position.state), random.choice(viewers(game, position.state))):
            view = game.view(position.state, seat)
            imagined = game.imagine(view, position.events)(random)
            assert game.view(imagined, seat) == view
            assert census(imagined) == census(position.state)


@with_analysis
def test_estimates_are_chances_and_repeat(game):
    for position in positions(game, every=3):
        chances = game.estimate(game.copy(position.state), Random(1))
        assert len(chances) == len(game.standings(position.state))
        assert min(chances) >= 0
        sides = sides_of(game, len(chances))
        assert all(chances[seat] == chances[side[0]] for side in sides for seat in side)
        assert sum(chances[side[0]] for side in sides) == pytest.approx(1)
        assert chances == game.estimate(game.copy(position.state), Random(1))


@with_analysis
def test_the_estimate_of_a_finished_match_is_its_result(game):
    for match in matches(game):
        winners = game.result(match.end).winners
        winning_sides = sum(side[0] in winners for side in sides_of(game, match.setup.seats))
        shares = [(seat in winners) / winning_sides for seat in range(match.setup.seats)]
        assert list(game.estimate(game.copy(match.end), Random(0))) == pytest.approx(shares)


def test_a_standard_bot_can_stand_in_without_searching(game):
    assert not game.levels["standard"].searches


@pytest.mark.parametrize(
    ("game", "name"),
    [pytest.param(game, name, id=f"{label(game)}-{name}") for game in KITS for name in game.levels],
)
def test_a_bot_makes_the_same_legal_move_whatever_is_hidden(game, name):
    level = game.levels[name]
    bot = level.scaled(0.05) if level.searches else level.bot
    for position in positions(game, every=9 if level.searches else 1):
        seat, events = game.to_act(position.state), position.events if level.searches else ()
        chosen = {
            bot.choose(game.view(state, seat), game.legal_moves(state), events, Random(7))
            for state in (position.state, reshuffled(game, position.state, seat, Random(0)))
        }
        assert len(chosen) == 1
        assert chosen <= set(game.legal_moves(position.state))


def test_the_story_of_a_match_covers_every_seat(game):
    for match in matches(game):
        seats, figures = match.setup.seats, game.figures(match.end, match.events)
        assert [len(picks) for picks in game.picks(match.end)] == [game.pieces_per_seat(seats)] * seats
        assert [0 <= share <= 1 for share in game.progress(match.end)] == [True] * seats
        assert all(0 <= highlight.seat < seats for highlight in game.highlights(match.events))
        assert [counts.keys() for counts in figures] == [figures[0].keys()] * seats
        assert {name for ratio in game.rates.values() for name in ratio} <= figures[0].keys()


@with_pieces
def test_a_seat_gets_the_piece_that_it_asked_for(game):
    wanted = game.pieces.names[-1]
    state, _ = game.start(Setup(game.min_seats, game.types.options(), seed_from(0), picks=[[], [wanted]]))
    dealt = [name for names in game.picks(state) for name in names]
    assert wanted in game.picks(state)[1]
    assert len(set(dealt)) == len(dealt)


@with_pieces
def test_an_unknown_piece_or_one_asked_for_twice_is_refused(game):
    piece = game.pieces.names[0]
    for picks in ([["nobody"]], [[piece], [piece]]):
        with pytest.raises(SetupError):
            game.start(Setup(game.min_seats, game.types.options(), seed_from(0), picks))


def test_any_other_table_size_is_refused(game):
    for seats in set(range(game.max_seats + 2)) - set(game.seat_counts):
        with pytest.raises(SetupError, match="seats"):
            game.start(Setup(seats, game.types.options(), seed_from(0)))
