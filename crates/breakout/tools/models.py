#!/usr/bin/env python3
"""Writes the OBJ models in assets/breakout/models.

Models lie on the table, which is the plane z = 0, and are in the units of the rules.
Their vertex colours are shades of grey, which the game multiplies by a colour.
"""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[3] / "assets/breakout/models"
FIELD = complex(672, 600)

# Points of the plane are complex numbers, and an outline runs anticlockwise.
Outline = Sequence[complex]
# One band of a solid ends at this distance inside the outline and this height, and has this shade.
Band = tuple[float, float, float]
Vertex = tuple[complex, float, float]


class Model:
    """Faces that share no vertex across a crease, so that the engine keeps creases sharp."""

    def __init__(self) -> None:
        self.vertices: list[Vertex] = []
        self.faces: list[list[int]] = []

    def ring(self, outline: Outline, z: float, shade: float) -> list[int]:
        """Adds vertices, and gives their numbers."""
        first = len(self.vertices) + 1
        self.vertices += [(point, z, shade) for point in outline]
        return list(range(first, first + len(outline)))

    def join(self, low: list[int], high: list[int]) -> None:
        """Fills the band between two rings."""
        self.faces += [[low[i - 1], low[i], high[i], high[i - 1]] for i in range(len(low))]

    def flat(self, outline: Outline, z: float = 0, shade: float = 1) -> "Model":
        """Adds a face that looks up."""
        self.faces.append(self.ring(outline, z, shade))
        return self

    def solid(self, outline: Outline, bands: Sequence[Band], top: float) -> "Model":
        """Raises an outline from z = 0 band by band, and closes it with a top of that shade."""
        for (inset0, z0, _), (inset1, z1, shade) in pairwise([(0.0, 0.0, 0.0), *bands]):
            low, high = inset(outline, inset0), inset(outline, inset1)
            self.join(self.ring(low, z0, shade), self.ring(high, z1, shade))
        return self.flat(inset(outline, bands[-1][0]), bands[-1][1], top)

    def globe(self, radius: float, sides: int, latitudes: Sequence[float]) -> "Model":
        """Adds a smooth part of a sphere, from its lowest latitude in degrees to its pole."""
        angles = [math.radians(degrees) for degrees in latitudes]
        rings = [
            self.ring(circle(radius * math.cos(a), sides), radius * math.sin(a), 1) for a in angles
        ]
        for low, high in pairwise(rings):
            self.join(low, high)
        [pole] = self.ring([0j], radius, 1)
        self.faces += [[rings[-1][i - 1], rings[-1][i], pole] for i in range(sides)]
        return self

    def crack(self, *path: complex) -> "Model":
        """Adds a line that narrows to nothing."""
        widths = [0.14 * (1 - i / (len(path) - 1)) for i in range(len(path))]
        for (a, wide), (b, narrow) in pairwise(zip(path, widths, strict=True)):
            side = (b - a) / abs(b - a) * 1j
            tip = [b - side * narrow, b + side * narrow] if narrow else [b]
            self.flat([a - side * wide, *tip, a + side * wide])
        return self

    def save(self, name: str) -> None:
        """Writes the model's file."""
        lines = ["# Written by crates/breakout/tools/models.py"]
        for point, z, shade in self.vertices:
            numbers = [point.real, point.imag, z, shade, shade, shade]
            lines.append("v " + " ".join(f"{round(number, 3) + 0:g}" for number in numbers))
        lines += ["f " + " ".join(map(str, face)) for face in self.faces]
        (FOLDER / f"{name}.obj").write_text("\n".join(lines) + "\n")


def inset(outline: Outline, distance: float) -> Outline:
    """Moves each edge inwards."""
    moved = []
    for i, point in enumerate(outline):
        edges = [point - outline[i - 1], outline[(i + 1) % len(outline)] - point]
        a, b = (edge / abs(edge) * 1j for edge in edges)
        moved.append(point + (a + b) / (1 + (a * b.conjugate()).real) * distance)
    return moved


def circle(radius: float, sides: int) -> Outline:
    """A regular polygon about the origin."""
    return [cmath.rect(radius, math.tau * i / sides) for i in range(sides)]


def star(outer: float, inner: float, points: int) -> Outline:
    """A star about the origin."""
    return [point * (inner if i % 2 else outer) for i, point in enumerate(circle(1, points * 2))]


def rectangle(left: float, bottom: float, right: float, top: float) -> Outline:
    """An upright rectangle."""
    return [complex(left, bottom), complex(right, bottom), complex(right, top), complex(left, top)]


def stadium(length: float, radius: float, steps: int = 6) -> Outline:
    """A rectangle with round ends, along x."""
    end = [
        length / 2 - radius + cmath.rect(radius, math.pi * (i / steps - 0.5))
        for i in range(steps + 1)
    ]
    return end + [-point for point in end]


