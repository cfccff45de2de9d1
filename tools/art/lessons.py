"""The one sound that the lessons load from a file."""

import math
import struct
import wave
from pathlib import Path

RATE = 22050
SECONDS = 0.9
# The note C5.
HERTZ = 523.25
# The frequency of each partial as a multiple of the note's, and its loudness. A struck bar's
# partials are not whole multiples, and the higher ones die away sooner.
PARTIALS = [(1.0, 0.55), (2.76, 0.2), (5.4, 0.08)]


def bell(seconds: float) -> float:
    """The sample at a time, from -1 to 1. It starts and ends at 0, so that it does not click."""
    envelope = min(1.0, seconds / 0.003) * (1 - seconds / SECONDS)
    return envelope * sum(
        loudness * math.exp(-3 * ratio * seconds) * math.sin(math.tau * HERTZ * ratio * seconds)
        for ratio, loudness in PARTIALS
    )


def write(folder: Path) -> None:
    samples = [round(32767 * bell(index / RATE)) for index in range(int(RATE * SECONDS))]
    with wave.open(str(folder / "bell.wav"), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))
