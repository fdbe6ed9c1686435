"""A struck bell, as a WAV file."""

import math
import struct
import wave
from pathlib import Path

RATE = 22050
SECONDS = 1.2
# Each is (hertz, loudness, seconds to fade to 1/e). A bell's overtones are not whole multiples of its note.
PARTIALS = ((660, 0.45, 0.30), (1822, 0.20, 0.14), (3564, 0.08, 0.06))


def save(path: Path) -> None:
    frames = bytearray()
    for index in range(int(RATE * SECONDS)):
        time = index / RATE
        level = sum(gain * math.exp(-time / fade) * math.sin(math.tau * hertz * time) for hertz, gain, fade in PARTIALS)
        ends = min(1, time / 0.003, (SECONDS - time) / 0.1)  # Without the ramps, each end would click.
        frames += struct.pack("<h", round(level * ends * 32767))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(frames)
