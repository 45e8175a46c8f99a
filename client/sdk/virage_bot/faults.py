"""What a bot did wrong, in words and with a traceback for its author."""

import re
import signal
import traceback
from collections.abc import Iterable
from numbers import Integral
from pathlib import Path

from virage_bot.worker import WorkerDiedError

_RAISED = "raised "
_LONGEST_SUMMARY = 300
_LONGEST_TRACE = 10_000
_NOT_THE_BOTS = (
    str(Path(__file__).parent),
    "<frozen importlib",
    str(Path(traceback.__file__).parent / "importlib"),
)
_DUMPED_THREAD = re.compile("^(?:Current thread|Thread) 0x", re.MULTILINE)
_DUMPED_FRAME = re.compile(r'^  File "(.+)", line (\d+) in (.+)$', re.MULTILINE)
_DUMPED_LETTER = re.compile(r"\\x([89a-f][0-9a-f])|\\u([0-9a-f]{4})")


class BotError(Exception):
    """`summary` goes after the bot's name, as in "raised KeyError: 3"."""

    def __init__(self, summary: str, trace: str = "", timed_out: bool = False) -> None:
        super().__init__(summary, trace, timed_out)
        self.summary = summary
        self.trace = trace
        self.timed_out = timed_out

    @property
    def kind(self) -> tuple[str, ...]:
        """The same for each repeat of one bug, whatever values its message quotes."""
        places = [line for line in self.trace.splitlines() if line.startswith("  File ")]
        return self.summary.split()[0], *(() if self.timed_out else places[-1:])

    def explain(self, heading: str) -> str:
        """The traceback, then one line that starts with `heading`."""
        return f"{self.trace}{heading} {self.summary}"

    def explain_loading(self, name: str) -> str:
        if self.summary.startswith(_RAISED):
            return f"{self.trace}Can't load {name}: {self.summary.removeprefix(_RAISED)}"
        return self.explain(f"Can't load a bot: {name}")


def from_exception(error: BaseException) -> BotError:
    report = traceback.TracebackException.from_exception(error)
    report.stack = _own_frames(report.stack)
    trace = "".join(report.format())
    if len(trace) > _LONGEST_TRACE:
        trace = f"{trace[: _LONGEST_TRACE // 2]}\n[...]\n{trace[-_LONGEST_TRACE // 2 :]}"
    if isinstance(error, SystemExit):
        return BotError("called sys.exit().", trace)
    message = " ".join(str(report).split())[:_LONGEST_SUMMARY]
    return BotError(f"{_RAISED}{type(error).__name__}: {message}".removesuffix(": "), trace)


def from_wrong_move(move: object) -> BotError:
    summary = f"chose {move!r:.200}, which is not one of the moves that it was given."
    if move is None:
        summary += " Does every path through `choose` end with a `return`?"
    elif isinstance(move, Integral):
        summary += " Return the move itself, as in `moves[0]`, and not its index."
    return BotError(summary)


def from_death(death: WorkerDiedError, seconds: float | None) -> BotError:
    """`seconds` is the time limit that was running."""
    if death.timed_out and seconds:
        return BotError(f"took more than {seconds:.3g} s.", _dumped_trace(death.dump), timed_out=True)
    killer = -death.exit_code
    how = signal.strsignal(killer) if killer in signal.valid_signals() else f"exit status {death.exit_code}"
    return BotError(f"ended its process ({how}).", _dumped_trace(death.dump))


def _own_frames(frames: Iterable[traceback.FrameSummary]) -> traceback.StackSummary:
    return traceback.StackSummary.from_list([f for f in frames if not f.filename.startswith(_NOT_THE_BOTS)])


def _dumped_trace(dump: str) -> str:
    """`faulthandler` writes the main thread last, from its latest call back, in ASCII and with no source lines."""
    frames: list[traceback.FrameSummary] = []
    for file, line, function in _DUMPED_FRAME.findall(_DUMPED_THREAD.split(dump)[-1]):
        frame = traceback.FrameSummary(_unescaped(file), int(line), _unescaped(function))
        if frame.filename.startswith(_NOT_THE_BOTS):
            break
        frames.insert(0, frame)
    return "".join(["Traceback (most recent call last):\n", *_own_frames(frames).format()]) if frames else ""


def _unescaped(text: str) -> str:
    return _DUMPED_LETTER.sub(lambda letter: chr(int(letter[1] or letter[2], 16)), text)
