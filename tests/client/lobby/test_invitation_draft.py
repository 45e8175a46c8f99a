import pytest

from tests.support.devices import bare_device
from virage_client.features.lobby.invitation_draft import KEY, InvitationDraft, take_draft

DRAFT = {"code": "k7qf-2m9x", "name": "Léo"}


def test_a_draft_is_taken_once_however_its_code_is_written():
    storage = bare_device().storage
    storage.set(KEY, DRAFT)
    assert take_draft(storage, "K7QF2M9X") == InvitationDraft(**DRAFT)
    assert storage.get(KEY) is None


@pytest.mark.parametrize("stored", [DRAFT | {"code": "AAAAAAAA"}, DRAFT | {"name": 7}, {}, "Léo"])
def test_another_invitations_draft_or_a_damaged_one_is_not_taken(stored):
    storage = bare_device().storage
    storage.set(KEY, stored)
    assert (take_draft(storage, "K7QF2M9X"), storage.get(KEY)) == (None, stored)
