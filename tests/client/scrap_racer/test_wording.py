import re
from dataclasses import replace
from string import Formatter
from typing import get_args

import pytest

from tests.client.scrap_racer.races import NAMES, board, first, steps
from virage_client.boards.scrap_racer import rules, wording
from virage_client.boards.scrap_racer.controls.event_popup import popup_content
from virage_client.i18n.texts import LANGUAGES, catalogue
from virage_engine.game import Setup
from virage_engine.scrap_racer import events as ev
from virage_engine.scrap_racer.box import todays_box
from virage_engine.scrap_racer.components import Ability, Section, TrackId
from virage_engine.scrap_racer.game import GAME
from virage_engine.scrap_racer.moves import Move
from virage_engine.scrap_racer.options import Options
from virage_engine.scrap_racer.places import Halt, Lane, Place
from virage_engine.scrap_racer.view import Phase

both_languages = pytest.mark.parametrize("language", LANGUAGES)


def moved(cause, steps, spaces, halt=None):
    path = [Place(Lane.TRACK, space) for space in spaces]
    return ev.Moved(0, Ability.SPRINTER, cause, steps, Place(Lane.TRACK, 5), path, halt, 5 + len(path))


def test_the_sample_races_hold_every_kind_of_event_and_move():
    events = [event for step in steps() for event in step.events]
    assert {type(event) for event in events} == set(get_args(ev.Event)) - {ev.RaceStarted}
    assert {event.cause for event in events if isinstance(event, ev.Moved)} == set(ev.Cause)
    assert {type(move) for step in steps() for move in step.moves} == set(get_args(Move))


def test_the_french_rules_have_every_english_rule_with_the_same_blanks():
    def blanks(language):
        texts = catalogue(rules.PROSE, language).items()
        return {key: {name for _, name, _, _ in Formatter().parse(text) if name} for key, text in texts}

    assert blanks("en") == blanks("fr")


@both_languages
def test_every_event_but_a_new_turn_has_a_line_that_names_its_player(language):
    for step in steps():
        for event in step.events:
            line = board(language).log_line(event, step.names)
            if isinstance(event, ev.TurnStarted):
                assert line is None
            else:
                assert NAMES[event.winner.seat if isinstance(event, ev.Duelled) else event.seat] in line


@both_languages
def test_crashes_cards_duels_and_mud_each_get_a_captioned_picture(language):
    for step in steps():
        for event in step.events:
            shown = popup_content(board(language).t, event, step.names, step.view)
            if isinstance(event, ev.Crashed | ev.CardDrawn | ev.Duelled | ev.MudRolled):
                assert shown.title
                assert shown.caption


@both_languages
def test_the_moves_of_a_decision_are_all_worded_differently(language):
    for step in steps():
        texts = {board(language).move_text(move, step.view, step.names) for move in step.moves}
        assert len(texts) == len(step.moves)


@both_languages
def test_every_prompt_fits_the_bar(language):
    assert all(0 < len(board(language).prompt(step.view, step.moves)) <= 30 for step in steps())


def test_the_prompt_warns_of_a_last_turn():
    step = first(lambda step: step.view.last_round and step.view.phase is Phase.START)
    assert board().prompt(step.view, step.moves) == "Last turn! Roll a die"


@pytest.mark.parametrize(
    ("event", "english", "french"),
    [
        (
            moved(ev.Cause.CRASH_CARD, -2, [4, 3]),
            "Crash card: Zoé goes 2 back",
            "Carte Accident : Zoé recule de 2",
        ),
        (
            moved(ev.Cause.NITRO, 7, [6, 7], Halt.STOP),
            "Nitro: Zoé goes 2 forward (halted by Stop)",
            "Nitro : Zoé avance de 2 (arrêt au Stop)",
        ),
        (
            moved(ev.Cause.GOAL_CARD, 3, [], Halt.HELD),
            "Goal card: Zoé stays put (held on Stop)",
            "Carte Objectif : Zoé reste sur place (attente au Stop)",
        ),
    ],
)
def test_a_movement_says_why_it_began_how_far_it_went_and_why_it_ended(event, english, french):
    assert board("en").log_line(event, NAMES) == english
    assert board("fr").log_line(event, NAMES).replace("\N{NO-BREAK SPACE}", " ") == french


