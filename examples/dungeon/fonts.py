#!/usr/bin/env python3
"""Cuts the dungeon's two fonts down to the letters in words.rs.

usage: examples/dungeon/fonts.py NotoSansCJK-Regular.ttc NotoSansArabic-Regular.ttf

It needs `pyftsubset`, which comes with fontTools.
"""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
FONTS = HERE.parents[1] / "assets" / "dungeon" / "fonts"

if len(sys.argv) != 3:
    sys.exit(__doc__)
text = (HERE / "words.rs").read_text(encoding="utf-8")
letters = "".join(sorted({letter for letter in text if not letter.isascii()}))
for source, name in zip(sys.argv[1:], ["japanese.otf", "arabic.ttf"]):
    # The collection's first font has the Japanese forms. The names hold the copyright notice.
    options = ["--font-number=0", "--no-hinting", "--name-IDs=*", f"--text= {letters}"]
    subprocess.run(["pyftsubset", source, *options, f"--output-file={FONTS / name}"], check=True)
