"""The heroes, the keeper and the foes. All of them face right."""

import math

from canvas import INK, Canvas

from dungeon.palette import Clips, standing

CLOAKS = [(0xFF7A66, 0xC04058), (0x6EC8FF, 0x3C78C8)]
HEAD = """
    ....cccc....
    ..Ccccccc...
    .CCcccccccc.
    ..CccSsssss.
    ..Cccsskssk.
    ..CCcsskssk.
    ...CCSssss..
"""
BODY = """
    ...Cyyyyyc..
    .gCCcccccCs.
    .gCCcccccCy.
    .gCCBByBBCo.
    ..CCCccccC..
"""
LUNGE = """
    ...Cyyyyyc..
    ..CCccccccss
    .CCCcccccC..
    CCCCBByBBC..
    .CCCCccccC..
"""
LEGS = [
    "....B..B.... ....BB.BB...",
    "...B....B... ..BB.....BB.",
    ".....BB..... .....BBB....",
    "...BB...B... ........BB..",
]
FALLEN = """
    ..cccc..........
    .ccccccyCcccC...
    CccsssSyccccCCBB
    CCcskksyCCCCCC.B
"""
KEEPER = """
    ............yy
    ....cccc...yww
    ...cccccc..ywy
    ..Cccccccc..b.
    ..Ccsksksc..b.
    ..Ccssssscs.b.
    ..Ccwwwwwc.sb.
    .CCcwwwwwccsb.
    .CCccwwwccC.b.
    .CCcccwcccC.b.
    .CCcccccccC.b.
    .CCyyyyyyyC.b.
    .CCcccccccC.b.
    .CCcccccccC.b.
    CCCCcccccCCCb.
"""
BAT = [
    """
    pp..........pp
    Ppp..p..p..ppP
    PPpp.pppp.ppPP
    .PPppypyppPPP.
    ..P.PppppP.P..
    .....wPPw.....
    """,
    """
    .....p..p.....
    ..pp.pppp.pp..
    pppppypypppppp
    PPPPPppppPPPPP
    P.P..wPPw..P.P
    ..............
    """,
    """
    .....p..p.....
    .....pppp.....
    ...ppypyppp...
    ..pPPppppPPp..
    .pPP.wPPw.PPp.
    .PP........PP.
    """,
]
ROOST = ".p..p. .pppp. PPppPP PPppPP PPPPPP .PPPP."
SKELETON = """
    ...wwwww....
    ..wwwwwww...
    ..Wwkkwkk..g
    ..Wwkrwkr..g
    ..WWwwkww..g
    ...Wwkwkw..g
    .....W.....g
    ..WwwwwwW.YY
    ..W.kWk.WwwB
    ..w.www.....
    .....W......
    ....wWw.....
"""
BONES = "....wwww.... ...wkwkww... W..wwwwW..w. .WwWkwkWwW.. wW.WwwWW.Www"


def hero(name: str, cloak: tuple[int, int]) -> Clips:
    def pose(body: str, legs: int, lift: int = 0, lean: int = 0) -> Canvas:
        return standing(f"{HEAD} {body} {LEGS[legs]}", lift, lean, cloak)

    # It breathes by leaving out a row of its cloak.
    short = " ".join(BODY.split()[:1] + BODY.split()[2:])
    return {
        f"{name} stand": (450, [pose(BODY, 0), pose(short, 0)]),
        f"{name} walk": (95, [pose(BODY, step, step % 2) for step in (1, 2, 3, 0)]),
        f"{name} swing": (70, [pose(LUNGE, 1, 0, 2), pose(LUNGE, 1, 0, 1), pose(BODY, 0)]),
        f"{name} fallen": (100, [standing(FALLEN, cloak=cloak)]),
    }


def slime(width: float, height: float, lift: int, awake: bool = True) -> Canvas:
    cell = Canvas(32, 32)
    middle = 31 - lift - height
    cell.oval((16, middle), (width, height), [0x2C8858, 0x48B860, 0x48B860, 0x88E070, 0xD0FFA0])
    for x in (15, 18):
        cell.box(x, int(middle) - awake, 2 - awake, 1 + awake, INK)
    return cell.outlined()


def clips() -> Clips:
    old_cloak = (0x9C88D0, 0x64549C)
    bones = [leg.replace("B", "w") for leg in LEGS]
    hop = [(6.5, 3.5, 0), (5.5, 4.5, 0), (4.5, 5.5, 2), (5.0, 5.0, 3), (5.5, 4.5, 1), (6.0, 4.0, 0)]
    doze = [0.5 * math.sin(step * math.tau / 4) for step in range(4)]
    return {
        "slime move": (80, [slime(*shape) for shape in hop]),
        "slime sleep": (350, [slime(6 + swell, 3.5 - swell, 0, awake=False) for swell in doze]),
        "bat move": (70, [standing(BAT[step], 7 + step) for step in (0, 1, 2, 1)]),
        "bat sleep": (100, [standing(ROOST)]),
        "skeleton move": (140, [standing(f"{SKELETON} {bones[n]}", n % 2) for n in (1, 2, 3, 0)]),
        "skeleton sleep": (100, [standing(BONES)]),
        "keeper": (600, [standing(KEEPER, lift, cloak=old_cloak) for lift in (0, 0, 1)]),
        **hero("red", CLOAKS[0]),
        **hero("blue", CLOAKS[1]),
    }
