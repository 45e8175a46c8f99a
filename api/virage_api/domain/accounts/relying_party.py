"""WebAuthn's two ceremonies, as the site at which a request arrived. Importing its library takes megabytes."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import webauthn
from webauthn import helpers
from webauthn.helpers import structs
from webauthn.helpers.exceptions import WebAuthnException

from virage_api.domain.accounts.lookalikes import tag_of
from virage_api.lib.caller import Caller
from virage_api.lib.problems import Code, ProblemError

_HOST = re.compile(r"(?P<name>([a-z0-9-]+\.)*[a-z][a-z0-9-]*)(:\d+)?")
"""A name, where the last label rules out an IP address."""
_LONGEST_CREDENTIAL_ID = 1023


class Answer(NamedTuple):
    """What a browser's answer claims, before it is checked."""

    challenge: bytes
    credential_id: bytes


class NewKey(NamedTuple):
    credential_id: bytes
    public_key: bytes
    sign_count: int


class RelyingParty:
    """A passkey signs only for the name at which it was made. So a false `Host` header gains its sender nothing."""

    def __init__(self, host: str) -> None:
        found = _HOST.fullmatch(host.lower())
        if found is None:
            detail = "Passkeys need a server that is reached by a name over HTTPS, or as `localhost`."
            raise ProblemError(Code.NO_PASSKEYS_HERE, detail)
        self._id = found["name"]
        is_local = self._id.rpartition(".")[2] == "localhost"
        self._origins = [f"{scheme}://{found[0]}" for scheme in ("https", *(["http"] if is_local else []))]

    def creation_options(
        self, challenge: bytes, lifetime_ms: int, player: Caller, held: Sequence[bytes]
    ) -> dict[str, Any]:
        options = webauthn.generate_registration_options(
            rp_id=self._id,
            rp_name="Virage",
            user_id=player.id.encode(),
            user_name=f"{player.name} #{tag_of(player.id)}",
            user_display_name=player.name,
            challenge=challenge,
            timeout=lifetime_ms,
            authenticator_selection=structs.AuthenticatorSelectionCriteria(
                resident_key=structs.ResidentKeyRequirement.REQUIRED
            ),
            exclude_credentials=[structs.PublicKeyCredentialDescriptor(each) for each in held],
        )
        return helpers.options_to_json_dict(options)

    def request_options(self, challenge: bytes, lifetime_ms: int) -> dict[str, Any]:
        options = webauthn.generate_authentication_options(
            rp_id=self._id, challenge=challenge, timeout=lifetime_ms
        )
        return helpers.options_to_json_dict(options)

    def read(self, credential: dict[str, Any]) -> Answer:
        with _refusing():
            client_data = helpers.base64url_to_bytes(credential["response"]["clientDataJSON"])
            challenge = helpers.parse_client_data_json(client_data).challenge
            return Answer(challenge, helpers.base64url_to_bytes(credential["rawId"]))

    def check_creation(self, credential: dict[str, Any], challenge: bytes) -> NewKey:
        with _refusing():
            made = webauthn.verify_registration_response(
                credential=credential,
                expected_challenge=challenge,
                expected_rp_id=self._id,
                expected_origin=self._origins,
            )
        if len(made.credential_id) > _LONGEST_CREDENTIAL_ID:
            raise ProblemError(
                Code.BAD_PASSKEY, f"A passkey's id has at most {_LONGEST_CREDENTIAL_ID} bytes."
            )
        return NewKey(made.credential_id, made.credential_public_key, made.sign_count)

    def check_use(
        self, credential: dict[str, Any], challenge: bytes, public_key: bytes, sign_count: int
    ) -> int:
        """Returns the passkey's new count of signatures."""
        with _refusing():
            return webauthn.verify_authentication_response(
                credential=credential,
                expected_challenge=challenge,
                expected_rp_id=self._id,
                expected_origin=self._origins,
                credential_public_key=public_key,
                credential_current_sign_count=sign_count,
            ).new_sign_count


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except WebAuthnException as error:
        raise ProblemError(Code.BAD_PASSKEY, f"`credential` was refused: {str(error)[:200]!r}") from None
    except Exception:  # the library lets its parsers' own errors through
        raise ProblemError(Code.BAD_PASSKEY, "`credential` is not in WebAuthn's JSON form.") from None
