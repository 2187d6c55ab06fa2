"""Draws the sheet of graphs/sprite-hero.json, and a larger copy for the docs. Run it from the repository's root.

usage: draw_sheet.py [--check]   with --check it writes nothing, and fails unless the files hold these pixels
"""

import struct
import sys
import zlib
from pathlib import Path

Point = tuple[int, int]
Colour = tuple[int, ...]  # red, green, blue and alpha
Pixels = dict[Point, Colour]
Image = list[list[Colour]]

WIDTH, HEIGHT = 40, 32  # of a frame
FEET = (20, 26)  # the sheet's pivot; all places below count from it
CLEAR, OUTLINE, SHADOW = (0, 0, 0, 0), (43, 30, 56, 255), (20, 16, 40, 70)
COLOURS = {
    letter: tuple(bytes.fromhex(colour + "ff"))
    for letter, colour in {
        "h": "b5532a", "H": "e58a44", "d": "8a3a26",  # hair
        "s": "ffd3a5", "c": "f5a08a", "e": "2b1e38",  # skin, cheeks and eyes
        "t": "3f74d1", "T": "2c4f9e", "r": "e23d4b",  # tunic and scarf
        "b": "74492f", "g": "ffcf4a", "w": "f4f8ff", "W": "a9c1e0",  # leather, gold and steel
    }.items()
}

HEADS = {
    "right": "..hhhhhh.. .hHHHhhhhh hhHhhhhhhh hhhhhhhshh dhhhssssss dhsssesses ddsssesses .ddscssss.",
    "up": "..hhhhhh.. .hHHHhhhh. hhHhhhhhhh hhhhhhhhhh hhhhhhhhhh dhhhhhhhhd sdhhdhhdds .dddddddd.",
    "down": "..hhhhhh.. .hHHHhhhh. hhHhhhhhhh hhhshhhshh dhsssssshd dssessessd sssessesss .scsssscs.",
}
BODIES = {
    "right": "rrrrrr Tttttt Tttttt bbbbgb Tttttt",
    "up": "rrrrrr ttrrtT tttrtT bbbbbb tttttT",
    "down": "rrrrrr tttrtT tttttT bbggbb tttttT",
}
AHEAD = {"right": (1, 0), "up": (0, -1), "down": (0, 1)}


def part(rows: str, left: int, top: int) -> Pixels:
    """Rows of letters, with spaces between the rows, as colours by place."""
    return {
        (left + x, top + y): COLOURS[letter]
        for y, row in enumerate(rows.split())
        for x, letter in enumerate(row)
        if letter != "."
    }


def outlined(pixels: Pixels) -> Pixels:
    edge: Pixels = {(x + dx, y + dy): OUTLINE for x, y in pixels for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))}
    return edge | pixels


def shadow() -> Pixels:
    return {(x, y): SHADOW for x in range(-7, 7) for y in range(-2, 3) if ((x + 0.5) / 7) ** 2 + (y / 2.4) ** 2 < 1}


def legs(view: str, stride: int) -> Pixels:
    """`stride` is from -1 to 1, and says which foot is ahead."""
    if view != "right":
        return part("TT bb", -3, -3 - (stride > 0)) | part("TT bb", 1, -3 - (stride < 0))
    if stride > 0:
        return part("bT b.", -5, -4) | part("TT. .bb", 2, -3)
    return part(".TT bb.", -5, -3) | part("TTb ..b", 2, -4) if stride < 0 else part("TT.TT bb.bb", -3, -3)


def sword(hand: Point, direction: Point, length: int) -> Pixels:
    (x, y), (dx, dy) = hand, direction
    shine = (0, 1) if dx else (1, 0)
    blade = [(x + dx * i, y + dy * i) for i in range(2, length)]
    guard = [(x + dx - dy * i, y + dy + dx * i) for i in (-1, 0, 1)]
    return outlined(
        {(a + shine[0], b + shine[1]): COLOURS["W"] for a, b in blade[:-1]}
        | dict.fromkeys(blade, COLOURS["w"])
        | dict.fromkeys(guard, COLOURS["g"])
        | {hand: COLOURS["s"]}
    )


def swoosh(view: str, thickness: int) -> Pixels:
    """A crescent ahead of the body."""
    (dx, dy), (centre_x, centre_y) = AHEAD[view], {"right": (5, -8), "up": (0, -13), "down": (0, -6)}[view]
    return {
        (centre_x + x, centre_y + y): COLOURS["w" if thickness > 1 else "W"]
        for x in range(-11, 12)
        for y in range(-11, 12)
        if x * dx + y * dy > 3 and x * x + y * y < 128 <= (x + dx * thickness) ** 2 + (y + dy * thickness) ** 2
    }


