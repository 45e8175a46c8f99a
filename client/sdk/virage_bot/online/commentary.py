"""What `virage-bot play` prints as matches and competitions go on."""

from virage_bot.faults import BotError
from virage_bot.terminal import say, warn
from virage_client.api import Match, Seat
from virage_client.api.competition_models import Competition
from virage_engine.registry import get_game

_MOST_TRACEBACKS = 20


class Commentary:
    def __init__(self, server: str, bot: str) -> None:
        self._server = server
        self._bot = bot
        self._kinds_of_fault: set[tuple[str, ...]] = set()

    def playing(self, match: Match) -> None:
        say(f"Playing {_title(match)}. Watch: {self._server}/match/{match.id}")

    def fault(self, match: Match, fault: BotError) -> None:
        """A bug is shown once, however many moves it costs."""
        if fault.kind not in self._kinds_of_fault and len(self._kinds_of_fault) < _MOST_TRACEBACKS:
            self._kinds_of_fault.add(fault.kind)
            warn(fault.explain(f"Match {match.id}: {self._bot}"))
            warn("Whenever that happens, a random move is played instead.")

    def ended(self, match: Match, random_moves: int) -> None:
        if match.result is None or match.you is None:
            say(f"Abandoned: {_title(match)}.")
            return
        won = match.you in match.result.winners
        winning_sides = {match.seats[seat].side for seat in match.result.winners}
        verdict = "Lost" if not won else "Won" if len(winning_sides) == 1 else "Tied"
        place = f", in place {match.result.places[match.you]}" if not won and len(match.seats) > 2 else ""
        faults = f" Moves played at random after a fault: {random_moves}." if random_moves else ""
        say(f"{verdict} {_title(match)}{place}.{faults} Replay: {self._server}/history/{match.id}")

    def round_opened(self, competition: Competition, player_id: str) -> None:
        bye = " The bot sits this one out." if player_id in competition.rounds[-1].byes else ""
        say(f"{competition.name}: round {competition.round} of {competition.total_rounds}.{bye}")

    def competition_over(self, competition: Competition, player_id: str) -> None:
        own = next((each for each in competition.standings if each.player_id == player_id), None)
        if own is None or own.status != "active":
            say(f"{competition.name}: the bot is no longer entered.")
        else:
            points = f"{own.points:g} {'point' if own.points == 1 else 'points'}"
            place = f"place {own.place} of {len(competition.standings)}, with {points}"
            say(
                f"{competition.name} is over: {place}. Standings: {self._server}/competitions/{competition.id}"
            )


def _title(match: Match) -> str:
    own_side = None if match.you is None else match.seats[match.you].side
    rivals = [_name(seat) for seat in match.seats if seat.side != own_side and not seat.empty]
    game = get_game(match.game, match.rules_version).name
    return f"{game} against {', '.join(rivals)}" if rivals else game


def _name(seat: Seat) -> str:
    return seat.name or seat.bot or "a deleted player"
