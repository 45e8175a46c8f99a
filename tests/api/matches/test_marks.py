"""A bot that programs are rated against plays at its full strength, however busy the server is."""

from tests.api.matches.test_bots import fallbacks
from tests.support.api import ok
from tests.support.servers import eventually
from virage_api.domain.matches.bots import Bots
from virage_api.lib.workers import Workers


def play_a_little(program):
    match = program.create(bots=["expert"], bot_delay_ms=0)
    for _ in range(3):
        match = program.my_turn(match)
        ok(program.send(match, match["legal_moves"][-1]))
    return program.my_turn(match)


def test_the_expert_waits_for_a_busy_pool(api, monkeypatch):
    jobs, run, before = [], Workers.run, fallbacks()
    monkeypatch.setattr(Workers, "busy", True)
    monkeypatch.setattr(
        Workers, "run", lambda pool, job, *args: jobs.append(job.__name__) or run(pool, job, *args)
    )
    play_a_little(api.new_player(automated=True))
    assert ("search" in jobs, fallbacks()) == (True, before)


def test_when_too_many_wait_its_move_is_put_off_until_a_later_sweep(api, hosted, monkeypatch):
    asked, turn, before = [], Bots._turn_among_marks, fallbacks()
    program = api.new_player(automated=True)
    with monkeypatch.context() as crowded:
        crowded.setattr("virage_api.domain.matches.bots._MOST_MARKS_WAITING", 0)
        crowded.setattr(Bots, "_turn_among_marks", lambda bots: asked.append(bots) or turn(bots))
        match = program.create(bots=["expert"], bot_delay_ms=0)

        def is_put_off():
            seen = program.read(match)
            if seen["legal_moves"]:
                ok(program.send(seen, seen["legal_moves"][-1]))
            return asked

        eventually(is_put_off)
        assert program.read(match)["to_act"] == 1
    hosted.advance(6)
    assert (program.my_turn(match)["to_act"], fallbacks()) == (0, before)
