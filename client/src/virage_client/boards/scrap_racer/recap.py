"""Summarises a move and its consequences for a replay's caption, in fewer words than the log."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from virage_client.boards.scrap_racer import wording
from virage_client.boards.scrap_racer.queries import hand_of, racer_named
from virage_client.i18n.texts import Texts
from virage_engine.scrap_racer import events as ev
from virage_engine.scrap_racer.components import Ability
from virage_engine.scrap_racer.view import View

_BY_CARD = (ev.Cause.CRASH_CARD, ev.Cause.GOAL_CARD)
_SURE_TO_SHOW = 3
"""This many clauses fit in any caption. A finish that would come later is moved to the front."""
_PLAIN = (ev.Cause.DICE, ev.Cause.ABILITY, ev.Cause.NITRO, ev.Cause.HARPOON)
"""Causes of movement that need no mention, or that the previous line has named."""


class _Line(NamedTuple):
    who: str
    words: str

    @property
    def subject(self) -> str | None:
        """The name that the line starts with, if it does. Consecutive lines with one subject are joined."""
        return self.who if self.words.startswith(f"{self.who} ") else None


def recap(t: Texts, events: Sequence[ev.Event], views: Sequence[View], names: Sequence[str]) -> list[str]:
    told = list(_without_repeats(_whole_drives(events)))
    if any(isinstance(event, ev.Finished) for event in told[_SURE_TO_SHOW:]):
        finishes = [
            wording.log_line(t, event, names) or "" for event in told if isinstance(event, ev.Finished)
        ]
        return finishes + _sentences(t, [e for e in told if not isinstance(e, ev.Finished)], views, names)
    return _sentences(t, told, views, names)


def _sentences(t: Texts, told: Sequence[ev.Event], views: Sequence[View], names: Sequence[str]) -> list[str]:
    crashed = {event.racer for event in told if isinstance(event, ev.Crashed)}
    lines = [line for event in told if (line := _line(t, event, crashed, views, names))]
    sentences = []
    for subject, run in groupby(lines, key=lambda line: line.subject):
        said = [line.words for line in run]
        if subject:
            said = [f"{subject} " + t.join_list([words.removeprefix(f"{subject} ") for words in said])]
        sentences += said
    return sentences


def _whole_drives(events: Sequence[ev.Event]) -> list[ev.Event]:
    """Merge an ability's extra steps into the dice movement before them."""
    whole: list[ev.Event] = []
    for event in events:
        match whole[-1:], event:
            case [ev.Moved(cause=ev.Cause.DICE) as drive], ev.Moved(cause=ev.Cause.ABILITY) as extra:
                whole[-1] = replace(drive, path=drive.path + extra.path, halt=extra.halt)
            case _:
                whole.append(event)
    return whole


def _without_repeats(events: Sequence[ev.Event]) -> Iterator[ev.Event]:
    """The events, less those that another event already describes."""
    crashes = any(isinstance(event, ev.Crashed) for event in events)
    told_by_card: set[str] = set()
    for index, event in enumerate(events):
        match event:
            case ev.Rolled(double=True) if crashes:
                continue
            case ev.MudRolled() | ev.Moved(cause=ev.Cause.DUEL):
                continue
            case ev.CardDrawn() if len(event.targets) > 1:
                told_by_card = set(event.targets)
            case ev.CardDrawn() if _took_effect(events[index + 1 :]):
                continue
            case ev.Moved() if event.cause in _BY_CARD and event.racer in told_by_card:
                told_by_card.remove(event.racer)
                continue
        yield event


def _took_effect(after_card: Sequence[ev.Event]) -> bool:
    return bool(after_card) and isinstance(after_card[0], ev.Moved | ev.BoostTaken)


def _line(
    t: Texts, event: ev.Event, crashed: set[Ability], views: Sequence[View], names: Sequence[str]
) -> _Line | None:
    if isinstance(event, ev.RaceStarted):
        return _Line("", wording.log_line(t, event, names) or "")
    if isinstance(event, ev.Duelled):
        who, loser = (wording.driver(t, names, side.seat, side.racer) for side in (event.winner, event.loser))
        return _Line(who, t("recap.duelled", who=who, loser=loser))
    who = wording.driver(t, names, event.seat, event.racer)
    match event:
        case ev.Crashed(softened=True):
            return _Line(who, t("recap.softened", who=who, die=event.die))
        case ev.Crashed():
            return _Line(who, t("event.crashed", seat=who, die=event.die))
        case ev.Moved():
            own_crash = event.cause is ev.Cause.CRASH_CARD and event.racer in crashed
            key = "recap.moved" if own_crash or event.cause in _PLAIN else f"recap.moved.{event.cause}"
            return _Line(who, wording.movement(t, key if key in t else f"moved.{event.cause}", event, who))
        case ev.BoostTaken():
            return _Line(who, t("recap.boost_taken", who=who, boost=t(f"boost.{event.boost}")))
        case ev.BonusDrawn():
            hand = [card for view in views for card in hand_of(racer_named(view, event.racer), view)]
            if hand:
                return _Line(who, t("recap.bonus_drawn", who=who, card=t(f"bonus.{hand[-1]}")))
    words = wording.log_line(t, event, names)
    return _Line(who, words) if words else None
