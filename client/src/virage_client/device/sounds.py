"""The app's sounds, synthesised when first played, so that there is nothing to download."""

import math
import struct
from array import array
from functools import cache
from random import Random
from typing import NamedTuple

from virage_client.device.host import Sound

RATE = 16_000
NOISE = 0
_ATTACK = 0.004
_PEAK = 12_000


class Note(NamedTuple):
    hertz: float
    """The pitch, or `NOISE` for white noise."""
    seconds: float
    loudness: float = 1.0


_C5, _E5, _G5, _C6 = 523.25, 659.25, 783.99, 1046.5
_NOTES: dict[Sound, tuple[Note, ...]] = {
    Sound.TAP: (Note(880, 0.04, 0.4),),
    Sound.CARD: (Note(NOISE, 0.05, 0.3), Note(220, 0.05, 0.6)),
    Sound.DICE: tuple(Note(pitch, 0.045, 0.5) for pitch in (NOISE, 310, NOISE, 370, 290, NOISE, 340)),
    Sound.STEP: (Note(440, 0.035, 0.4),),
    Sound.YOUR_TURN: (Note(_E5, 0.09, 0.7), Note(880, 0.2, 0.7)),
    Sound.GOOD: (Note(_C5, 0.07), Note(_G5, 0.16)),
    Sound.BAD: (Note(311.13, 0.1), Note(220, 0.22)),
    Sound.CRASH: (Note(NOISE, 0.2), Note(98, 0.2)),
    Sound.FANFARE: (Note(_G5, 0.07), Note(_G5, 0.07), Note(_C6, 0.3)),
    Sound.WIN: (Note(_C5, 0.11), Note(_E5, 0.11), Note(_G5, 0.11), Note(_C6, 0.45)),
    Sound.LOSE: (Note(392, 0.16), Note(349.23, 0.16), Note(293.66, 0.4)),
    Sound.REACTION: (Note(_C6, 0.05, 0.5), Note(1318.5, 0.09, 0.5)),
}


@cache
def wav(sound: Sound) -> bytes:
    """A 16-bit mono WAV file."""
    pcm = array("h", (sample for note in _NOTES[sound] for sample in _samples(note))).tobytes()
    header = struct.pack(
        "<4sI4s4sIHHIIHH4sI",
        *(b"RIFF", 36 + len(pcm), b"WAVE"),
        *(b"fmt ", 16, 1, 1, RATE, 2 * RATE, 2, 16),
        *(b"data", len(pcm)),
    )
    return header + pcm


def _samples(note: Note) -> list[int]:
    """A note's samples. It fades in and out, since a sudden edge is heard as a click."""
    count = int(note.seconds * RATE)
    step = 2 * math.pi * note.hertz / RATE
    hiss = Random(0)
    samples = []
    for index in range(count):
        wave = math.sin(step * index) + 0.3 * math.sin(2 * step * index) if step else hiss.uniform(-1, 1)
        envelope = min(1, index / (_ATTACK * RATE)) * (1 - index / count) ** 2
        samples.append(int(_PEAK * note.loudness * envelope * wave))
    return samples
