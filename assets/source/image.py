"""A floating-point image and its PNG writer."""

import struct
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from maths import Vec, clamp


@dataclass
class Image:
    """Rows of RGB or RGBA pixels from 0 to 1, top row first."""

    rows: list[list[Vec]]

    @staticmethod
    def paint(width: int, height: int, shade: Callable[[float, float], Vec]) -> "Image":
        """Calls `shade(u, v)` at each pixel's centre; u runs right and v down, from 0 to 1."""
        columns = [(x + 0.5) / width for x in range(width)]
        return Image([[shade(u, (y + 0.5) / height) for u in columns] for y in range(height)])

    def save(self, path: Path) -> None:
        width, channels = len(self.rows[0]), len(self.rows[0][0])
        data = bytearray()
        above = bytes(width * channels)
        for row in self.rows:
            line = bytes([int(clamp(c) * 255 + 0.5) for pixel in row for c in pixel])
            data += _paeth(line, above, channels)
            above = line
        colour_type = {3: 2, 4: 6}[channels]
        header = struct.pack(">IIBBBBB", width, len(self.rows), 8, colour_type, 0, 0, 0)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(
            b"\x89PNG\r\n\x1a\n"
            + _chunk(b"IHDR", header)
            + _chunk(b"IDAT", zlib.compress(data, 9))
            + _chunk(b"IEND", b"")
        )


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def _paeth(line: bytes, above: bytes, channels: int) -> bytearray:
    """One scanline under PNG filter 4, which suits smooth images."""
    out = bytearray([4])
    pad = bytes(channels)
    for value, left, up, corner in zip(line, pad + line, above, pad + above):
        a, b, c = abs(up - corner), abs(left - corner), abs(left + up - 2 * corner)
        guess = left if a <= b and a <= c else up if b <= c else corner
        out.append((value - guess) & 255)
    return out
