"""The level: what is solid, what only decorates it, and named nodes for all that the game places.

The nodes come in the order in which a player would visit them.
"""

import math
import random
from itertools import pairwise

from glb import MATT, Glb
from shapes import Point, Shape, add, around, ball, box, lathe, mix

GRASS, MOSS, EARTH, ROCK, STONE, WOOD = 0x86CC4E, 0x4FA646, 0xB98556, 0x6F6486, 0xE4DCCB, 0xC08A52
TOWER: Point = (14, 11, -61)
# The middle of each island's top, and its radius.
ISLANDS: list[tuple[Point, float]] = [
    ((0, 0, 0), 8),
    ((-0.5, 0.4, -12), 2.2),
    ((3, 1.2, -17.5), 2.1),
    ((3, 2, -28), 6),
    ((13, 2.6, -26), 1.7),
    ((19, 3.4, -30), 2.8),
    ((-15, 2, -34), 4.5),
    ((-19, 7, -44), 4.5),
    ((-13, 7.5, -52), 1.8),
    ((-7, 8, -56), 1.6),
    ((2.5, 8, -57), 2.2),
    (TOWER, 7.5),
]
FAR_ISLANDS: list[tuple[Point, float]] = [
    ((-38, -3, -14), 6),
    ((40, 8, -8), 5),
    ((48, 2, -58), 7),
    ((-48, 13, -70), 6),
    ((-8, 18, -104), 8),
    ((-18, 4, 36), 6),
    ((30, -4, 30), 5),
]
TREES: list[Point] = [(-5.6, 0, -3), (6, 0, 1.5), (-6.3, 0, 2.6), (-1.2, 2, -25.3), (-17.8, 2, -32)]
TREES += [(-22, 7, -45.5), (20.3, 3.4, -31.3), (19.5, 11, -57.5), (11.5, 11, -67)]

rng = random.Random(3)


def island(radius: float) -> Shape:
    """A lawn with a rolled edge, on a crag of flat faces."""
    sides = max(11, round(radius * 3))
    phase = rng.uniform(0, math.tau)

    def uneven(x: float, y: float, z: float) -> Point:
        scale = 1 + 0.045 * math.sin(math.atan2(x, z) * 3 + phase)
        return (x * scale, y, z * scale)

    rings = [(radius - 0.25, -0.5, MOSS), (radius + 0.08, -0.42, MOSS), (radius + 0.1, -0.2, MOSS)]
    rings += [(radius - 0.05, -0.05, GRASS), (radius - 0.3, 0, GRASS), (radius * 0.6, 0, 0x97D455)]
    shape = lathe([*rings, (0, 0, 0xA8DC5E)], sides).bent(uneven)
    depth = 1.5 + radius * 0.95
    layers = [(0.97, 0.0), (0.92, 0.2), (0.68, 0.48), (0.38, 0.76), (0.02, 1.0)]
    grid = [
        [
            uneven(
                *around(
                    radius * wide * (rng.uniform(0.88, 1.05) if down else 1),
                    math.tau * side / sides,
                    -0.35 - depth * down * rng.uniform(0.88, 1.1),
                )
            )
            for side in range(sides)
        ]
        for wide, down in layers
    ]
    for layer, (high, low) in enumerate(pairwise(grid)):
        for side in range(sides):
            color = mix(EARTH, ROCK, layer / 3 + rng.uniform(-0.12, 0.12))
            shape.face([low[side - 1], low[side], high[side], high[side - 1]], [color] * 4)
    return shape


def crown() -> Shape:
    """The leaves of a tree, which may be in blossom."""
    light, dark = rng.choice([(0x6CC551, 0x2E8050), (0x8FD052, 0x3E8E48), (0xFFC0D4, 0xD9749E)])
    shape = ball((1.35, 1.15, 1.35), light, dark, 14).bent(lambda x, y, z: (x, y + 3.2, z))
    for lump in range(3):
        size = rng.uniform(0.75, 0.95)
        at = around(0.95, lump * 2.1 + rng.random(), rng.uniform(2.4, 2.8))
        shape.put(ball((size, size * 0.85, size), light, dark, 14), at)
    return shape


def tuft() -> Shape:
    """Some blades of grass, perhaps around a flower."""
    shape = Shape()
    for blade in range(3):
        lean = (rng.uniform(-0.1, 0.1), rng.uniform(0.22, 0.38), 0.16)
        face = Shape().face([(-0.06, 0, 0.03), (0.06, 0, 0.03), lean], [GRASS, GRASS, 0xC4EC70])
        shape.put(face, turn=blade * 2.1)
    if rng.random() < 0.45:
        petal = rng.choice([0xFFFFFF, 0xFF8FA8, 0xB9A0FF])
        shape.put(lathe([(0, 0.2, MOSS), (0.13, 0.34, petal), (0, 0.33, 0xFFD23C)], 5))
    return shape


def cottage() -> Shape:
    """A round house, whose door faces z."""
    shape = lathe([(1.7, 0, 0xE0CDB0), (1.6, 2.1, 0xFFF3DC)], 14)
    roof = [(0.0, 2.0, 0x903030), (2.2, 1.9, 0xB83E38), (2.2, 2.05, 0xD8503F), (1.1, 3.1, 0xEE6A4C)]
    shape.put(lathe([*roof, (0, 4.3, 0xFF8A5C)], 14))
    shape.put(box((0.85, 1.45, 0.3), 0x8A5636), (0, 0, 1.57))
    for turn in (-0.95, 0.95):
        shape.put(ball((0.3, 0.3, 0.08), 0x6EC0F0, 0x3870B0), around(1.62, turn, 1.25), turn)
    return shape


