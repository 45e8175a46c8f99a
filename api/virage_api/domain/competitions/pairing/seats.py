"""The order in which a table's players sit."""

from itertools import combinations

from virage_api.domain.competitions.pairing.past import Past


def seated(table: list[int], past: Past) -> list[int]:
    """New partners come first, then the seats that each has had least, then a change from their last seat."""
    teams = past.room.teams(len(table))
    pairs = list(combinations(range(len(table)), 2))
    partners = [(seat, other) for seat, other in pairs if teams[seat] == teams[other]]
    had = {player: [past.seats[player].count(seat) for seat in range(len(table))] for player in table}

    def cost(order: list[int]) -> tuple[int, int, int]:
        return (
            sum(past.partnered[order[seat], order[other]] for seat, other in partners),
            sum(had[player][seat] for seat, player in enumerate(order)),
            sum(past.seats[player][-1:] == [seat] for seat, player in enumerate(order)),
        )

    best = table
    while True:
        turned = [best[seat:] + best[:seat] for seat in range(len(best))]
        better = min(*turned, *(_swapped(best, *pair) for pair in pairs), key=cost)
        if better == best:
            return best
        best = better


def _swapped(order: list[int], seat: int, other: int) -> list[int]:
    swapped = list(order)
    swapped[seat], swapped[other] = order[other], order[seat]
    return swapped
