"""Each bot's score, as a table and as JSON."""

import json
from collections import Counter
from dataclasses import dataclass, field

from virage_bot.arena.contest import Contest
from virage_bot.arena.pool import PlayedMatch
from virage_engine.arena import Score, Winners, scores
from virage_engine.codec import dump
from virage_engine.game import places_by
from virage_engine.seating import sides_of


@dataclass(slots=True)
class _Tally:
    name: str
    winning_sides: Counter[int] = field(default_factory=Counter)
    """Its matches, by the number of sides that shared its win. A loss is 0."""
    forfeits: int = 0

    @property
    def matches(self) -> int:
        return self.winning_sides.total()

    def score(self) -> Score:
        results: list[Winners] = []
        for sides, matches in self.winning_sides.items():
            results += [Winners([0] if sides else [], sides)] * matches
        return scores([self.name], results)[0]


class Ranking:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._sides = sides_of(contest.game, len(contest.tables[0].bots))
        self._tallies = [_Tally(name) for name in contest.bots]

    @property
    def forfeits(self) -> int:
        return sum(tally.forfeits for tally in self._tallies)

    def add(self, played: PlayedMatch) -> None:
        bots, winners = played.planned.bots, played.result.winners if played.result else []
        winning_sides = sum(side[0] in winners for side in self._sides)
        winning_bots = {bots[seat] for seat in winners}
        for bot in set(bots):
            self._tallies[bot].winning_sides[winning_sides if bot in winning_bots else 0] += 1
        for bot in {bots[seat] for seat in (*played.absent, *played.faults)}:
            self._tallies[bot].forfeits += 1

    def as_json(self) -> str:
        contest, bots = self._contest, []
        for place, tally, score in self._rows():
            more = {"place": place, "matches": tally.matches, "forfeits": tally.forfeits}
            bots.append(dump(score) | (more if contest.request.round_robin else {}))
        summary = {"game": contest.game.id, "matches": contest.size, "seed": contest.request.seed}
        return json.dumps(summary | {"options": dump(contest.options), "bots": bots})

    def as_table(self) -> str:
        contest, rows = self._contest, []
        for place, tally, score in self._rows():
            low, high = score.interval
            rows.append(
                {
                    "Place": str(place),
                    "Bot": score.name,
                    "Matches": str(tally.matches),
                    "Wins": str(score.wins),
                    "Ties": str(score.ties),
                    "Forfeits": str(tally.forfeits),
                    "Win rate": f"{score.win_rate:.1%}",
                    "95% interval": f"{low:.1%} to {high:.1%}",
                }
            )
        hidden = (
            []
            if contest.request.round_robin
            else ["Place", "Matches", *([] if self.forfeits else ["Forfeits"])]
        )
        columns = [_column(name, [row[name] for row in rows]) for name in rows[0] if name not in hidden]
        title = f"{contest.game.name}, {contest.size} {'match' if contest.size == 1 else 'matches'}"
        return "\n".join([title, "", *("  ".join(cells) for cells in zip(*columns, strict=True))])

    def _rows(self) -> list[tuple[int, _Tally, Score]]:
        """The best first in a round robin, and otherwise in the order given."""
        table = [tally.score() for tally in self._tallies]
        rows = list(zip(places_by([score.win_rate for score in table]), self._tallies, table, strict=True))
        return sorted(rows, key=lambda row: row[0]) if self._contest.request.round_robin else rows


def _column(heading: str, cells: list[str]) -> list[str]:
    width = max(map(len, [heading, *cells]))
    return [cell.ljust(width) if heading == "Bot" else cell.rjust(width) for cell in [heading, *cells]]
