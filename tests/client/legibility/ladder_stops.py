"""The stops on the ladder for programs."""

from tests.client.legibility.stop import Stop
from tests.support.api import MILLE_BORNES

STOPS = {
    "rankings-programs": Stop(
        f"/leaderboards/{MILLE_BORNES}?ladder=programs", "#leader-", needs=("program",)
    ),
    "player-program": Stop("/players/{program}", "rating.title.programs"),
    "history-export-theirs": Stop(
        "/history?player={program}", "export.all.theirs", ("export.title.theirs",), "ExportSheet"
    ),
}
