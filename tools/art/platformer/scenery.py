"""Trees, the fox's home, and the distance. The distance repeats from left to right."""

import math

from canvas import Canvas, noise, ramp, sheet

WIDE = 480


def tree(seed: int, leaves: list[int]) -> Canvas:
    art = Canvas(64, 80)
    for end, radius in [((32, 30), 3.0), ((20, 40), 1.5), ((44, 38), 1.5)]:
        art.stroke((32, 60), end, radius, 0x5E3A48)
    art.stroke((31, 79), (32, 58), 3.4, 0x5E3A48)
    art.stroke((27, 80), (36, 80), 2.5, 0x5E3A48)
    art.stroke((33.5, 78), (34, 50), 0.9, 0x8E5A50)
    art.oval((32, 30), (24, 19), leaves[:1])
    for clump in range(70):
        # A sunflower's spiral spreads the clumps evenly, from the outside in.
        reach, angle = math.sqrt(1 - clump / 70), clump * 2.4 + seed
        u, v = reach * math.cos(angle), reach * math.sin(angle)
        size = 4 + 3 * noise(clump, seed)
        light = max(0, min(2, round(1.1 + 0.5 * u - 1.2 * v)))
        shades = [
            leaves[light],
            leaves[light + 1],
            leaves[light + 1],
            leaves[light + 2],
        ]
        art.oval((32 + 23 * u, 29 + 19 * v), (size, size * 0.8), shades)
    return art.outlined(0x2F2A48)


def trees() -> Canvas:
    green = [0x24544E, 0x2F7850, 0x4AA055, 0x7CCB52, 0xC4EE72]
    blossom = [0x7A3A6A, 0xB04E82, 0xE0749A, 0xF8A2B4, 0xFFD6D0]
    amber = [0x7A3A44, 0xB4523C, 0xE07C3A, 0xF5AC48, 0xFFDE80]
    return sheet([[tree(1, green), tree(2, blossom), tree(3, amber)]])


def home() -> Canvas:
    art = Canvas(80, 72)
    art.box(54, 6, 8, 22, lambda x, y: 0x6A5E8C if y % 4 == 0 or x < 56 else 0x9488B4)
    art.box(12, 36, 56, 36, lambda x, y: 0xC8A898 if y < 44 else 0xF6E2C0)
    art.box(
        12, 67, 56, 5, lambda x, y: ramp([0x6A5E8C, 0x9488B4], noise(x // 4, y // 2))
    )
    for x in (12, 66):
        art.box(x, 36, 2, 31, 0x74444A)

    def roof(x: int, y: int) -> int | None:
        if abs(x - 39.5) > 14 + (y - 12) * 0.85:
            return None
        seam = y % 4 == 3 or (x + y // 4 * 3) % 6 == 0
        return 0x8E2F4A if seam else 0xF07A62 if y % 4 == 0 else 0xD04E52

    art.box(0, 12, 80, 28, roof)
    for grow, color in [(2, 0x74444A), (0, 0xFFC24A), (-3, 0xFFF0B0)]:
        art.oval((40, 55), (7 + grow, 7 + grow), [color])
        art.box(33 - grow, 55, 14 + 2 * grow, 17, color)
    for x in (22, 58):
        art.oval((x, 53), (5.5, 5.5), [0x74444A])
        art.oval((x, 53), (4, 4), [0xFFC24A, 0xFFF0B0])
        art.box(x - 4, 53, 8, 1, 0x74444A)
        art.box(x, 49, 1, 8, 0x74444A)
    return art.outlined()


def clouds() -> Canvas:
    art = Canvas(WIDE, 110)
    for x, y, span in [(60, 50, 46), (190, 92, 32), (300, 34, 56), (420, 78, 38)]:
        cloud = Canvas(WIDE, y)
        for puff in range(12):
            along = (puff * 5 % 12 - 5.5) / 6
            size = span * (0.08 + 0.2 * (1 - abs(along)) + 0.06 * noise(puff, x))
            shades = [0xE8A8C0, 0xF8C4C8, 0xFFE2D8, 0xFFF2E4]
            cloud.oval((x + along * span, y - size * 0.4), (size * 1.4, size), shades)
        art.paste(0, 0, cloud)
    return art


def mountains() -> Canvas:
    art = Canvas(WIDE, 150)
    for peak, top in [(150, 34), (400, 28), (60, 6), (290, 14), (215, 56), (470, 62)]:

        def shader(x: int, y: int, peak: int = peak, top: int = top) -> int | None:
            across, down = (x - peak + WIDE // 2) % WIDE - WIDE // 2, y - top
            if down < abs(across) * 0.85 + 2 * math.sin(across / 5) * math.sin(
                across / 13
            ):
                return None
            lit = (
                across > 3 * math.sin(down / 4) + 5 * math.sin(down / 11) - down * 0.12
            )
            if y < 44 + 4 * math.sin(x / 2.3) + 4 * math.sin(x / 5.1):
                return 0xFFE2D8 if lit else 0xC4AEDC
            return 0xB88CC0 if lit else 0x977EBC

        art.box(0, 0, WIDE, 150, shader)
    return art


def woods(seed: int, count: int, tallest: int, color: int, lit: int) -> Canvas:
    def hill(x: float) -> float:
        turn = x / WIDE * math.tau
        return 64 + 11 * math.sin(2 * turn + seed) + 6 * math.sin(5 * turn + 2 * seed)

    art = Canvas(WIDE, 96, lambda x, y: color if y > hill(x) else None)
    for pine in range(count):
        x = int((pine + noise(pine, 0, seed)) * WIDE / count)
        height = int(tallest * (0.45 + 0.55 * noise(pine, 1, seed)))
        for down in range(height + 4):
            half, y = int(down * 0.2 + down % 5 * 0.45), int(hill(x)) - height + down
            for left in (x - half - WIDE, x - half, x - half + WIDE):
                art.box(left, y, 2 * half + 1, 1, color)
                if down < height * 0.7:
                    art.box(left + half + half // 2, y, half - half // 2 + 1, 1, lit)
    return art


def far_woods() -> Canvas:
    return woods(1, 70, 22, 0x7468AA, 0x8876B4)


def near_woods() -> Canvas:
    return woods(3, 34, 44, 0x4C4C88, 0x5C5C98)
