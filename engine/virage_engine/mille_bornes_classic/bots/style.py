"""The numbers in the expert's rules of thumb. `engine/tools/tune_mille_bornes_classic.py` writes them."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True, slots=True)
class Style:
    """All are roughly in kilometres, or are factors."""

    # What a distance card is worth keeping, beyond its length
    on_route: float
    off_route: float
    last_25: float
    small_under_limit: float
    two_hundred: float
    glut: float
    """Taken off for each kilometre in hand."""

    # What other cards are worth keeping
    stop: float
    limit: float
    hazard_a_card: float
    """Added for each card in the shoe."""
    green: float
    second_green: float
    further_green: float
    remedy: float
    remedy_a_threat: float
    second_remedy: float
    end_of_limit: float
    """This and `second_remedy` are factors."""

    # The merit of driving, beyond the distance, and of other moves
    a_finishing_draw: float
    spending_last_25: float
    safe_trip: float
    waiting: float
    """A discard's merit is minus this share of the card's worth."""
    attack: float
    limit_attack: float
    idle_limit: float
    """A speed limit on a car that is not rolling."""
    coup_risk: float

    # For and against holding a safety
    holding: float
    holding_a_threat: float
    safety_needed: float
    safety_against_limit: float
    safety_at_risk: float

    # For and against the extension
    extension: float
    extension_a_km: float
    extension_route: float
    extension_a_card: float
    extension_rival_km: float
    extension_shutout: float
    extension_rival_stopped: float
    extension_a_safety: float


@cache
def tuned() -> Style:
    return Style(**json.loads(files(__package__).joinpath("style.json").read_text(encoding="utf-8")))
