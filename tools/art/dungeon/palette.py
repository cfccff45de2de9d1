"""The colours, as they look in full light, and the cell that every sprite stands in."""

from canvas import INK, Canvas

# For each clip's name, the milliseconds of a frame and the frames.
Clips = dict[str, tuple[int, list[Canvas]]]

PALETTE = {
    "k": INK,
    "s": 0xFFD9B0,  # skin
    "S": 0xD99A78,
    "w": 0xFFFFF0,  # bone
    "W": 0xC9C0B0,
    "b": 0xB87848,  # wood
    "B": 0x7D4A34,
    "y": 0xFFD84A,  # gold
    "Y": 0xD8902C,
    "o": 0xFF8A2A,  # fire
    "r": 0xF04858,
    "R": 0xA82848,
    "g": 0xC0C4DC,  # steel and stone
    "G": 0x8488A8,
    "d": 0x545070,
    "p": 0xB484E8,  # bats
    "P": 0x7850B0,
    "a": 0xA0F4FF,  # the shrines' light
    "A": 0x48B0E0,
}


def standing(art: str, lift: int = 0, lean: int = 0, cloak: tuple[int, int] = (0, 0)) -> Canvas:
    """A picture in a cell of 32 pixels, with an outline, on the middle of the bottom edge."""
    rows = art.split()
    cell = Canvas(32, 32)
    palette = PALETTE | {"c": cloak[0], "C": cloak[1]}
    cell.stamp(16 - len(rows[0]) // 2 + lean, 31 - len(rows) - lift, art, palette)
    return cell.outlined()
