"""Work that belongs to no screen: sending kept moves, learning of changes to the player, and keeping notifications."""

from collections.abc import Callable, Coroutine

from virage_client.api import ApiError
from virage_client.boards.registry import game_title
from virage_client.device import Device
from virage_client.device.outbox import UnsentMove
from virage_client.device.tasks import spawn
from virage_client.i18n.texts import Texts
from virage_client.i18n.wording import error_text


class CatchUp:
    """It starts once the first screen is rendered, and tries again whenever the app resumes."""

    def __init__(
        self,
        device: Device,
        refresh_player: Callable[[], Coroutine[None, None, None]],
        texts: Callable[[], Texts],
        show_message: Callable[[str], None],
    ) -> None:
        self._device = device
        self._refresh_player = refresh_player
        self._texts = texts
        self._show_message = show_message
        device.started.add(self._on_started)
        device.outbox.delayed.add(self._on_move_delayed)
        device.outbox.answered.add(self._on_move_answered)

    def _on_started(self, _: None) -> None:
        spawn(self._device.outbox.run())
        spawn(self._refresh_player())
        self._device.host.resumed.add(self._on_resumed)

    def _on_resumed(self, _: None) -> None:
        self._device.outbox.wake()
        spawn(self._refresh_player())
        self.renew_notifications()
        self._device.notifications.update_badge()

    def renew_notifications(self) -> None:
        spawn(self._device.notifications.renew(self._texts().language))

    def _on_move_delayed(self, unsent: UnsentMove) -> None:
        t = self._texts()
        self._show_message(t("outbox.kept", game=game_title(unsent.game, t)))

    def _on_move_answered(self, answer: tuple[UnsentMove, ApiError | None]) -> None:
        (unsent, refusal), t = answer, self._texts()
        game = game_title(unsent.game, t)
        if refusal is None:
            self._show_message(t("outbox.sent", game=game))
        elif refusal.code in ("stale_version", "wrong_status"):
            self._show_message(t("outbox.too_late", game=game))
        else:
            self._show_message(t("outbox.refused", game=game, why=error_text(refusal, t)))
