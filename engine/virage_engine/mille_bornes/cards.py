"""What is in the box: the cards that both games share, and this edition's circuit and pawns."""

from enum import StrEnum

from virage_engine.mille_bornes_common.cards import (
    COPIES as COPIES,
    COVERS as COVERS,
    CURES as CURES,
    DECK as DECK,
    DISTANCE_CARDS as DISTANCE_CARDS,
    GREEN_LIGHT as GREEN_LIGHT,
    HAND_SIZE as HAND_SIZE,
    HAZARDS as HAZARDS,
    KM as KM,
    KM25 as KM25,
    KM200 as KM200,
    LIMITED_KM as LIMITED_KM,
    MEMO as MEMO,
    MOST_TWO_HUNDREDS as MOST_TWO_HUNDREDS,
    RED_LIGHT as RED_LIGHT,
    REMEDIES as REMEDIES,
    REMEDY_FOR as REMEDY_FOR,
    RIGHT_OF_WAY as RIGHT_OF_WAY,
    SAFETIES as SAFETIES,
    SAFETY_FOR as SAFETY_FOR,
    SPEED_LIMIT as SPEED_LIMIT,
    Card as Card,
)

GOAL = 1000
SPACE_KM = 25
MIN_SEATS = 2
MAX_SEATS = 4


class Pawn(StrEnum):
    MARIO = "mario"
    LUIGI = "luigi"
    PEACH = "peach"
    YOSHI = "yoshi"
