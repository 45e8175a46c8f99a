"""A side's one car. What sets it apart from the other game's is that it needs a green light after every stop."""

from dataclasses import dataclass

from virage_engine.mille_bornes_common.cards import GREEN_LIGHT, RIGHT_OF_WAY, SPEED_LIMIT, Card
from virage_engine.mille_bornes_common.piles import Piles


@dataclass(slots=True)
class Car(Piles):
    distance: int
    rolling: bool
    hazard: Card | None
    speed_limit: bool
    two_hundreds: int
    safeties: tuple[Card, ...]
    coups_fourres: tuple[Card, ...]
    distance_cards: tuple[Card, ...]
    battle: tuple[Card, ...]

    @staticmethod
    def on_the_grid() -> "Car":
        return Car(0, False, None, False, 0, (), (), (), ())

    @property
    def needs_green_light(self) -> bool:
        return not (self.rolling or self.hazard)

    @property
    def battle_top(self) -> Card | None:
        """Speed limits and their ends lie apart. A green light from before the last stop no longer shows."""
        top = next(
            (card for card in reversed(self.battle) if card not in (SPEED_LIMIT, Card.END_OF_LIMIT)), None
        )
        return None if top is GREEN_LIGHT and not self.rolling else top

    def suffer(self, hazard: Card) -> None:
        Piles.suffer(self, hazard)
        if hazard is not SPEED_LIMIT:
            self.rolling = False

    def remedy(self, card: Card) -> None:
        Piles.remedy(self, card)
        self.rolling = self.rolling or card is GREEN_LIGHT or self._needs_no_light()

    def protect(self, safety: Card) -> tuple[Card, ...]:
        lifted = Piles.protect(self, safety)
        self.rolling = self.rolling or self._needs_no_light()
        return lifted

    def _needs_no_light(self) -> bool:
        return not self.hazard and RIGHT_OF_WAY in self.safeties

    def copy(self) -> "Car":
        return Car(
            self.distance,
            self.rolling,
            self.hazard,
            self.speed_limit,
            self.two_hundreds,
            self.safeties,
            self.coups_fourres,
            self.distance_cards,
            self.battle,
        )
