"""A small picture to paint on. Colours are 0xRRGGBB, and None is clear."""

import math
import struct
import zlib
from collections.abc import Callable, Sequence

Point = tuple[float, float]
Shader = Callable[[int, int], int | None]

INK = 0x2A1A35


def noise(x: int, y: int, seed: int = 0) -> float:
    """A number from 0 to 1 that depends only on the arguments."""
    mixed = zlib.crc32(struct.pack("<3i", x, y, seed))
    return (mixed * mixed >> 16) % 4096 / 4096


def ramp(colors: Sequence[int], share: float) -> int:
    """The colour that lies a share of the way along a list."""
    return colors[max(0, min(len(colors) - 1, int(share * len(colors))))]


class Canvas:
    def __init__(self, width: int, height: int, shader: Shader | None = None) -> None:
        self.width, self.height = width, height
        self.pixels: dict[tuple[int, int], int] = {}
        if shader:
            self.box(0, 0, width, height, shader)

    def box(self, x: int, y: int, width: int, height: int, paint: int | Shader) -> None:
        for row in range(max(y, 0), min(y + height, self.height)):
            for column in range(max(x, 0), min(x + width, self.width)):
                color = paint if isinstance(paint, int) else paint(column, row)
                if color is not None:
                    self.pixels[column, row] = color

    def oval(self, center: Point, radii: Point, shades: Sequence[int]) -> None:
        """An ellipse, lit from the top right if it has several shades, dark first."""

        def shader(x: int, y: int) -> int | None:
            u, v = (x + 0.5 - center[0]) / radii[0], (y + 0.5 - center[1]) / radii[1]
            light = 0.5 + 0.2 * u - 0.45 * v
            return ramp(shades, light) if math.hypot(u, v) <= 1 else None

        left, top = int(center[0] - radii[0]), int(center[1] - radii[1])
        self.box(left, top, int(radii[0] * 2) + 2, int(radii[1] * 2) + 2, shader)

    def stroke(self, start: Point, end: Point, radius: float, color: int) -> None:
        steps = int(math.dist(start, end) * 2) + 1
        for step in range(steps + 1):
            x, y = (a + (b - a) * step / steps for a, b in zip(start, end))
            self.oval((x, y), (radius, radius), [color])

    def stamp(self, x: int, y: int, art: str, palette: dict[str, int]) -> None:
        """Pixels written as words of letters, a row to a word."""
        for row, word in enumerate(art.split()):
            for column, letter in enumerate(word):
                if letter != ".":
                    self.box(x + column, y + row, 1, 1, palette[letter])

    def paste(self, x: int, y: int, other: "Canvas") -> None:
        for (column, row), color in other.pixels.items():
            self.box(x + column, y + row, 1, 1, color)

    def outlined(self, color: int = INK) -> "Canvas":
        def shader(x: int, y: int) -> int | None:
            around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
            edge = any(point in self.pixels for point in around)
            return self.pixels.get((x, y), color if edge else None)

        return Canvas(self.width, self.height, shader)

    def png(self) -> bytes:
        def chunk(data: bytes) -> bytes:
            size, check = len(data) - 4, zlib.crc32(data)
            return struct.pack(">I", size) + data + struct.pack(">I", check)

        rows = bytearray()
        for y in range(self.height):
            rows.append(0)
            for x in range(self.width):
                color = self.pixels.get((x, y))
                rows += struct.pack(">I", 0 if color is None else color << 8 | 255)
        header = struct.pack(">2I5B", self.width, self.height, 8, 6, 0, 0, 0)
        chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(rows, 9), b"IEND"]
        return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


def sheet(rows: Sequence[Sequence[Canvas]]) -> Canvas:
    """Lays pictures out on a grid whose cells are the size of the first."""
    width, height = rows[0][0].width, rows[0][0].height
    whole = Canvas(width * max(map(len, rows)), height * len(rows))
    for row, pictures in enumerate(rows):
        for column, picture in enumerate(pictures):
            whole.paste(column * width, row * height, picture)
    return whole