def ruin() -> Shape:
    """A gate that opens along z, between two broken walls."""
    shape = Shape()
    for side in (-1, 1):
        for column, courses in enumerate((4, 3, 1)):
            for course in range(courses):
                block = box((0.96, 0.85, 0.9), mix(STONE, 0xA8A4B0, rng.uniform(0, 0.5)))
                at = (side * (1.9 + column), course * 0.85, 0)
                shape.put(block, at, rng.uniform(-0.05, 0.05))
    return shape.put(box((5.2, 0.6, 1.1), STONE), (0, 3.4, 0))


def bridge(start: Point, end: Point) -> Shape:
    """Planks that sag a little, with a post at each corner."""
    shape = Shape()
    length = math.dist(start, end)
    count = round(length / 0.55)
    for plank in range(count + 1):
        t = plank / count
        board = box((2, 0.14, 0.5), mix(WOOD, 0x8F6038, rng.uniform(0, 0.5)))
        shape.put(board, (rng.uniform(-0.06, 0.06), -0.11 - 1.6 * t * (1 - t), t * length))
    for x in (-1.1, 1.1):
        for z in (0, length):
            shape.put(box((0.2, 1.2, 0.2), 0x8F6038), (x, -0.3, z))
    return Shape().put(shape, start, math.atan2(end[0] - start[0], end[2] - start[2]))


def tower() -> tuple[Shape, list[Point]]:
    """A striped tower, and the tops of the ledges that wind round it."""
    shape = Shape()
    for band in range(6):
        color = 0xE8564A if band % 2 else 0xFFF6E6
        low, high = 2.6 - band * 0.08, 2.52 - band * 0.08
        shape.put(lathe([(low, band * 1.5, color), (high, band * 1.5 + 1.5, color)], 20))
    deck = [(2.12, 9.0, 0xFFD95A), (2.1, 9.3, 0xFFD95A), (1.7, 9.3, STONE), (0, 9.3, 0xFFF6E6)]
    shape.put(lathe(deck, 20))
    ledges = []
    for step in range(7):
        angle, y = -0.6 + step * 0.95, 1.2 + step * 1.18
        shape.put(box((2.1, 0.28, 3.0), WOOD), around(3.6, angle, y - 0.28), angle)
        ledges.append(add(TOWER, around(4.0, angle, y)))
    return shape, ledges


def level() -> tuple[Glb, Glb]:
    """The solid world with its markers, and the scenery."""
    solid, scenery = Shape(), Shape()
    for at, radius in ISLANDS:
        solid.put(island(radius), at)
        for _ in range(round(radius**2 * 0.7)):
            spot = around((radius - 0.7) * math.sqrt(rng.random()), rng.uniform(0, math.tau))
            scenery.put(tuft(), add(at, spot), rng.random())
    trunk = lathe([(0.38, 0, 0x7A4E34), (0.24, 0.6, 0x94623E), (0.2, 2.6, 0x7A4E34)], 10)
    for at in TREES:
        solid.put(trunk, at).put(crown(), at)
    for at, radius in FAR_ISLANDS:
        scenery.put(island(radius), at).put(trunk, at).put(crown(), at)
    solid.put(cottage(), (4.4, 0, -3.4), -0.7).put(ruin(), (3, 2, -28.5))
    solid.put(bridge((-2.1, 2, -30), (-11.2, 2, -32.9)))
    spire, ledges = tower()
    solid.put(spire, TOWER)

    file = Glb()
    file.node("world", mesh=file.mesh(solid))

    def coins(*places: Point) -> None:
        for place in places:
            file.node("coin", add(place, (0, 0.8, 0)))

    file.node("hero", (0, 0, 2.5))
    coins((-0.2, 0, -2), (-0.4, 0, -4), (-0.5, 0, -6), (-0.5, 0.4, -12), (3, 1.2, -17.5))
    coins((3.6, 2, -24.2))
    coins((6.5, 2, -27), (13, 2.6, -26), (18, 3.4, -28.8), (18.3, 3.4, -31))
    coins((13.2, 2.6, -26.9), (7.5, 2, -27.2), (3, 2, -26.5), (3, 2, -28.5), (2.4, 2, -30.5))
    coins((-3.9, 1.8, -30.6), (-6.6, 1.6, -31.4), (-9.4, 1.8, -32.3), (-13.5, 2, -33.6))
    file.node("mushroom", (-16, 2, -36.3))
    coins((-16, 5, -36.3), (-16.3, 7, -37))
    coins((-18, 7, -42.5))
    coins((-17.5, 7, -46), (-13, 7.5, -52), (-7, 8, -56), (-2.6, 9.6, -56.5))
    file.node("mushroom", (2.8, 8, -57))
    coins((3.2, 12, -57.2), (5, 13.5, -57.6))
    coins((9, 11, -58.5))
    coins((10, 11, -55.6), *ledges)
    file.node("star", add(TOWER, (0, 10.6, 0)))

    decoration = Glb()
    decoration.node("scenery", mesh=decoration.mesh(scenery, MATT | {"doubleSided": True}))
    return file, decoration
