"""Paints the sheets in assets/platformer: python3 -B examples/platformer/art"""

from pathlib import Path

import actors
import clips
import scenery
import terrain

FOLDER = Path(__file__).resolve().parents[3] / "assets" / "platformer"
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

for name, paint in SHEETS.items():
    (FOLDER / f"{name}.png").write_bytes(paint().png())
(FOLDER / "fox.json").write_text(clips.layout("fox.png", 32, 24, clips.FOX))
(FOLDER / "things.json").write_text(clips.layout("things.png", 16, 16, clips.THINGS))
