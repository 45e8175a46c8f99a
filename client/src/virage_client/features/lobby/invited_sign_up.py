"""Signing up on a private server from an invitation, which then goes on as it does after its plain page."""

import flet as ft

from virage_client.app.context import use_app
from virage_client.features.account.members import SignUpScreen
from virage_client.features.lobby.invitation_draft import KEY, InvitationDraft
from virage_engine import codec


@ft.component
def InvitedSignUpScreen(code: str) -> ft.Control:
    storage = use_app().device.storage
    return SignUpScreen(lambda name: storage.set(KEY, codec.dump(InvitationDraft(code, name))))
