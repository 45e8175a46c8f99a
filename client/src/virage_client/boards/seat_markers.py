"""The colour and the picture that stand for a seat: its first piece's, or its side's in a game without pieces."""

from virage_client.api import Seat
from virage_client.boards.protocol import AnyBoard
from virage_client.ui.theme import SIDE_COLOURS


def seat_colour(board: AnyBoard, seat: Seat) -> str:
    return board.piece_colour(seat.picks[0]) if seat.picks else SIDE_COLOURS[seat.side % len(SIDE_COLOURS)]


def seat_picture(board: AnyBoard, seat: Seat) -> str:
    return board.piece_picture(seat.picks[0]) if seat.picks else board.side_picture(seat.side)
