"""Chests, doors, shrines, fire, the sword's arc and what goes in the bag."""

import math

from canvas import INK, Canvas, noise, ramp, sheet

from dungeon.palette import PALETTE, Clips, standing

CHEST_BASE = "YbbbbYkYYbbbbY YbbbbbYYbbbbbY YBBBBBBBBBBBBY YbbbbbbbbbbbbY YYBBBBBBBBBBYY"
CHEST_SHUT = ".ybbbbbbbbbby. ybbbbbbbbbbbby yBBBBBBBBBBBBy ybbbbbyybbbbby yyyyyywyyyyyyy"
CHEST_OPEN = """
    .YYYYYYYYYYYY. YkBkkBkkBkkBkY YkBkkBkkBkkBkY YYYYYYYYYYYYYY
    ykkkkkkkkkkkky ykkkkkkkkkkkky ykkkkkkkkkkkky yyyyyyyyyyyyyy
"""
PLINTH = """
    ..gggggggg.. ..GGGGGGGG.. ...gGGGGd... ...gGddGd... ...gGGGGd... .gggggggggg. .GGGGGGGGdd.
"""
CRYSTAL = """
    .....cc..... ....cccC.... ...cwccCC... ...cwccCC... ...ccccCC... ....ccCC.... .....cC.....
"""
SCONCE = "GggggG .GGGG. ..bB.. ..bB.. ..dd.."
# In the order of `Item`, and then a full heart and an empty one.
ITEMS = [
    "...bb... ...BB... ..gaag.. ...aa... ..arra.. .arwrrR. arwrrrRa arrrrrRa .aRRRRa. ..aaaa..",
    "......yo .....W.y ....W... ..dGGd.. .dgGddd. dgGddddd dGdddddd dddddddd .dddddd. ..dddd..",
    "..yyyy.. .yw..yY. .yy..yY. ..yyYY.. ...yY... ...yY... ...yYyy. ...yY... ...yYyy. ...YY...",
    "...o.... ..oo..o. ..ooo... .ooyoo.. .oyyyoo. ooywyyor oyywwyor royyyyor .roooor. ..rrrr..",
    ".rr.rr. rwrrrrR rrrrrrR .rrrrR. ..rrR.. ...R...",
    ".dd.dd. ddddddd ddddddd .ddddd. ..ddd.. ...d...",
]
FIRE = [0xE04828, 0xFF8A2A, 0xFFD84A, 0xFFF8D8]


def flame(width: float, height: int, step: int) -> Canvas:
    """A tongue that narrows upwards, and sways most at its tip."""

    def shader(x: int, y: int) -> int | None:
        up = (31 - y) / height
        sway = 0.45 * width * up * math.sin(step * math.tau / 6 - up * 5)
        reach = width * min(1, 0.6 + 2.5 * up) * (1 - up**1.6)
        heat = 1 - abs(x + 0.5 - 16 - sway) / max(reach, 0.01) - 0.2 * up * noise(x, y, step)
        return ramp(FIRE, heat * (1.15 - up)) if heat > 0 else None

    return Canvas(32, 32, shader)


def slash(step: int) -> Canvas:
    """A crescent that points up from the pivot, and thins as it sweeps to the right."""

    def shader(x: int, y: int) -> int | None:
        across, up = x + 0.5 - 16, 32 - y - 0.5
        distance = math.hypot(across * 1.25, up)
        angle = math.atan2(across, up)
        start, end = [(-1.3, 0.3), (-1.1, 1.3), (0.0, 1.3)][step]
        along = (angle - start) / (end - start)
        thickness = (7, 8, 3)[step] * math.sin(math.pi * along**1.5) if 0 < along < 1 else 0
        if not 22 - thickness < distance < 22:
            return None
        return 0xFFFFFF if distance > 22 - thickness * 0.6 else 0xA8D8FF

    return Canvas(32, 32, shader)


def door() -> Canvas:
    def is_grain(x: int, y: int) -> bool:
        return x % 4 == 0 or noise(x, y // 5) > 0.9

    cell = Canvas(32, 32)
    cell.box(0, 6, 32, 26, lambda x, y: PALETTE["B" if is_grain(x, y) else "b"])
    for y in (11, 25):
        cell.box(0, y, 32, 3, lambda x, _: PALETTE["G"])
        cell.box(0, y + 1, 32, 1, lambda x, _: PALETTE["g" if x % 4 == 2 else "G"])
    cell.box(0, 5, 32, 2, INK)
    cell.box(15, 6, 2, 26, INK)
    cell.stamp(12, 15, ".yyyyyy. yyykkyyY yyykkyyY yyyykyyY yyykkyyY .YYYYYY.", PALETTE)
    return cell


def hearth() -> Canvas:
    cell = Canvas(32, 32)
    cell.oval((16, 25), (14, 6), [PALETTE["d"], PALETTE["d"], PALETTE["G"]])
    cell.oval((16, 21), (14, 6), [PALETTE["G"], PALETTE["g"], PALETTE["g"]])
    cell.oval((16, 21), (10.5, 3.8), [PALETTE["d"], INK, INK])
    cell.stroke((10, 22), (21, 18), 1.2, PALETTE["B"])
    cell.stroke((12, 18), (22, 22), 1.2, PALETTE["b"])
    return cell.outlined()


def shrine(lift: int, colors: tuple[int, int]) -> Canvas:
    cell = standing(PLINTH)
    cell.paste(0, 0, standing(CRYSTAL, 7 + lift, cloak=colors))
    return cell


def clips() -> Clips:
    lit = (PALETTE["a"], PALETTE["A"])
    return {
        "chest": (100, [standing(f"{CHEST_SHUT} {CHEST_BASE}")]),
        "chest open": (100, [standing(f"{CHEST_OPEN} {CHEST_BASE}")]),
        "door": (100, [door()]),
        "shrine": (100, [shrine(0, (PALETTE["G"], PALETTE["d"]))]),
        "shrine lit": (220, [shrine(lift, lit) for lift in (2, 3, 4, 3)]),
        "hearth": (100, [hearth()]),
        "sconce": (100, [standing(SCONCE)]),
        "flame": (85, [flame(3.2, 10, step) for step in range(6)]),
        "blaze": (85, [flame(10, 30, step) for step in range(6)]),
        "slash": (50, [slash(step) for step in range(3)]),
    }


def items() -> Canvas:
    def icon(art: str) -> Canvas:
        rows = art.split()
        cell = Canvas(12, 12)
        cell.stamp(2, 6 - len(rows) // 2, art, PALETTE)
        return cell.outlined()

    return sheet([[icon(art) for art in ITEMS]])
