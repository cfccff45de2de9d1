"""The two tile sets: floors and walls of 16 pixels, and props that are twice as tall."""

from canvas import INK, Canvas, noise, ramp, sheet

from dungeon.palette import PALETTE

SLABS = [0xB0A4A8, 0xB8ACAC, 0xC0B4B0]
MORTAR = 0x8C8090
BRICKS = [0xA88078, 0xB88C7C, 0xC89C84]
# The tops of walls are drawn after the lights, so these are as they look in the dark.
ROCK = 0x151126
RIM = [0x6C6088, 0x4C4468, 0x443C5E, 0x262040]
DECALS = [
    "..mm.... .mMmm.m. mmmMm... .mm...mm ......Mm",
    ".....d.. ....d... .ddd.... d...d... .....dd.",
    "w....... .w...Www ..W..wkw ..ww.Ww. ........",
    ".gG..... .GG...g. ......G. ...gG... ........",
]
BANNER = """
    YyyyyyyY RrrrrrrR RrrrrrrR RrryrrrR RryyyrrR RryoyyrR RrryyrrR RrrrrrrR RrR..RrR R......R
"""
GRATE = ".GGGGGG. " + "GkGkkGkG " * 5 + "gggggggg"
PROPS = [
    """
    ..bbbbbbbb.. .bBBBBBBBBb. .bBbbbbbbBb. .BbbbbbbbbB. GggggggggggG bbBbbbBbbBbB bbBbbbBbbBbB
    bbBbbbBbbBbB bbBbbbBbbBbB GggggggggggG .bBbbbBbbBB. .BBBBBBBBBB.
    """,
    """
    ...SSSSSS... ...SkkkkS... ....SBBS.... ...SSSSSB... ..SsSSSSSB.. .SssSSSSSBB. .SAAaAAaAAB.
    .SsSSSSSSBB. .SSSSSSSBBB. ..SSSSSBBB.. ...BBBBBB...
    """,
    """
    .....gg..... ....gggG.... ...ggggGG... ...gddddG... ...gggdGG... ....ggGG.... .ggGgggGGGG.
    gggGggggGGGG ggGggwwgGGGG ggGgggwGGGGd .gGgggwGGGd. .ggwwwwwwGd. ..ggggwGGd.. ..ggggwGGd..
    ..gggdwGGd.. ..gggdwGGd.. ..gggdwGGd.. ..gggdwGGd.. gggggggggggg GGGGGGGGGGGd GGGGGGGGGGGd
    GGGGGGGGGGdd
    """,
    """
    ...gggggg... ..ggggggGG.. .ggggdgggGG. .gggdddggGG. .ggggdgggGG. .ggggdgggGG. .ggggggggGG.
    .ggddgdddGG. .ggggggggGG. .gmggggggGG. GmmGGGGGGmGd
    """,
]
COLORS = PALETTE | {"m": 0x70A860, "M": 0x98C870}


def floor(kind: int) -> Canvas:
    """Flagstones: whole, in halves or in quarters."""
    width, height = [(16, 16), (16, 16), (16, 8), (8, 8)][kind]

    def shader(x: int, y: int) -> int:
        if x % width == 0 or y % height == 0:
            return MORTAR
        if y % height == 1:
            return 0xD0C4BC
        shade = 0.6 * noise(x // width, y // height, kind) + 0.4 * noise(x, y, kind) ** 3
        return ramp(SLABS, shade)

    return Canvas(16, 16, shader)


def carpet() -> Canvas:
    """The left half. The map mirrors it for the right."""

    def shader(x: int, y: int) -> int | None:
        if x < 2:
            return None
        if x == 4 or abs(x - 15.5) + abs(y - 7.5) == 4:
            return 0xE0A848
        return 0x903050 if x < 4 or noise(x, y) > 0.9 else 0xB03C54

    return Canvas(16, 16, shader)


def front(seed: int, ornament: str = "") -> Canvas:
    def shader(x: int, y: int) -> int:
        course = y // 4
        along = (x + course % 2 * 4) % 16
        if y % 4 == 3 or along % 8 == 7:
            return 0x584458 if y == 15 else 0x785C68
        return ramp(BRICKS, 0.7 * noise(along // 8, course, seed) + (0.35 if y % 4 == 0 else 0))

    cell = Canvas(16, 16, shader)
    cell.stamp(4, 2, ornament, COLORS)
    return cell


def top(sides: int) -> Canvas:
    """Rock with a rim. The bits of `sides` are north, east, south and west."""

    def shader(x: int, y: int) -> int:
        depths = [y, 15 - x, 15 - y, x]
        depth = min((depths[side] for side in range(4) if sides >> side & 1), default=len(RIM))
        if depth < len(RIM):
            return RIM[-1] if depth and 7 in (x, y) else RIM[depth]
        if sides == 15:
            return RIM[1]  # The cap of a pillar.
        return ROCK if noise(x // 2, y // 2) < 0.93 else 0x1A152E

    return Canvas(16, 16, shader)


def decal(art: str) -> Canvas:
    cell = Canvas(16, 16)
    cell.stamp(4, 6, art, COLORS)
    return cell


def ground() -> Canvas:
    floors = [*map(floor, range(4)), carpet(), *map(decal, DECALS)]
    fronts = [front(0), front(1), front(2), front(0, BANNER), front(1, GRATE)]
    return sheet([floors + fronts, [top(sides) for sides in range(16)]])


def props() -> Canvas:
    def prop(art: str) -> Canvas:
        cell = Canvas(16, 32)
        cell.stamp(2, 30 - len(art.split()), art, COLORS)
        return cell.outlined(INK)

    return sheet([[prop(art) for art in PROPS]])
