from virage_client.api import Seat, Series
from virage_client.features.table.running_score import scores_text
from virage_client.i18n.texts import Texts

NAMES = ["Zoé", "Léo", "Ana", "Max"]


def words(wins, teams=None):
    seats = [Seat(seat, team=teams and teams[seat]) for seat in range(len(wins))]
    return scores_text(Series(3, wins), seats, NAMES, Texts("en")).replace("\u00a0", " ")


def test_the_leader_comes_first():
    assert words([0, 3]) == "Léo: 3 · Zoé: 0"


def test_a_large_table_lists_only_those_who_have_won():
    assert words([1, 0, 2, 0]) == "Ana: 2 · Zoé: 1"


def test_partners_share_a_score():
    assert words([1, 2, 1, 2], teams=[0, 1, 0, 1]) == "Léo and Max: 2\nZoé and Ana: 1"
