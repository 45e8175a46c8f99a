"""The stops at which a player is named, kept and set up."""

from tests.client.legibility.stop import Stop, sheet

STOPS = {
    "welcome": Stop("/", "welcome.question", named=False),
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
    "devices-sign-out": Stop("/devices", "leave.sign_out.title", ("=Cet appareil",), "LeaveSheet"),
    # These leave a code or a token behind, and each second stop needs what the first has left.
    "devices-code": Stop("/devices", "#secret", ("recovery.make",), "recovery.title"),
    "devices-replace-code": sheet("/devices", "recovery.replace", "recovery.replace"),
}
