from typing import TypeAlias

from virage_engine.mille_bornes_common.moves import (
    ACCEPT as ACCEPT,
    COUP_FOURRE as COUP_FOURRE,
    Accept as Accept,
    Attack as Attack,
    CardMove,
    CoupFourre as CoupFourre,
    Discard as Discard,
    Play as Play,
)

Move: TypeAlias = CardMove
