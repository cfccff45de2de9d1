"""The dungeon's pictures."""

from pathlib import Path

from canvas import sheet
from clips import Clip, layout

from dungeon import actors, things, tiles

# These stay on their last frame.
ONCE = ("swing", "slash")


def write(folder: Path) -> None:
    (folder / "tiles.png").write_bytes(tiles.ground().png())
    (folder / "props.png").write_bytes(tiles.props().png())
    (folder / "items.png").write_bytes(things.items().png())

    # Each clip has a row of the sheet.
    rows = actors.clips() | things.clips()
    clips = [
        Clip(name, row, list(range(len(frames))), milliseconds, once=name.endswith(ONCE))
        for row, (name, (milliseconds, frames)) in enumerate(rows.items())
    ]
    picture = sheet([frames for _, frames in rows.values()])
    (folder / "sprites.png").write_bytes(picture.png())
    (folder / "sprites.json").write_text(layout("sprites.png", 32, 32, clips))
