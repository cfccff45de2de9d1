"""The tiles."""

import math

from canvas import Canvas, noise, ramp, sheet

GRASS = [0xC4EE72, 0x7CCB52, 0x7CCB52, 0x4AA055, 0x2F7850]
SOIL = [0xB9774F, 0x9A5C48, 0x9A5C48, 0x74444A, 0x56344A]
DEEP, RIM = 0x3E2844, 0x2F1D3A
WOOD = {"l": 0xF0BC7E, "w": 0xC98A55, "d": 0x8E5440, "k": 0x4A2A3A}
# As in level.rs: the height of each slope's left and right, in half tiles.
SLOPES = [(0, 2), (2, 0), (0, 1), (1, 2), (2, 1), (1, 0)]


def earth(x: int, y: int, below: float, inside: float) -> int | None:
    """A pixel that lies so far below the turf and inside any other edge."""
    turf = 4 + [0, 1, 2, 1, 0, 0, 1, 0, 0, 2, 3, 1, 0, 1, 1, 0][x]
    if below < turf:
        return ramp(GRASS, below / turf)
    if below < turf + 1 or inside < 1:
        return SOIL[-1] if inside >= 1 else RIM
    # Clods of 4 by 3 pixels, laid as bricks are.
    clod = noise((x + y // 3 * 2) % 16 // 4, y % 16 // 3) * 0.4
    depth = min((below - 5) / 11, inside / 11 + 0.1) + clod
    return ramp(SOIL, depth) if depth < 1 else None


def ground(bare: int) -> Canvas:
    """The bits of `bare` say which sides are open: top, right, bottom, left."""

    def shader(x: int, y: int) -> int | None:
        gaps = enumerate([y, 15 - x, 15 - y, x])
        top, right, bottom, left = (gap if bare >> i & 1 else 99 for i, gap in gaps)
        side = min(left, right)
        if side + top < 2 or math.hypot(max(0, 6 - side), max(0, 6 - bottom)) > 6.4:
            return None
        corner = 6.4 - math.hypot(6 - side, 6 - bottom) if max(side, bottom) < 6 else 99
        return earth(x, y, top, min(side, bottom, corner)) or DEEP

    return Canvas(16, 16, shader)


def slope(left: int, right: int, row: int) -> Canvas:
    """Row 0 is the slope, and row 1 is its turf and soil over the tile below."""

    def shader(x: int, y: int) -> int | None:
        below = y + row * 16 - int(16 - 8 * left - (right - left) * (x + 0.5) / 2)
        if below < 0:
            return None
        return earth(x, y, below, 99) or (None if row else DEEP)

    return Canvas(16, 16, shader)


def stamped(x: int, y: int, art: str, palette: dict[str, int]) -> Canvas:
    tile = Canvas(16, 16)
    tile.stamp(x, y, art, palette)
    return tile


def water(frame: int) -> Canvas:
    def shader(x: int, y: int) -> int | None:
        depth = y - round(3 + 1.2 * math.sin((x / 16 + frame / 8) * math.tau))
        if depth < 0:
            return None
        glint = y in (8, 12) and (x + y * 2 - frame * 2) % 16 < 4
        return 0x6FC0E8 if glint else ramp([0xE4FAFF, 0x8AD8F0, 0x4C9CDC], depth / 3)

    return Canvas(16, 16, shader)


def stones(seed: int) -> Canvas:
    tile = Canvas(16, 16)
    for stone in range(1 + seed % 3):
        x, y, size = (noise(stone, axis, seed) for axis in range(3))
        radii = (1.5 + size * 2, 1.2 + size)
        tile.oval((4 + x * 8, 3 + y * 10), radii, [0x482F4C, 0x56385A, 0x684666])
    return tile


def tiles() -> Canvas:
    """Rows: ground; slopes; beneath slopes; plank, raft and spikes; water; plants; stones."""
    boards = "lllllllklllllllk wwwwwwwkwwwwwwwk wdwwwdwkwwdwwwwk dddddddkdddddddk"
    plank = stamped(
        0, 0, f"{boards} {'k' * 16} ..kdk......kdk.. ...k........k...", WOOD
    )
    hull = Canvas(48, 16)
    hull.oval((24, 3), (20, 8), [0x4A4068, 0x6A5E8C, 0x9488B4])
    hull.stamp(21, 6, ".cwwc. ..cc..", {"c": 0x3FD0C9, "w": 0xE0FFF8})
    hull = hull.outlined()
    for x in range(0, 48, 16):
        hull.stamp(x, 0, f"{boards} {'k' * 16}", WOOD)
    thorn = "..w.. ..w.. .sww. .sww. .ssw. ssww. sssww sssww"
    spikes = Canvas(16, 16)
    for x in (1, 5, 10):
        spikes.stamp(x, 8 if x == 5 else 10, thorn, {"w": 0xF4F0FF, "s": 0x9A8FC0})

    leaves = {"g": GRASS[1], "d": GRASS[3], "l": GRASS[0], "y": 0xFFE070}
    flower = ".p. pyp .p. .d. gd. .dg .d."
    plants = [
        stamped(3, 12, "..l.... l.g..l. g.g.g.. .gdgd..", leaves),
        stamped(7, 11, "...l. l..g. g.g.. .gd.l .dgg.", leaves),
        stamped(2, 13, "l........l. .g.l...l.g. .d.g....gd.", leaves),
        stamped(4, 9, flower, leaves | {"p": 0xFFFFFF}),
        stamped(9, 9, flower, leaves | {"p": 0xFF8FB8}),
        stamped(6, 9, flower, leaves | {"p": 0xA8B8FF}),
    ]
    return sheet(
        [
            [ground(bare) for bare in range(16)],
            [slope(left, right, 0) for left, right in SLOPES],
            [slope(left, right, 1) for left, right in SLOPES],
            [plank, spikes.outlined(), hull],
            [water(frame) for frame in range(8)]
            + [Canvas(16, 16, lambda x, y: 0x4C9CDC)],
            plants,
            [stones(seed) for seed in range(6)],
        ]
    )
