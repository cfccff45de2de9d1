"""The hero, a rabbit who faces z, and the things that she touches."""

import math
from collections.abc import Callable

from glb import Channel, Glb, Json, linear
from shapes import Point, Shape, add, around, ball, lathe

FUR, SHADE, PINK, COAT, SCARF = 0xFFFAF2, 0xE6D8D0, 0xFF9FB0, 0x3D7BE0, 0xF0483E
# Each bone's parent, and its place in the model.
BONES: dict[str, tuple[str | None, Point]] = {
    "hips": (None, (0, 0.5, 0)),
    "head": ("hips", (0, 0.72, 0)),
    "left ear": ("head", (0.12, 1.15, -0.02)),
    "right ear": ("head", (-0.12, 1.15, -0.02)),
    "left arm": ("hips", (0.24, 0.62, 0)),
    "right arm": ("hips", (-0.24, 0.62, 0)),
    "left leg": ("hips", (0.13, 0.3, 0)),
    "right leg": ("hips", (-0.13, 0.3, 0)),
}
JOINT = {name: number for number, name in enumerate(BONES)}
EYE_HEIGHT = 0.98
GOLD: Json = {
    "pbrMetallicRoughness": {"metallicFactor": 0.85, "roughnessFactor": 0.35},
    "emissiveFactor": [channel * 0.3 for channel in linear(0xFFB020)[:3]],
}
# How a bone is turned: forwards about x, and then outwards about z, in radians.
Turn = tuple[float, float]


def rabbit() -> tuple[Shape, list[Point]]:
    """The skinned body, and the morph target that shuts its eyes."""
    body = Shape()

    def part(shape: Shape, at: Point, bone: str) -> None:
        parent, root = BONES[bone]
        for _, y, _ in shape.points:
            # An ear bends: its foot stays with the head.
            share = min(max((y + at[1] - root[1]) / 0.3, 0), 1) if "ear" in bone else 1
            shape.bones.append((JOINT[parent or bone], JOINT[bone], share))
        body.put(shape, at)

    for side in (1, -1):
        part(ball((0.04, 0.062, 0.03), 0x2A2438), (side * 0.125, EYE_HEIGHT, 0.245), "head")
        part(ball((0.014, 0.018, 0.01), 0xFFFFFF, sides=6), (side * 0.135, 1.005, 0.27), "head")
    blink: list[Point] = [(0, (EYE_HEIGHT - y) * 0.88, 0) for _, y, _ in body.points]

    part(ball((0.27, 0.3, 0.24), COAT, 0x2C58B0, 16), (0, 0.47, 0), "hips")
    part(ball((0.11, 0.11, 0.11), FUR, SHADE), (0, 0.35, -0.27), "hips")
    part(ball((0.25, 0.07, 0.23), SCARF), (0, 0.71, 0), "hips")
    part(ball((0.07, 0.15, 0.035), SCARF), (0.08, 0.6, -0.24), "hips")
    part(ball((0.32, 0.27, 0.28), FUR, SHADE, 20), (0, 0.95, 0), "head")
    part(ball((0.04, 0.028, 0.03), PINK, sides=10), (0, 0.91, 0.28), "head")
    for side, name in ((1, "left"), (-1, "right")):
        part(ball((0.055, 0.035, 0.03), PINK, sides=10), (side * 0.2, 0.88, 0.195), "head")
        part(ball((0.085, 0.29, 0.05), FUR, sides=16), (side * 0.13, 1.4, -0.02), f"{name} ear")
        part(ball((0.05, 0.2, 0.03), PINK), (side * 0.13, 1.42, 0.012), f"{name} ear")
        part(ball((0.07, 0.16, 0.07), FUR, SHADE), (side * 0.28, 0.5, 0), f"{name} arm")
        part(ball((0.085, 0.15, 0.085), 0x2C58B0), (side * 0.13, 0.22, 0), f"{name} leg")
        part(ball((0.1, 0.07, 0.17), FUR, SHADE), (side * 0.13, 0.07, 0.06), f"{name} leg")
    return body, blink + [(0, 0, 0)] * (len(body.points) - len(blink))


def quaternion(forwards: float, outwards: float) -> tuple[float, float, float, float]:
    """A turn about x, and then one about z."""
    sx, cx = math.sin(forwards / 2), math.cos(forwards / 2)
    sz, cz = math.sin(outwards / 2), math.cos(outwards / 2)
    return (cz * sx, sz * sx, sz * cx, cz * cx)


