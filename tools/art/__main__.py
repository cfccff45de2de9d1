"""Paints the examples' pixel art into their asset folders: python3 -B tools/art"""

from pathlib import Path

import dungeon
import platformer

ASSETS = Path(__file__).resolve().parents[2] / "assets"

dungeon.write(ASSETS / "dungeon")
platformer.write(ASSETS / "platformer")
