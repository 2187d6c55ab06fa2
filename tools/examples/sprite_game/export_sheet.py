"""Exports the art of draw_sheet.py into tools/examples/aseprite, in the form that Aseprite's exports have.

usage: export_sheet.py [--check]   from the repository's root. With --check it fails unless the files hold this art
"""

import json
import sys
from pathlib import Path
from typing import NamedTuple

import draw_sheet as art

FOLDER = Path("tools/examples/aseprite")
COLUMNS = 13

Box = tuple[int, int, int, int]  # x and y from the feet, width and height
Json = dict[str, object]
NOWHERE = (0, 0, 0, 0)
BLADES = {"right": (5, -17, 12, 18), "up": (-10, -25, 21, 11), "down": (-10, -4, 21, 10)}


class Frame(NamedTuple):
    pixels: art.Pixels
    milliseconds: int
    blade: Box = NOWHERE


def hero_tags(is_revised: bool) -> dict[str, list[Frame]]:
    """The revision blinks twice when idle, and has the tags in the opposite order."""
    idle = [(0, 500), (1, 300), (2, 100), (3, 300)]
    if is_revised:
        idle[3:3] = [(1, 100), (2, 100)]
    tags = {f"idle_{view}": [Frame(art.idle(view, step), time) for step, time in idle] for view in art.AHEAD}
    tags |= {f"run_{view}": [Frame(art.run(view, step), 100) for step in range(4)] for view in art.AHEAD}
    for view in art.AHEAD:
        tags[f"attack_{view}"] = [
            Frame(art.attack(view, step), time, BLADES[view] if step == 2 else NOWHERE)
            for step, time in enumerate((150, 50, 100, 150))
        ]
    return dict(reversed(tags.items())) if is_revised else tags


def with_shadow(tags: dict[str, list[Frame]]) -> dict[str, list[Frame]]:
    return {name: [it._replace(pixels=art.shadow() | it.pixels) for it in frames] for name, frames in tags.items()}


def hat_on(frame: Frame) -> Frame:
    crown = [place for place, colour in frame.pixels.items() if colour == art.COLOURS["H"]]
    x, y = min(x for x, _ in crown), min(y for _, y in crown)
    return Frame(art.outlined(art.part("...gggg... ..gggggg.. ..rrrrrr.. gggggggggg", x - 2, y - 4)), frame.milliseconds)


def rectangle(x: int, y: int, width: int, height: int) -> Json:
    return {"x": x, "y": y, "w": width, "h": height}


def slice_keys(boxes: list[Box]) -> list[Json]:
    """A key for each frame on which the box changes."""
    return [
        {"frame": at, "bounds": rectangle(box[0] + art.FEET[0], box[1] + art.FEET[1], box[2], box[3])}
        for at, box in enumerate(boxes)
        if not at or box != boxes[at - 1]
    ]


def slices(frames: list[Frame]) -> list[Json]:
    origin = slice_keys([(0, 0, 1, 1)])[0] | {"pivot": {"x": 0, "y": 0}}
    return [
        {"name": "origin", "keys": [origin]},
        {"name": "body", "keys": slice_keys([(-5, -16, 10, 16)])},
        {"name": "blade", "keys": slice_keys([it.blade for it in frames])},
    ]


def tag_list(tags: dict[str, list[Frame]]) -> list[Json]:
    listed: list[Json] = []
    start = 0
    for name, frames in tags.items():
        once: Json = {"repeat": "1"} if name.startswith("attack") else {}
        listed.append({"name": name, "from": start, "to": start + len(frames) - 1, "direction": "forward", **once})
        start += len(frames)
    return listed


def image_of(frames: list[Frame]) -> art.Image:
    cells = [it.pixels for it in frames] + [{}] * (-len(frames) % COLUMNS)
    return [
        [cell.get((x - art.FEET[0], y - art.FEET[1]), art.CLEAR) for cell in cells[start : start + COLUMNS] for x in range(art.WIDTH)]
        for start in range(0, len(cells), COLUMNS)
        for y in range(art.HEIGHT)
    ]


def lines_of(items: list[Json]) -> str:
    return "[\n" + ",\n".join("  " + json.dumps(it) for it in items) + "\n ]"


def text_of(name: str, tags: dict[str, list[Frame]], image: art.Image) -> str:
    frames = [frame for it in tags.values() for frame in it]
    listed: list[Json] = [
        {
            "filename": f"{name} {at}.aseprite",
            "frame": rectangle(at % COLUMNS * art.WIDTH, at // COLUMNS * art.HEIGHT, art.WIDTH, art.HEIGHT),
            "duration": frame.milliseconds,
        }
        for at, frame in enumerate(frames)
    ]
    return (
        f'{{ "frames": {lines_of(listed)},\n "meta": {{\n "image": "{name}.png",\n'
        f' "size": {json.dumps({"w": len(image[0]), "h": len(image)})},\n "frameTags": {lines_of(tag_list(tags))},\n'
        f' "slices": {lines_of(slices(frames) if name == "hero" else [])}\n }}\n}}\n'
    )


def export(path: Path, tags: dict[str, list[Frame]], checks: bool) -> None:
    image = image_of([frame for it in tags.values() for frame in it])
    text, png = text_of(path.stem, tags, image), path.with_suffix(".png")
    if not checks:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        art.write_png(png, *art.header_and_lines(image))
    elif path.read_text(encoding="utf-8") != text or art.read_png(png) != art.header_and_lines(image):
        sys.exit(f"{path} is not what {sys.argv[0]} exports")


def main(arguments: list[str]) -> None:
    if arguments not in ([], ["--check"]):
        sys.exit(__doc__)
    checks = bool(arguments)
    export(FOLDER / "hero.json", with_shadow(hero_tags(False)), checks)
    export(FOLDER / "revised/hero.json", with_shadow(hero_tags(True)), checks)
    export(FOLDER / "hat.json", {name: [hat_on(it) for it in tag] for name, tag in hero_tags(True).items()}, checks)


if __name__ == "__main__":
    main(sys.argv[1:])
