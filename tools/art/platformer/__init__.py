"""The platformer's pictures."""

from pathlib import Path

from clips import Clip, layout

from platformer import actors, scenery, terrain

SHEETS = {
    "fox": actors.fox,
    "things": actors.things,
    "tiles": terrain.tiles,
    "trees": scenery.trees,
    "home": scenery.home,
    "clouds": scenery.clouds,
    "mountains": scenery.mountains,
    "far-woods": scenery.far_woods,
    "near-woods": scenery.near_woods,
}
FOX = [
    Clip("stand", 0, list(range(8)), 200),
    Clip("run", 1, list(range(8)), 56),
    Clip("rise", 2, [0], 100),
    Clip("fall", 2, [1], 100),
    Clip("cheer", 2, [1, 2], 200),
]
THINGS = [
    Clip("gem", 0, list(range(8)), 100),
    Clip("beetle", 1, list(range(4)), 125),
    Clip("spring", 2, [1, 2, 3, 0], 71, once=True),
    Clip("lantern", 3, [0], 100),
    Clip("lit", 3, [1], 100),
    Clip("post", 3, [2], 100),
]


def write(folder: Path) -> None:
    for name, paint in SHEETS.items():
        (folder / f"{name}.png").write_bytes(paint().png())
    (folder / "fox.json").write_text(layout("fox.png", 32, 24, FOX))
    (folder / "things.json").write_text(layout("things.png", 16, 16, THINGS))
