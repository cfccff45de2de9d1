"""Triangles with a colour at each vertex, and the few solids that everything is made of."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

Point = tuple[float, float, float]
# One ring of a solid that is turned about y: its radius, its height and its colour.
Ring = tuple[float, float, int]


def add(a: Point, b: Point) -> Point:
    """The sum of two vectors."""
    return (a[0] + b[0], a[1] + b[1], a[2] + b[2])


def around(radius: float, angle: float, y: float = 0) -> Point:
    """A point of a level circle. The angle runs from z towards x."""
    return (radius * math.sin(angle), y, radius * math.cos(angle))


def mix(a: int, b: int, t: float) -> int:
    """The colour `t` of the way from one to the other."""
    t = min(max(t, 0), 1)
    return sum(round((a >> s & 255) * (1 - t) + (b >> s & 255) * t) << s for s in (0, 8, 16))


class Shape:
    """Faces that share their vertices are smooth, and the others flat."""

    def __init__(self) -> None:
        self.points: list[Point] = []
        self.colors: list[int] = []
        self.indices: list[int] = []
        # For a skin: two joints for each vertex, and the share of the second.
        self.bones: list[tuple[int, int, float]] = []

    def face(self, points: Sequence[Point], colors: Sequence[int]) -> "Shape":
        """Adds a convex face, whose corners run counter-clockwise."""
        first = len(self.points)
        self.points += points
        self.colors += colors
        for corner in range(2, len(points)):
            self.indices += [first, first + corner - 1, first + corner]
        return self

    def put(self, other: "Shape", at: Point = (0, 0, 0), turn: float = 0) -> "Shape":
        """Adds a copy of another shape, turned about y and then moved."""
        sine, cosine = math.sin(turn), math.cos(turn)
        self.indices += [index + len(self.points) for index in other.indices]
        self.points += [
            add((x * cosine + z * sine, y, z * cosine - x * sine), at) for x, y, z in other.points
        ]
        self.colors += other.colors
        self.bones += other.bones
        return self

    def bent(self, move: Callable[[float, float, float], Point]) -> "Shape":
        """Moves every vertex."""
        self.points = [move(*point) for point in self.points]
        return self


def lathe(rings: Sequence[Ring], sides: int) -> Shape:
    """A smooth solid, from the bottom up. A ring with no radius is one vertex."""
    shape = Shape()
    numbers = []
    for radius, y, color in rings:
        count = sides if radius else 1
        numbers.append([len(shape.points) + side % count for side in range(sides)])
        shape.points += [around(radius, math.tau * side / sides, y) for side in range(count)]
        shape.colors += [color] * count
    for low, high in pairwise(numbers):
        for side in range(sides):
            for a, b, c in (
                (low[side - 1], low[side], high[side]),
                (low[side - 1], high[side], high[side - 1]),
            ):
                if len({a, b, c}) == 3:
                    shape.indices += [a, b, c]
    return shape


def ball(radii: Point, color: int, under: int | None = None, sides: int = 12) -> Shape:
    """An ellipsoid about the origin, which may shade to another colour below."""
    steps = sides // 2
    rings = []
    for step in range(steps + 1):
        angle = math.pi * step / steps
        shade = mix(color if under is None else under, color, step / steps * 1.3)
        rings.append((round(math.sin(angle), 6), -math.cos(angle), shade))
    return lathe(rings, sides).bent(lambda x, y, z: (x * radii[0], y * radii[1], z * radii[2]))


def box(size: Point, color: int) -> Shape:
    """A block that stands on the origin, a little darker at its foot."""
    dark = mix(color, 0x30303C, 0.18)
    rings = [(0, 0, dark), (1, 0, dark), (1, size[1], color), (0, size[1], color)]
    square = Shape().put(lathe(rings, 4), turn=math.pi / 4)
    half = math.sqrt(0.5)
    return square.bent(lambda x, y, z: (x * size[0] * half, y, z * size[2] * half))
