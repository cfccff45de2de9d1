"""The layout of a sprite sheet, in the JSON that Aseprite exports."""

import json
from typing import NamedTuple


class Clip(NamedTuple):
    name: str
    row: int
    columns: list[int]
    milliseconds: int
    once: bool = False


def layout(image: str, width: int, height: int, clips: list[Clip]) -> str:
    """Every frame stands on the middle of its bottom edge."""
    frames: list[object] = []
    tags: list[object] = []
    for clip in clips:
        span = {"from": len(frames), "to": len(frames) + len(clip.columns) - 1}
        repeat = {"repeat": "1"} if clip.once else {}
        tags.append({"name": clip.name, **span, "direction": "forward", **repeat})
        for step, column in enumerate(clip.columns):
            box = {"x": column * width, "y": clip.row * height, "w": width, "h": height}
            name = f"{clip.name} {step}"
            frames.append({"filename": name, "frame": box, "duration": clip.milliseconds})
    bounds = {"x": 0, "y": 0, "w": width, "h": height}
    key = {"frame": 0, "bounds": bounds, "pivot": {"x": width // 2, "y": height}}
    slices: list[object] = [{"name": "pivot", "keys": [key]}]

    def lines(items: list[object]) -> str:
        return "[\n" + ",\n".join(f"  {json.dumps(item)}" for item in items) + "\n ]"

    meta = f'"image": "{image}",\n "frameTags": {lines(tags)},\n "slices": {lines(slices)}'
    return f'{{"frames": {lines(frames)},\n"meta": {{\n {meta}\n}}}}\n'
