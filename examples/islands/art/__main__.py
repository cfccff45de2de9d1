"""Writes the models and the cloud in assets/islands: `python3 -B examples/islands/art`."""

import math
import struct
import zlib
from pathlib import Path

import actors
from level import level
from shapes import mix

FOLDER = Path(__file__).resolve().parents[3] / "assets/islands"


def cloud() -> bytes:
    """A PNG file of round puffs with a flat, blue underside."""
    width, height = 256, 128
    puffs = [(44, 88, 28), (84, 68, 38), (134, 56, 48), (180, 74, 36), (216, 90, 26), (128, 92, 30)]
    rows = bytearray()
    for y in range(height):
        rows.append(0)
        for x in range(width):
            depth = max(radius - math.hypot(x - u, y - v) for u, v, radius in puffs)
            alpha = min(max(depth / 4, 0), 1) * min(max((116 - y) / 22, 0), 1)
            rows += mix(0xFFFFFF, 0xC9DEF6, (y - 55) / 50).to_bytes(3, "big")
            rows.append(round(alpha * 245))

    def chunk(kind: bytes, data: bytes) -> bytes:
        checksum = struct.pack(">I", zlib.crc32(kind + data))
        return struct.pack(">I", len(data)) + kind + data + checksum

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


for make in (actors.hero, actors.coin, actors.star, actors.mushroom):
    make().save(FOLDER / f"{make.__name__}.glb")
for name, file in zip(("world", "scenery"), level(), strict=True):
    file.save(FOLDER / f"{name}.glb")
(FOLDER / "cloud.png").write_bytes(cloud())
