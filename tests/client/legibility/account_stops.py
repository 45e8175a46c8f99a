"""The stops at which a player is named, kept and set up.

Those that need passkeys, or an iPhone, are in `tests/client/account/test_legibility.py`.
"""

from tests.client.legibility.stop import Stop

STOPS = {
    "welcome": Stop("/", "welcome.question", named=False),
    "members": Stop("/members", "members.needs_code", named=False),
    "settings": Stop("/settings", "settings.appearance"),
    "settings-rename": Stop("/settings", "save", ("settings.rename",), "settings.rename"),
    "settings-transfer": Stop("/settings", "#code", ("transfer.send",), "transfer.send"),
    "settings-delete": Stop("/settings", "delete.consequence", ("delete.title",), "delete.title"),
    "transfer": Stop("/transfer", "transfer.where"),
    "transfer-switch": Stop(
        "/transfer/ABCDEFGH", "leave.switch.title", ("transfer.take",), "LeaveSheet", needs=("waiting",)
    ),
    "devices": Stop("/devices", "devices.this"),
    "devices-no-player": Stop("/devices", "devices.no_player", named=False),
    "devices-sign-out": Stop("/devices", "leave.sign_out.title", ("=Cet appareil",), "RemovalSheet"),
    "devices-code": Stop("/devices", "#secret", ("recovery.make",), "recovery.title"),
    "devices-program": Stop("/devices", "program.create", ("program.new",), "program.new"),
}
