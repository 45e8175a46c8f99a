import pytest

from tests.support.api import MILLE_BORNES, SCRAP_RACER
from tests.support.devices import bare_device
from virage_client.features.lobby.pairing_wish import KEY, PairingWish


def test_a_wish_is_remembered():
    storage, wish = bare_device().storage, PairingWish(SCRAP_RACER, 6, 86_400)
    wish.write(storage)
    assert PairingWish.read(storage) == wish


@pytest.mark.parametrize(
    "stored", [None, "nonsense", {"game": "from-a-later-release"}, {"game": SCRAP_RACER, "turn_seconds": 7}]
)
def test_what_is_not_on_offer_gives_the_default(stored):
    storage = bare_device().storage
    storage.set(KEY, stored)
    assert PairingWish.read(storage) == PairingWish(MILLE_BORNES, 2, 30)


def test_another_game_takes_the_nearest_table_size():
    assert PairingWish(SCRAP_RACER, 8, 15).with_game(MILLE_BORNES) == PairingWish(MILLE_BORNES, 4, 15)
