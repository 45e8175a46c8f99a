"""The view model of a replay: its captions and its charts' data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from virage_client.api.history_models import Analysis, Mistake, Record, Replay
from virage_client.boards.protocol import AnyBoard
from virage_client.boards.seat_markers import seat_colour, seat_picture
from virage_client.features.history.chart_data import ChartData, Mark, rarest_marks
from virage_client.features.history.plot import Line
from virage_client.features.history.replay_place import Viewpoint
from virage_client.features.history.rounds import Round, round_at, rounds_of
from virage_client.features.history.wording import percent
from virage_client.i18n.results import sides, winners_text
from virage_client.i18n.texts import Texts
from virage_client.ui.theme import ASPHALT, CHALK, KERB, SIGNAL

_MARK = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">{}</svg>'
TURNING_POINT = _MARK.format(
    f'<path d="M12 2l10 10-10 10L2 12z" fill="{SIGNAL}" stroke="{ASPHALT}" stroke-width="2.4" stroke-linejoin="round"/>'
)
MISTAKE = _MARK.format(
    f'<circle cx="12" cy="12" r="11" fill="{KERB}"/><path d="M8.4 9a3.7 3.5 0 1 1 5.2 3.2Q12 13 12 14.4M12 18.4v.1" '
    f'fill="none" stroke="{CHALK}" stroke-width="2.6" stroke-linecap="round"/>'
)


@dataclass(frozen=True, eq=False)
class ReplayModel:
    record: Record
    replay: Replay
    board: AnyBoard
    names: Sequence[str]
    t: Texts
    from_file: bool = False
    """The server may know neither the match nor its players."""

    def piece(self, seat: int) -> str:
        return seat_picture(self.board, self.record.seats[seat])

    @property
    def sides(self) -> list[list[int]]:
        return sides(self.record.seats)

    @cached_property
    def rounds(self) -> list[Round]:
        return rounds_of(self.replay.items)

    @cached_property
    def scores(self) -> list[list[int]]:
        """Each seat's points at each frame, or nothing in a game that keeps no score."""
        return [frame.scores for frame in self.replay.items if frame.scores]

    def round_name(self, index: int) -> str:
        """The name of a frame's round, or nothing in a game without rounds."""
        found = round_at(self.rounds, index)
        return self.board.round_name(found.number) if found else ""

    def points_in(self, played: Round) -> list[int]:
        """What each side scored in a round, or nothing in a game that keeps no score."""
        if not self.scores:
            return []
        before, after = self.scores[max(played.first - 1, 0)], self.scores[played.last]
        return [after[seat] - before[seat] for seat, *_ in self.sides]

    def side_name(self, seat: int) -> str:
        """The seat's name, together with its partners'."""
        side = next(side for side in self.sides if seat in side)
        return self.t.join_list([self.names[each] for each in side])

    def caption(self, index: int, viewpoint: Viewpoint = "all") -> str:
        """What happened in a frame, as seen from a viewpoint. The last frame's caption also gives the result."""
        t, frame = self.t, self.replay.items[index]
        seats = range(len(self.names)) if viewpoint == "all" else [viewpoint]
        views = [self.replay.view(index, seat) for seat in seats]
        lines = [*self.board.recap(self.replay.events(index), views, self.names)]
        if frame.seat is not None and not lines:
            lines = [self.move_line(index)]
        if frame.seat is not None and frame.by == "timeout":
            lines.insert(0, t("event.timed_out", seat=self.names[frame.seat]))
        before = self.replay.items[index - 1].resigned if index else []
        gone = [t("event.resigned", seat=self.names[seat]) for seat in frame.resigned if seat not in before]
        # The caption may be cut short, so the result comes first.
        lines = [self.result_title, *gone, *lines] if index == len(self.replay.items) - 1 else [*lines, *gone]
        sentences = [line if line.endswith((".", "!")) else f"{line}." for line in lines]
        return " ".join(sentences) or t("replay.start")

    @property
    def result_title(self) -> str:
        return winners_text(self.record.result, self.record.seats, self.names, self.t)

    def move_line(self, index: int) -> str:
        seat = self.replay.items[index].seat
        if seat is None:
            return self.t("replay.start")
        move = self.board.move_text(self.replay.move(index), self.replay.view(index - 1, seat), self.names)
        return self.t("replay.move_by", name=self.names[seat], move=move)

    def advice(self, mistake: Mistake) -> str:
        better = self.board.move_text(
            mistake.better, self.replay.view(mistake.index - 1, mistake.seat), self.names
        )
        key = "analysis.better_chances" if self.scores else "analysis.better"  # "pts" would read as score
        return self.t(key, move=better, cost=round(mistake.cost * 100), margin=round(mistake.margin * 100))

    def race(self) -> ChartData:
        """The score in a game that keeps one, else each side's share of the race."""
        rows: Sequence[Sequence[float]] = self.scores or [frame.progress for frame in self.replay.items]
        marks = [
            Mark(index, rows[index][each.seat], self.board.highlight_picture(each.kind), each.seat)
            for index, frame in enumerate(self.replay.items)
            for each in frame.highlights
        ]
        marks = rarest_marks(marks) if len(self.rounds) > 1 else marks
        if self.scores:
            return self._chart_data("chart.score", rows, marks, lambda points: f"{points:g}")
        return self._chart_data("chart.race", rows, marks, None)

    def chances(self, analysis: Analysis) -> ChartData:
        rows = [position.chances for position in analysis.items]
        marks = [
            Mark(point.index, rows[point.index][point.seat], TURNING_POINT, point.seat)
            for point in analysis.turning_points
        ]
        marks += [
            Mark(mistake.index, rows[mistake.index][mistake.seat], MISTAKE, mistake.seat)
            for mistake in analysis.mistakes
        ]
        return self._chart_data("chart.chances", rows, marks, partial(percent, t=self.t))

    def marked_kinds(self, chart_data: ChartData) -> list[str]:
        """The kinds of highlight that a chart marks."""
        kinds = {each.kind for mark in chart_data.marks for each in self.replay.items[mark.frame].highlights}
        pictures = {mark.picture for mark in chart_data.marks}
        return sorted(kind for kind in kinds if self.board.highlight_picture(kind) in pictures)

    def _chart_data(
        self,
        key: str,
        rows: Sequence[Sequence[float]],
        marks: Sequence[Mark],
        value_text: Callable[[float], str] | None,
    ) -> ChartData:
        """`rows` has each seat's value at each frame. A side's line follows its leading seat."""
        result, firsts = self.record.result, [self.record.seats[side[0]] for side in self.sides]
        lines = [
            Line([max(row[seat] for seat in side) for row in rows], seat_colour(self.board, first))
            for side, first in zip(self.sides, firsts, strict=True)
        ]
        places = [min(result.places[seat] for seat in side) for side in self.sides] if result else []
        ends = [seat_picture(self.board, first) for first in firsts]
        return ChartData(self.t(key), lines, marks, ends, places, self.sides, self.rounds, value_text)
