"""Writes binary glTF files."""

import json
import struct
from collections.abc import Sequence
from pathlib import Path

from shapes import Point, Shape

Json = dict[str, object]
# The node, the property, and a value for each of the evenly spaced keys.
Channel = tuple[int, str, Sequence[Sequence[float]]]

COMPONENT_TYPES = {"B": 5121, "H": 5123, "f": 5126}
SHAPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
MATT: Json = {"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.85}}


def linear(color: int) -> list[float]:
    """The channels of 0xRRGGBB in linear light, as glTF has them, and a solid alpha."""
    channels = [(color >> shift & 255) / 255 for shift in (16, 8, 0)]
    return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels] + [1]


class Glb:
    """A file in the making. Each method that adds something gives its number."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.lists: dict[str, list[Json]] = {}
        self.children: dict[int | None, list[int]] = {None: []}

    def add(self, name: str, item: Json) -> int:
        """Adds an item to one of the file's lists."""
        self.lists.setdefault(name, []).append(item)
        return len(self.lists[name]) - 1

    def accessor(self, kind: str, rows: Sequence[Sequence[float]], **more: object) -> int:
        """Adds rows of numbers, whose `kind` is a letter of the struct module."""
        numbers = [round(n, 4) + 0.0 if kind == "f" else round(n) for row in rows for n in row]
        packed = struct.pack(f"<{len(numbers)}{kind}", *numbers)
        place: Json = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)}
        self.data += packed + bytes(-len(packed) % 4)
        width = len(rows[0])
        stored = struct.unpack(f"<{len(numbers)}{kind}", packed)
        accessor: Json = {
            "bufferView": self.add("bufferViews", place),
            "componentType": COMPONENT_TYPES[kind],
            "count": len(rows),
            "type": SHAPES[width],
            "min": [min(stored[column::width]) for column in range(width)],
            "max": [max(stored[column::width]) for column in range(width)],
        }
        return self.add("accessors", accessor | more)

    def mesh(self, shape: Shape, material: Json = MATT, morph: Sequence[Point] = ()) -> int:
        """Adds a mesh. It has no normals, so the engine works them out."""
        colors = [[channel * 65535 for channel in linear(color)] for color in shape.colors]
        attributes = {
            "POSITION": self.accessor("f", shape.points),
            "COLOR_0": self.accessor("H", colors, normalized=True),
        }
        if shape.bones:
            attributes["JOINTS_0"] = self.accessor("B", [(a, b, 0, 0) for a, b, _ in shape.bones])
            weights = [(255 - round(t * 255), round(t * 255), 0, 0) for _, _, t in shape.bones]
            attributes["WEIGHTS_0"] = self.accessor("B", weights, normalized=True)
        primitive: Json = {
            "attributes": attributes,
            "indices": self.accessor("H", [[index] for index in shape.indices]),
            "material": self.add("materials", material),
        }
        if morph:
            primitive["targets"] = [{"POSITION": self.accessor("f", morph)}]
        return self.add("meshes", {"primitives": [primitive]})

    def node(self, name: str, at: Point = (0, 0, 0), parent: int | None = None, **more: int) -> int:
        """Adds a node, at a place as seen from its parent."""
        place = [round(number, 3) + 0.0 for number in at]
        number = self.add("nodes", {"name": name, "translation": place, **more})
        self.children.setdefault(parent, []).append(number)
        return number

    def clip(self, name: str, seconds: float, channels: Sequence[Channel]) -> int:
        """Adds an animation."""
        samplers, targets = [], []
        for index, (node, path, keys) in enumerate(channels):
            times = [[seconds * key / (len(keys) - 1)] for key in range(len(keys))]
            sampler = {"input": self.accessor("f", times), "output": self.accessor("f", keys)}
            samplers.append(sampler)
            targets.append({"sampler": index, "target": {"node": node, "path": path}})
        return self.add("animations", {"name": name, "samplers": samplers, "channels": targets})

    def save(self, path: Path) -> None:
        """Writes the file."""
        for parent, children in self.children.items():
            if parent is not None:
                self.lists["nodes"][parent]["children"] = children
        document = {
            "asset": {"version": "2.0", "generator": "examples/islands/art"},
            "scene": 0,
            "scenes": [{"nodes": self.children[None]}],
            "buffers": [{"byteLength": len(self.data)}],
            **self.lists,
        }
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.data), b"BIN\0") + self.data
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
