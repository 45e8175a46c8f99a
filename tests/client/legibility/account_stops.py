"""The stops at which a player is named, kept and set up."""

from tests.client.legibility.stop import Stop

STOPS = {
    "welcome": Stop("/", "welcome.question", named=False),
    "settings": Stop("/settings", "settings.appearance"),
    "settings-rename": Stop("/settings", "save", ("settings.rename",), "settings.rename"),
    "settings-transfer": Stop("/settings", "#code", ("transfer.send",), "transfer.send"),
    "settings-delete": Stop("/settings", "delete.consequence", ("delete.title",), "delete.title"),
    "transfer": Stop("/transfer", "transfer.where"),
}
