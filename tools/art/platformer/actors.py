"""What moves: the fox, and the things that it meets."""

import math

from canvas import INK, Canvas, Point, sheet

FUR, SHADE, CREAM, PAW, SCARF = 0xF58A3C, 0xC85A32, 0xFFF1DC, 0x5A2E3A, 0x3FD0C9
COAT = {"o": FUR, "s": SHADE, "w": CREAM, "k": INK, "p": PAW, "l": 0xFFB060}
HEAD = """
    .p....p.....
    .po...pp....
    .owo..sso...
    .owoolllo...
    .oooooolll..
    soookookoo..
    soookookoooo
    wwoooooowwwk
    .wwwwwwwwww.
    ...wwwwww...
"""
BLINK = HEAD.replace("soookookoo..", "sooooooooo..")


def pose(bob: int, feet: tuple[Point, Point], tail: float, head: str = HEAD) -> Canvas:
    """The fox, facing right. `feet` are the far and the near one, from where they rest."""
    art = Canvas(32, 24)
    hip = (16.0, 18.5 + bob)
    far, near = ((16 + x, 22 + y) for x, y in feet)
    art.stroke(hip, far, 1.1, SHADE)
    art.oval((far[0] + 0.5, far[1]), (1.8, 1.1), [PAW])
    for step, radius in enumerate([1.3, 1.7, 2.2, 2.6, 2.7, 2.5, 2.0, 1.3]):
        center = (13 - step * 1.15, 18 + bob - tail * (step / 7) ** 1.7)
        art.oval(center, (radius, radius), [CREAM] if step > 5 else [SHADE, FUR, FUR])
    art.oval((16, 16.5 + bob), (3.6, 3.8), [SHADE, FUR, FUR])
    art.oval((17.6, 17 + bob), (1.8, 2.6), [CREAM])
    art.stroke(hip, near, 1.2, FUR)
    art.oval((near[0] + 0.5, near[1]), (1.8, 1.1), [PAW])
    art.oval((15.5 - feet[1][0] * 0.7, 16.5 + bob), (1.2, 1.2), [PAW])
    art.stamp(11, 3 + bob, head, COAT)
    art.box(12, 13 + bob, 8, 1, SCARF)
    art.stroke((13, 13.5 + bob), (9.5, 13 + bob - feet[1][1] * 0.6), 0.9, SCARF)
    return art.outlined()


def fox() -> Canvas:
    """Rows: standing; running; rising, falling and cheering."""
    rest = ((2.0, 0.0), (-2.0, 0.0))
    breaths = [(0, 3), (0, 4), (1, 5), (1, 4)] * 2
    standing = [
        pose(bob, rest, tail, BLINK if frame == 7 else HEAD)
        for frame, (bob, tail) in enumerate(breaths)
    ]

    def foot(angle: float) -> Point:
        return 4.2 * math.cos(angle), min(0, 2.8 * math.sin(angle))

    angles = [frame * math.tau / 8 for frame in range(8)]
    running = [
        pose(-(frame % 4 < 2), (foot(a + math.pi), foot(a)), 2 + 2 * math.sin(2 * a))
        for frame, a in enumerate(angles)
    ]
    rising = pose(-1, ((4, -3), (-3, 0)), -3)
    falling = pose(-1, ((3, 0), (-4, -2)), 7)
    return sheet([standing, running, [rising, falling, pose(0, rest, 7, BLINK)]])


def gem(frame: int) -> Canvas:
    facets = [0xFFF6C2, 0xFFD84A, 0xF5A623, 0xFFD84A]

    def shader(x: int, y: int) -> int | None:
        half = min(y + 0.5, 5, (13.2 - y) * 0.75)
        if y < 2 or abs(x - 7.5) > half:
            return None
        facet = int(math.asin((x - 7.5) / half) * 1.3 + frame / 2 + 8)
        return 0xFFFFFF if y == 5 and facet % 2 == 0 else facets[(facet + (y < 5)) % 4]

    return Canvas(16, 16, shader).outlined(0x8A4520)


def beetle(frame: int) -> Canvas:
    art, bob = Canvas(16, 16), frame % 2
    art.oval((12.5, 11.5), (2.6, 2.4), [0x4A3560])
    art.oval((7, 10 + bob * 0.5), (5.8, 4.6), [0x8E2452, 0xD63A5E, 0xD63A5E, 0xFF8A8A])
    art.stamp(3, 8 + bob, "...k.... k.....k. ...k....", {"k": 0x5A1A40})
    art.stamp(13, 7, ".w .w .. w. w.", {"w": CREAM})
    art = art.outlined()
    for leg in range(3):
        art.box(3 + leg * 4 + [0, 1, 0, -1][(frame + leg * 2) % 4], 14, 2, 2, INK)
    return art


def spring(height: int) -> Canvas:
    """A toadstool."""
    art, top = Canvas(16, 16), 16 - height
    art.box(6, top + 4, 4, height, CREAM)
    art.box(6, top + 4, 1, height, 0xD8B8A8)
    cap = "....bbllll.... ..bwwbbbllwl.. .bbwwbbbbbbbl. dbbbbbbwwbbbbb .dddddddddddd."
    art.stamp(1, top, cap, {"b": 0x4F8CFF, "l": 0x8FC0FF, "d": 0x3A55C0, "w": CREAM})
    return art.outlined()


def lantern(glass: int, flame: int) -> Canvas:
    art = Canvas(16, 16)
    body = "...mm... ..mmmm.. mmmmmmmm .mggggm. .mgffgm. .mgffgm. .mggggm. .mmmmmm."
    art.stamp(4, 1, body, {"m": 0x5C4A72, "g": glass, "f": flame})
    art.stamp(7, 9, "ml " * 7, {"m": 0x5C4A72, "l": 0x8672A0})
    return art.outlined()


def things() -> Canvas:
    """Rows: a gem; a beetle; a spring; a lantern out and lit, and more of its post."""
    post = Canvas(16, 16)
    post.stamp(7, 0, "ml " * 14, {"m": 0x5C4A72, "l": 0x8672A0})
    post.box(6, 13, 4, 3, 0x5C4A72)
    lamps = [lantern(0x39304F, 0x463C5E), lantern(0xFFC24A, 0xFFF8D8), post.outlined()]
    return sheet(
        [
            [gem(frame) for frame in range(8)],
            [beetle(frame) for frame in range(4)],
            [spring(height) for height in (10, 7, 15, 12)],
            lamps,
        ]
    )