def figure(view: str, bob: int = 0, stride: int = 0, lean: int = 0, blink: bool = False) -> Pixels:
    head = HEADS[view].replace("e", "s", 2) if blink else HEADS[view]
    x = lean if view == "right" else 0
    y = bob + (lean * AHEAD[view][1])
    body = legs(view, stride) | part(BODIES[view], x // 2 - 3, bob - 8) | part(head, x - 5, y - 16)
    if view == "right":
        return outlined(body | part("rrr r.." if stride else "..r .r.", x // 2 - 6, bob - 8)) | part(
            "s", -1 - 2 * stride, bob - 6
        )
    return outlined(body | part("t s", -4, bob - 7 - stride) | part("T s", 3, bob - 7 + stride))


def idle(view: str, step: int) -> Pixels:
    return figure(view, bob=(0, 1, 1, 0)[step], blink=step == 2)


def run(view: str, step: int) -> Pixels:
    return figure(view, bob=(0, -1, 0, -1)[step], stride=(1, 0, -1, 0)[step], lean=view == "right")


# For each step of the attack: where the hand is, and where the blade points.
SWINGS = {
    "right": [((-6, -10), (-1, -1)), ((6, -9), (1, -1)), ((6, -6), (1, 0)), ((4, -5), (1, 1))],
    "up": [((5, -7), (1, 0)), ((5, -13), (1, -1)), ((0, -15), (0, -1)), ((-6, -12), (-1, -1))],
    "down": [((-6, -9), (-1, -1)), ((-4, -5), (-1, 1)), ((-1, -5), (0, 1)), ((4, -5), (1, 1))],
}


def attack(view: str, step: int) -> Pixels:
    body = figure(view, stride=(-1, 0, 1, 1)[step], lean=(-1, 0, 1, 0)[step])
    weapon = (swoosh(view, 7 - 2 * step) if step >= 2 else {}) | sword(*SWINGS[view][step], 9 if step == 2 else 7)
    return weapon | body if view == "up" else body | weapon


def draw_sheet() -> Image:
    """A row for each clip, with four frames each of right, up and down."""
    rows = []
    for clip in (idle, run, attack):
        frames = [shadow() | clip(view, step) for view in AHEAD for step in range(4)]
        for y in range(HEIGHT):
            rows.append([frame.get((x - FEET[0], y - FEET[1]), CLEAR) for frame in frames for x in range(WIDTH)])
    return rows


def enlarge(rows: Image) -> Image:
    """Twice the size, on a chequer that shows the frames."""

    def on_ground(colour: Colour, x: int, y: int) -> Colour:
        ground = (150, 204, 130) if (x // WIDTH + y // HEIGHT) % 2 else (166, 216, 144)
        return (*((colour[i] * colour[3] + ground[i] * (255 - colour[3])) // 255 for i in range(3)), 255)

    flat = [[on_ground(colour, x, y) for x, colour in enumerate(row)] for y, row in enumerate(rows)]
    return [[colour for colour in row for _ in range(2)] for row in flat for _ in range(2)]


def header_and_lines(rows: Image) -> tuple[bytes, bytes]:
    lines = b"".join(b"\0" + bytes(part for colour in row for part in colour) for row in rows)
    return struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0), lines


def write_png(path: Path, header: bytes, lines: bytes) -> None:
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(lines, 9), b"IEND")
    body = b"".join(struct.pack(">I", len(it) - 4) + it + struct.pack(">I", zlib.crc32(it)) for it in chunks)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + body)


def read_png(path: Path) -> tuple[bytes, bytes]:
    """Returns what write_png was given. Versions of zlib compress differently, so whole files cannot be compared."""
    data = path.read_bytes()
    return data[16:29], zlib.decompressobj().decompress(data[41:])


def main(arguments: list[str]) -> None:
    if arguments not in ([], ["--check"]):
        sys.exit(__doc__)
    sheet = draw_sheet()
    for folder, rows in (("graphs", sheet), ("docs/pictures", enlarge(sheet))):
        path = Path(folder, "sprite-hero.png")
        if not arguments:
            write_png(path, *header_and_lines(rows))
        elif read_png(path) != header_and_lines(rows):
            sys.exit(f"{path} is not what {sys.argv[0]} draws")


if __name__ == "__main__":
    main(sys.argv[1:])