def hero() -> Glb:
    """The rabbit, with her clips."""
    file = Glb()
    for name, (parent, at) in BONES.items():
        x, y, z = BONES[parent][1] if parent else (0, 0, 0)
        file.node(name, add(at, (-x, -y, -z)), JOINT[parent] if parent else None)
    binds = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1] for _, (x, y, z) in BONES.values()]
    joints: Json = {"joints": [*JOINT.values()], "inverseBindMatrices": file.accessor("f", binds)}
    shape, blink = rabbit()
    body = file.node("body", mesh=file.mesh(shape, morph=blink), skin=file.add("skins", joints))

    def clip(
        name: str,
        seconds: float,
        lift: Callable[[float], float],
        **limbs: Callable[[float, int], Turn],
    ) -> None:
        """Each function gets an angle that goes round once, and a limb's also 1 for left or -1."""
        angles = [math.tau * key / 16 for key in range(17)]
        channels: list[Channel] = [(0, "translation", [(0, 0.5 + lift(a), 0) for a in angles])]
        for bone, joint in JOINT.items():
            side = -1 if bone.startswith("right") else 1
            if turn := limbs.get(bone.split()[-1]):
                turns = [turn(angle, side) for angle in angles]
                channels.append((joint, "rotation", [quaternion(x, z * side) for x, z in turns]))
        if name == "idle":
            channels.append((body, "weights", [[float(key == 20)] for key in range(25)]))
        file.clip(name, seconds, channels)

    sin, cos = math.sin, math.cos
    clip(
        "idle",
        2.4,
        lambda a: 0.012 * sin(2 * a),
        head=lambda a, _: (0.03 * sin(2 * a), 0.07 * sin(a)),
        ear=lambda a, side: (0.15 * sin(a + side), -0.15 + 0.06 * sin(2 * a)),
        arm=lambda a, _: (0, 0.25 + 0.05 * sin(2 * a)),
    )
    clip(
        "run",
        0.44,
        lambda a: 0.04 - 0.05 * cos(2 * a),
        hips=lambda a, _: (0.22, 0.06 * sin(a)),
        head=lambda a, _: (-0.12, -0.05 * sin(a)),
        ear=lambda a, _: (-0.75 + 0.25 * sin(2 * a), -0.2),
        arm=lambda a, side: (1.1 * sin(a) * side, 0.4),
        leg=lambda a, side: (-0.1 - 1.1 * sin(a) * side, 0),
    )
    clip(
        "jump",
        0.5,
        lambda _: 0,
        ear=lambda a, _: (-1.1 + 0.1 * sin(a), -0.3),
        arm=lambda _, side: (-0.4 * side, 1.4 + 0.9 * side),
        leg=lambda _, side: (0.1 + 0.7 * side, 0),
    )
    clip(
        "flip",
        0.4,
        lambda _: 0.15,
        hips=lambda a, _: (a, 0),
        ear=lambda *_: (-1.2, -0.3),
        arm=lambda *_: (-1.0, 0.5),
        leg=lambda *_: (-1.0, 0),
    )
    clip(
        "fall",
        0.35,
        lambda _: 0,
        ear=lambda a, side: (0.2 * sin(a) * side, -0.45),
        arm=lambda a, _: (0, 1.8 + 0.35 * sin(a)),
        leg=lambda a, side: (0.4 * sin(a) * side, 0.2),
    )
    clip(
        "cheer",
        0.6,
        lambda a: 0.35 * sin(a / 2),
        ear=lambda a, _: (0, -0.4 - 0.35 * cos(a)),
        arm=lambda a, _: (0, 2.0 - 0.5 * cos(a)),
        leg=lambda a, _: (0, 0.2 - 0.2 * cos(a)),
    )
    return file


def prop(shape: Shape, material: Json) -> Glb:
    """A file with one mesh."""
    file = Glb()
    file.node("prop", mesh=file.mesh(shape, material))
    return file


def coin() -> Glb:
    """A disc with a raised rim, which faces z."""
    half = [(0.0, 0.04, 0xFFC233), (0.24, 0.04, 0xF0A020), (0.28, 0.08, 0xFFD95A)]
    half.append((0.37, 0.08, 0xFFD95A))
    rings = [(radius, -y, color) for radius, y, color in half] + half[::-1]
    return prop(lathe(rings, 20).bent(lambda x, y, z: (x, -z, y)), GOLD)


def star() -> Glb:
    """The goal, which faces z."""
    shape = Shape()
    rim = [around(0.45 if i % 2 else 0.95, math.tau * i / 10) for i in range(10)]
    for i in range(10):
        shape.face([rim[i - 1], rim[i], (0, 0.3, 0)], [0xFFD040] * 3)
        shape.face([rim[i], rim[i - 1], (0, -0.3, 0)], [0xFFD040] * 3)
    return prop(shape.bent(lambda x, y, z: (-x, z, y)), GOLD)


def mushroom() -> Glb:
    """A spring, which wobbles when it is jumped on."""
    shape = lathe([(0.36, 0, 0xD8C8B0), (0.27, 0.45, 0xFFF4DE)], 12)
    cap = [(0.0, 0.35, 0xC8B098), (0.88, 0.33, 0xE8D0B8), (0.95, 0.42, 0xD83030)]
    cap += [(0.84, 0.62, 0xF04038), (0.58, 0.8, 0xFF5545), (0.28, 0.88, 0xFF6050)]
    shape.put(lathe([*cap, (0, 0.9, 0xFF6050)], 18))
    for spot in range(9):
        at = around(0.72, spot * math.tau / 6, 0.68) if spot < 6 else around(0.3, spot * 2.1, 0.85)
        shape.put(ball((0.14, 0.07, 0.14), 0xFFFFFF, sides=10), at)
    file = prop(shape, {"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.4}})
    squash = [0.5 * math.sin(key * math.pi / 3) * (1 - key / 18) ** 2 for key in range(19)]
    file.clip("hit", 0.7, [(0, "scale", [(1 + s / 2, 1 - s, 1 + s / 2) for s in squash])])
    return file
