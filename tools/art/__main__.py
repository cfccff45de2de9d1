"""Writes the examples' pixel art and sounds into their asset folders: python3 -B tools/art"""

from pathlib import Path

import dungeon
import lessons
import platformer

ASSETS = Path(__file__).resolve().parents[2] / "assets"

dungeon.write(ASSETS / "dungeon")
lessons.write(ASSETS / "lessons")
platformer.write(ASSETS / "platformer")
