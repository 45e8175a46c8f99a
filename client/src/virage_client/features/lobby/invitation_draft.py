"""The name under which a guest asked to join, on the invitation's plain page, while the app was loading."""

from dataclasses import dataclass

import flet as ft

from virage_client.device import Storage
from virage_client.ui.text_input import parse_code
from virage_engine import codec

KEY = "invitation.v1"


@dataclass(frozen=True, slots=True)
class InvitationDraft:
    code: str
    name: str
    """As typed, and not yet checked."""


def take_draft(storage: Storage, code: str) -> InvitationDraft | None:
    """Remove and return the draft for this invitation. One for another is left for the tab that has it open."""
    try:
        draft: InvitationDraft = codec.load(InvitationDraft, storage.get(KEY))
    except codec.CodecError:
        return None
    if parse_code(draft.code) != parse_code(code):
        return None
    storage.remove(KEY)
    return draft


def use_draft(storage: Storage, code: str) -> InvitationDraft | None:
    """The latest draft, whether it was there at the start or came later."""
    draft, set_draft = ft.use_state(ft.use_memo(lambda: take_draft(storage, code), []))

    def on_stored(key: str) -> None:
        if key == KEY and (later := take_draft(storage, code)):
            set_draft(later)

    ft.on_unmounted(ft.use_memo(lambda: storage.changed_elsewhere.add(on_stored), []))
    return draft