def pieces() -> None:
    """Enamel tiles, 14 high, with a bright bevel round a slightly darker face."""
    bands = [(0, 10.5, 0.8), (3, 14, 1.0)]
    outlines = {
        "box": rectangle(-23, -11, 23, 11),
        "square": rectangle(-11, -11, 11, 11),
        "circle": circle(11, 24),
        "triangle": [-11 - 11j, 11 - 11j, 11j],
        "bar": stadium(70, 7),
    }
    for name, outline in outlines.items():
        Model().solid(outline, bands, 0.93).save(name)


def marks() -> None:
    """What lies on top of a piece. Each fills the square from -1 to 1."""
    Model().solid(circle(1, 8), [(0.25, 0.2, 0.25), (0.5, 0.8, 0.95)], 1).save("stud")
    ring = Model()
    ring.join(ring.ring(circle(1, 20), 0, 1), ring.ring(circle(0.78, 20), 0, 1))
    ring.save("ring")
    Model().flat(circle(1, 20)).save("disc")
    Model().solid(star(1, 0.5, 8), [(0.2, 0.2, 0.8)], 1).save("spark")
    Model().solid(circle(1, 4), [(0.5, 0.7, 0.85)], 1).save("gem")
    cracks = Model().crack(-0.5 + 1j, -0.3 + 0.35j, -0.55 - 0.1j, -0.35 - 0.8j)
    cracks.crack(-0.3 + 0.35j, 0.05 + 0.45j, 0.3 + 0.1j).save("crack1")
    cracks.crack(0.6 - 1j, 0.4 - 0.4j, 0.7 + 0.1j, 0.5 + 0.8j)
    cracks.crack(0.4 - 0.4j, 0.1 - 0.55j, -0.2 - 0.3j).save("crack2")
    cracks.crack(-1 - 0.5j, -0.7 - 0.2j, -0.8 + 0.3j, -0.65 + 0.8j)
    cracks.crack(0.1 + 1j, 0.2 + 0.6j, -0.05 + 0.05j, 0.1 - 0.9j).save("crack3")


def movers() -> None:
    """The ball, the paddle, the capsules and the debris."""
    Model().globe(7.5, 16, [-67.5, -45, -22.5, 0, 22.5, 45, 67.5]).save("ball")
    # The paddle is a middle, 2 long and stretched along x, between two tips that hide its ends.
    middle = Model()
    profile = [(-8, 0, 0.7), (-8, 9, 0.7), (-5, 13, 0.95), (5, 13, 1), (8, 9, 1), (8, 0, 0.7)]
    for (y0, z0, _), (y1, z1, shade) in pairwise(profile):
        near = middle.ring([complex(-1, y0), complex(1, y0)], z0, shade)
        middle.faces.append(near + middle.ring([complex(1, y1), complex(-1, y1)], z1, shade))
    middle.save("paddle")
    nose = [*stadium(18, 9, 8)[:9], -9 + 9j, -9 - 9j]
    Model().solid(nose, [(0, 10, 0.8), (3, 14.5, 1)], 0.95).save("paddle_tip")
    Model().solid(rectangle(-3, -4, 3, 16), [(0, 16, 0.7), (1.5, 18, 1)], 1).save("cannon")
    lip = [(0, 4, 0.8), (1.5, 7, 1), (3.5, 7, 1)]
    Model().solid(stadium(46, 12, 10), lip, 0.2).save("capsule")
    spikes = [complex(point.real * 1.6, point.imag) for point in star(17, 11.5, 10)]
    Model().solid(spikes, [(0, 4, 0.8), (1.5, 7, 1)], 0.75).save("hazard")
    shard = Model().solid([-1 - 0.7j, 1.1 - 0.5j, 0.6 + 0.7j, -0.5 + 0.9j], [(0.35, 0.8, 1)], 0.9)
    shard.flat([-0.5 + 0.9j, 0.6 + 0.7j, 1.1 - 0.5j, -1 - 0.7j], 0, 0.8).save("shard")


def table() -> None:
    """The cloth, a chequer that darkens towards the open edge, and the rail round it."""
    side, height, tile = FIELD.real / 2, FIELD.imag, 48
    cloth = Model()
    for row in range(13):
        for column in range(14):
            x, y = column * tile - side, height - (row + 1) * tile
            face = []
            for corner in rectangle(x, y, x + tile, y + tile):
                lamp = 1 - 0.3 * abs(corner - 380j) ** 2 / 420**2
                fade = min(1, 0.35 + (corner.imag + 24) / 110)
                face += cloth.ring([corner], 0, lamp * fade * (0.955 if (row + column) % 2 else 1))
            cloth.faces.append(face)
    cloth.save("cloth")

    right = [complex(side, -24), complex(side + 18, -24), complex(side + 18, height + 8)]
    right.append(complex(side + 8, height + 18))
    left = [-point.conjugate() for point in reversed(right)]
    outline = [*right, *left, complex(-side, height), complex(side, height)]
    Model().solid(outline, [(0, 15, 0.4), (3.5, 17, 0.92)], 0.42).save("rail")


if __name__ == "__main__":
    pieces()
    marks()
    movers()
    table()
