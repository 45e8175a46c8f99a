"""Table sizes and sides. A side is the seats that share a team number, and may be a single seat."""

from collections.abc import Sequence

from virage_engine.game import AnyGame, SeatError, SetupError


def sides_of(game: AnyGame, seats: int) -> list[list[int]]:
    """The seats of each side, as in `[[0, 2], [1, 3]]`."""
    # A game written against release 1's protocol need not subclass `Game`, and then has no `teams`.
    teams = game.teams(seats) if hasattr(game, "teams") else range(seats)
    return [[seat for seat in range(seats) if teams[seat] == team] for team in sorted(set(teams))]


def check_seat_count(game: AnyGame, seats: int) -> None:
    if seats not in game.seat_counts:
        expected = f"seats: expected {describe_counts(game.seat_counts)}, got {seats}."
        raise SetupError(f"{expected} {game.seat_counts_reason}".strip())


def check_seat(seat: int | None, seats: int) -> None:
    """None is a spectator. A negative seat would count from the end, and show another player's cards."""
    if seat is not None and seat not in range(seats):
        raise SeatError(f"seat: expected 0 to {seats - 1}, or None for a spectator, got {seat!r:.40}.")


def describe_counts(counts: Sequence[int]) -> str:
    """Table sizes for a message: "2", "2 to 4" or "2, 3, 4 or 6"."""
    *others, last = counts
    if not others:
        return str(last)
    if len(others) > 1 and others == list(range(others[0], last)):
        return f"{others[0]} to {last}"
    return f"{', '.join(map(str, others))} or {last}"