def test_with_two_players_a_line_says_which_racer():
    assert board().log_line(ev.Rolled(1, Ability.BRAWLER, 4, False), NAMES[:2]) == "Max (Brawler) rolls a 4"


def test_a_reroll_that_changes_nothing_says_so():
    events = (event for step in steps() for event in step.events)
    reroll = next(event for event in events if isinstance(event, ev.BoostUsed) and event.boost == "reroll")
    same = replace(reroll, seat=0, before=5, die=5)
    assert board().log_line(same, NAMES) == "Zoé uses Reroll, but gets another 5"


def test_a_duel_shows_the_brawlers_bonus():
    winner, loser = ev.Duelist(0, Ability.BRAWLER, [1, 3], 2), ev.Duelist(1, Ability.DRIFTER, [3, 4], 0)
    assert (
        board().log_line(ev.Duelled(Place(Lane.TRACK, 3), winner, loser), NAMES)
        == "Duel: Zoé beats Max, 3+2 to 4"
    )


def test_the_stop_button_owns_up_to_scrap_and_its_sums_agree_with_the_dice():
    t, outcomes = board().t, set()
    for view in (step.view for step in steps()):
        for stop in view.stops:
            outcomes.add(outcome := wording.stop_outcome(t, stop, view))
            if counted := re.match(r"(?:Dice|Drive) (\d+)", outcome):
                assert int(counted[1]) >= view.total
    assert "Slowed by scrap" in outcomes


def test_a_score_counts_the_spaces_past_the_line_or_still_to_go():
    view = first(lambda step: step.after.phase is Phase.OVER and len(step.names) == 8).after
    winner, last = (pick(view.racers, key=lambda racer: racer.place) for pick in (min, max))
    assert board().score(view, winner.seat) == f"Finish +{winner.distance - 126}"
    assert board().score(view, last.seat) == f"{127 - last.distance} to go"


def test_a_pairs_scores_come_in_the_order_of_its_pictures_whichever_is_ahead():
    state, _ = GAME.start(Setup(2, Options(), "0" * 64))
    view, (_, second) = GAME.view(state, 0), GAME.picks(state)[0]
    racers = [
        replace(racer, distance=7, place=0) if racer.racer == second else racer for racer in view.racers
    ]
    assert board().score(replace(view, racers=racers), 0) == "127 to go · 120 to go"


def test_figures_give_the_crash_rate_and_survive_having_no_duels():
    lines = dict(board().figure_lines({"turns": 12, "crashes": 3, "pit_visits": 2}))
    assert (lines["Turns ending in a crash"], lines["Duels won"], lines["Pit visits"]) == (
        "3 of 12 (25%)",
        "0",
        "2",
    )


def test_the_summary_lists_only_what_is_in_play():
    options = Options(TrackId.SERPENT, (Section.MUD,), pit_stop=False, laps=1)
    assert board().options_summary(options) == ["Serpent", "1 lap", "Mud"]


@both_languages
def test_the_rules_show_every_card_and_every_rule_of_their_catalogue(language):
    t = board(language).t
    chapters = rules.chapters(t, todays_box())
    page = "\n".join(rule.words for chapter in chapters for rule in chapter.rules)
    assert all(
        wording.card_text(t, card) in page for deck in todays_box().stock.decks.values() for card in deck
    )
    shown = {
        f"rules.{chapter.id}.{rule.source}" for chapter in chapters for rule in chapter.rules if not rule.sign
    }
    written = {
        key
        for key in catalogue(rules.PROSE, language)
        if key.startswith("rules.") and key.endswith(tuple(rules.Source))
    }
    assert shown == written


def test_only_the_rulebooks_two_racers_are_marked_as_printed():
    racers = next(chapter for chapter in rules.chapters(board().t, todays_box()) if chapter.id == "racers")
    printed = [rule.title for rule in racers.rules if rule.sign and rule.source is not rules.Source.HOUSE]
    assert printed == ["Collector", "Opportunist"]


@both_languages
def test_every_tip_is_offered_at_some_decision(language):
    offered = {tip.id for step in steps() for tip in board(language).tips(step.view, step.moves)}
    own = (
        catalogue(board().t.package, language).keys()
        - catalogue("virage_client.i18n.locales", language).keys()
    )
    assert offered == {key.removeprefix("tip.") for key in own if key.startswith("tip.")}
